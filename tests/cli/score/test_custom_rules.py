"""A table's own rules, and records of games that were interrupted."""

import json
import shlex
import sys
from pathlib import Path
from random import Random

import pytest

import spades
from spades import CustomRule, Rules, records
from spades.bots import HeuristicBot
from tests.cli.score.sheets import BY_TEAM, score, standings, warnings


def big_contract(played, team):
    return 100 if played.made[team] and played.contracts[team] >= 7 else 0


NO_ONES = CustomRule("no-ones", "Nobody may bid 1.", allows_bid=lambda _, bid: bid.tricks != 1)
HOUSE = Rules(custom=[NO_ONES, CustomRule("big", "Seven wins 100 more.", points=big_contract)])
OPTION = "--rules", f"{__name__}:HOUSE"


def test_custom_points_are_scored_and_shown_and_what_paper_cannot_check_is_named(command):
    assert standings(score(command, BY_TEAM[:2], *OPTION)) == ["171/1", "50/0"]
    _, out, err = command("score", "s.csv", *OPTION)
    assert dict(zip(*map(str.split, out.splitlines()[:2]), strict=True))["Custom"] == "100"
    assert err.splitlines() == [
        'Rules: {"custom": ["no-ones", "big"]}',
        "Paper cannot check that bids and cards keep 'no-ones'.",
    ]


def test_a_bonus_on_the_sheet_may_be_that_of_a_custom_rule(command):
    lines = [f"{BY_TEAM[0]},We bonus", f"{BY_TEAM[1]},100"]
    assert standings(score(command, lines, *OPTION)) == ["171/1", "50/0"]
    assert "check --rules" in score(command, lines).complaint


def test_a_saved_sheet_holds_only_names_so_resuming_needs_the_rules_again(command):
    err = command("score", *OPTION, "--save", "g.csv", typed=["7 5", "8 5"]).err
    saved = Path("g.csv").read_bytes()
    assert (b"no-ones" in saved, b"HOUSE" in saved) == (True, False)
    assert "--rules module:name" in command("score", "--save", "g.csv", typed=["6 6"]).complaint
    assert Path("g.csv").read_bytes() == saved
    _, *resume = shlex.split(err.partition("to resume: ")[2].splitlines()[0])
    assert standings(command(*resume, "--json", typed=["7 5", "8 5"])) == ["342/2", "100/0"]
    assert [path.name for path in Path().iterdir()] == ["g.csv"]


@pytest.mark.parametrize("rules", ["trap:RULES", '{""custom"": [""trap:RULES""]}'])
def test_a_sheet_never_imports_what_it_names(command, rules):
    Path("trap.py").write_text("import spades\nRULES = spades.Rules()")
    option = f'"spades --rules {rules}"'
    assert "the saved options cannot be used" in score(command, [*BY_TEAM, option]).complaint
    assert "trap" not in sys.modules


def played_until(state, is_done):
    bot, rng = HeuristicBot(), Random(1)
    while not is_done(state):
        if state.to_act is None:
            state = spades.deal(state, seed=1)
        else:
            state = spades.apply(state, bot(spades.view(state, state.to_act), rng))
    return state


def test_a_record_under_custom_rules_needs_them_and_was_checked_in_play(command):
    game = played_until(spades.new_game(HOUSE), lambda state: state.rounds)
    records.save(game, "game.json")
    assert "--rules module:name" in command("score", "game.json").complaint
    outcome = command("score", "game.json", "--json", *OPTION)
    assert (standings(outcome), warnings(outcome)) == (written(game), "")


def written(game):
    return [f"{each.points}/{each.bags}" for each in game.scores]


def may_claim(state):
    return state.to_act is not None and spades.can_claim(spades.view(state, state.to_act))


@pytest.mark.parametrize("kept", [lambda game: game, lambda game: spades.view(game, 0)])
def test_a_record_with_a_redeal_penalties_a_claim_and_a_resignation_is_scored_as_played(
    command, kept
):
    game = spades.deal(spades.redeal(spades.deal(spades.new_game(), seed=1)), seed=1)
    game = played_until(spades.penalize(game, 1, forfeit=3, adjustment=-30), may_claim)
    game = spades.resign(spades.claim(game, game.to_act), spades.NORTH)
    records.save(kept(game), "game.json")
    outcome = command("score", "game.json", "--json")
    result = json.loads(outcome.out)
    assert (standings(outcome), result["winner"], result["ending"]) == (
        written(game),
        1,
        "resignation",
    )
    assert result["rounds"][0]["items"][1]["adjustment"] == -30
    lines = command("score", "game.json").out.splitlines()
    assert {"Forfeit", "Adjust"} < {*lines[0].split()}
    assert lines[-2:] == ["The game was resigned (rule 9.2).", "East-West wins."]
