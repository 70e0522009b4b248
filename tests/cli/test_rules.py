from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings

from spades import Rules, explain, presets, records, testing
from spades._core.options import OPTIONS
from tests.cli.games import rules_file
from tests.house import NO_ONES

BUSY = Rules(blind_nil=True, exchange=True, blind_bid=6)
CHANGES = {"players": 3, "top_trumps": "2S", "removed": "2C 2D 2H 2S", "custom": [NO_ONES]}


def other_value(option, value):
    if option.name in CHANGES:
        return CHANGES[option.name]
    values = [False, True] if isinstance(value, bool) else option.choices or option.usual[::-1]
    return next(other for other in values if other != value)


def test_every_preset_is_listed(command):
    listed = [line.split()[0] for line in command("rules").out.splitlines() if line]
    assert listed[:-1] == [name.lower() for name in presets.names()]


def test_rules_are_explained_in_words(command):
    words = " ".join(command("rules", "Standard").out.split())
    assert "blind nil, before looking at the cards, if their team is at least 100 points" in words
    assert "The game ends when a team has at least 500 points." in words


def test_rules_may_be_named_with_the_option_or_without_but_not_both(command):
    assert command("rules", "whiz") == command("rules", "--rules", "whiz")
    assert "once" in command("rules", "whiz", "--rules", "solo").complaint


@pytest.mark.parametrize("option", OPTIONS)
def test_every_option_shows_in_the_explanation(option):
    base = Rules() if option in ("players", "solo", "zero_bid", "bidding") else BUSY
    changed = base.replace(**{option: other_value(OPTIONS[option], getattr(base, option))})
    assert explain(changed) != explain(base)


@settings(max_examples=50)
@given(testing.rules())
def test_any_rules_are_explained_and_written_to_load_back_equal(rules):
    assert all(sentence.endswith(".") for sentence in explain(rules))
    assert records.load_rules(rules_file(rules)) == rules


@pytest.mark.parametrize("name", presets.names())
def test_a_saved_preset_loads_back_equal_with_a_comment_on_each_option(command, name):
    assert command("rules", name, "--save", "house.toml").status == 0
    assert records.load_rules("house.toml") == presets.get(name)
    lines = Path("house.toml").read_text().splitlines()
    commented = [line.split()[0] for above, line in pairwise(lines) if above[:1] == "#" and line]
    assert [word for word in commented if word != "#"] == [n for n in OPTIONS if n != "custom"]


def test_a_comment_gives_the_options_meaning_its_choices_and_its_rule(command):
    command("rules", "tournament", "--save", "house.toml")
    text = Path("house.toml").read_text().replace("\n# ", " ")
    assert 'One of "never", "bid" or "always". See rule 7.3.\nboston_wins = "bid"' in text
    assert 'ends the game, or "none". See rule 7.1.\nfloor = "none"' in text


def test_saving_overwrites_nothing(command):
    Path("house.toml").write_text("mine")
    assert "already exists" in command("rules", "--save", "house.toml").complaint
    assert Path("house.toml").read_text() == "mine"


def test_toml_is_not_saved_under_a_name_that_would_be_read_as_json(command):
    assert ".toml" in command("rules", "--save", "house.json").complaint


def test_a_misspelt_preset_gets_the_nearest(command):
    assert "did you mean 'STANDARD'" in command("rules", "standrd").complaint


def test_a_rules_file_needs_no_suffix_and_its_faults_are_named(command):
    Path("ours").write_text("targett = 300")
    assert "ours: unknown option 'targett'" in command("rules", "ours").complaint


@pytest.mark.parametrize("name", ["house:RULES", "house.py:RULES"])
def test_rules_in_a_module_are_explained_but_cannot_be_saved(command, house, name):
    outcome = command("rules", name)
    assert "Custom rules Nobody may bid 1." in " ".join(outcome.out.split())
    assert outcome.err == "loading\n"
    assert "cannot hold" in command("rules", name, "--save", "house.toml").complaint
    assert not Path("house.toml").exists()


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("absent:RULES", "cannot load the rules absent:RULES: ModuleNotFoundError"),
        ("spades.presets:OURS", "has no attribute 'OURS'"),
        ("tests.house:NO_ONES", "must be a spades.Rules, not CustomRule"),
        (r"C:\house.toml", "No such file"),
        ("C:/games/house", "No such file"),
        ("C:house.TOML", "No such file"),
    ],
)
def test_a_colon_names_a_module_unless_it_is_in_a_path(command, name, fault):
    assert fault in command("rules", name).complaint
