"""What users stored with an earlier release opens whole."""

import json
import pickle
import pickletools
import re
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import get_args

import attrs
import pytest

import spades
from spades import arena, bots, presets, records
from spades._pickling import _MOVED
from tests.stored import samples

HERE = Path(__file__).parent
VALUES = {"1.0.0": samples.values()}
VALUES["1.1.0"] = VALUES["1.0.0"] | samples.club_values()
RECORDS = {
    release: json.loads((HERE / release / "records.json").read_bytes()) for release in VALUES
}

each_protocol = pytest.mark.parametrize("protocol", [2, 5])
each_release = pytest.mark.parametrize("release", VALUES)


@cache
def unpickled(release, protocol):
    return pickle.loads((HERE / release / f"protocol_{protocol}.pickle").read_bytes())


@each_protocol
@each_release
def test_a_pickled_value_equals_the_same_value_made_today(release, protocol):
    stored = unpickled(release, protocol)
    for name, value in VALUES[release].items():
        assert stored[name] == value, name
        assert pickle.loads(pickle.dumps(stored[name])) == value, name
        assert getattr(stored[name], "rounds", ()) == getattr(value, "rounds", ()), name


@each_protocol
@each_release
def test_every_field_of_a_pickled_value_can_be_read(release, protocol):
    stored = unpickled(release, protocol)
    for value in [*stored["scores"], *stored["rounds"], *stored["events"], stored["result"]]:
        assert attrs.evolve(value) == value
        assert repr(value).startswith(type(value).__name__)
    assert {type(event) for event in stored["events"]} <= set(get_args(spades.Event))
    assert len({type(event) for event in stored["events"]}) == 8
    assert stored["search_bot"] == bots.SearchBot(effort=77)


@each_protocol
@each_release
def test_a_pickled_error_keeps_its_class_and_its_fields(release, protocol):
    errors = unpickled(release, protocol)["errors"]
    assert [*map(type, errors)] == [*map(type, samples.errors())]
    *_, illegal, failed = errors
    assert illegal.reason is spades.Reason.BID_NOT_ALLOWED
    assert str(illegal).startswith("East may not bid 14")
    assert (str(failed), failed.seed) == ("bot a failed", "seed")
    assert records.loads(failed.record) == spades.new_game()


@each_protocol
def test_a_pickled_round_keeps_what_paper_gave(protocol):
    stored, made = unpickled("1.1.0", protocol)["club_rounds"], VALUES["1.1.0"]["club_rounds"]
    assert [*map(attrs.asdict, stored)] == [*map(attrs.asdict, made)]


@each_release
def test_a_pickle_loads_in_a_program_that_has_imported_nothing(release):
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer)['rounds'][1].contracts)"
    data = (HERE / release / "protocol_5.pickle").read_bytes()
    assert subprocess.check_output([sys.executable, "-c", program], input=data).strip() == b"(8, 4)"


def test_a_round_of_the_first_release_loads_after_the_second_pickled_it_again():
    played = VALUES["1.0.0"]["rounds"][1]
    stored = played.__getstate__() | dict.fromkeys(["contracts", "taken", "made"])
    (loaded := object.__new__(spades.Round)).__setstate__(stored)
    assert loaded == played


def test_a_new_pickle_names_no_private_module_but_the_one_that_restores_games():
    data = pickle.dumps(VALUES["1.1.0"] | {"errors": samples.errors()}, 2)
    modules = {text.split()[0] for op, text, _ in pickletools.genops(data) if op.name == "GLOBAL"}
    assert {name for name in modules if re.match(r"spades.*\._", name)} == {"spades._pickling"}


def test_no_public_module_has_a_name_that_loading_an_old_pickle_would_overwrite():
    """Importing a module sets an attribute of that name on its package."""
    for package, old_modules in _MOVED.items():
        source = Path(import_module(package).__file__).read_text("utf-8")
        assert not set(old_modules.split()) & set(re.findall(r"\w+", source)), package


def test_a_module_that_never_existed_is_still_not_found():
    with pytest.raises(ModuleNotFoundError):
        import spades._hearts  # noqa: F401


@each_protocol
def test_pickled_functions_and_programs_load(protocol):
    stored = unpickled("1.1.0", protocol)
    functions = [spades.apply, spades.play_game, spades.score_round, records.loads, arena.match]
    assert stored["functions"] == functions
    assert repr(stored["program_bot"]) == repr(bots.ProgramBot(["node", "bot.js"], timeout=3))
    assert "give the dealer" in str(stored["paper_error"])


@each_release
def test_a_record_opens_as_the_same_game(release):
    for name, text in RECORDS[release].items():
        assert records.loads(text) == VALUES[release]["over" if name == "tagged" else name], name


def test_a_record_keeps_its_tags(tmp_path):
    (tmp_path / "game.json").write_bytes(RECORDS["1.1.0"]["tagged"].encode())
    assert records.load_tags(tmp_path / "game.json") == {"North": "Zoë", "Event": "Final"}


@pytest.mark.parametrize("path", sorted(HERE.glob("*/rules/*")), ids=lambda path: path.name)
def test_a_rules_file_opens_as_the_same_rules(path):
    assert records.load_rules(path) == presets.get(path.stem)
