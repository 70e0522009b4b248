"""What users stored with an earlier release opens whole."""

import json
import pickle
from pathlib import Path
from typing import get_args

import attrs
import pytest

import spades
from spades import bots, records
from tests.stored import samples

FIRST = Path(__file__).with_name("1.0.0")
VALUES = samples.values()
RECORDS = json.loads((FIRST / "records.json").read_text())


@pytest.fixture(params=[2, 5], scope="module")
def stored(request):
    return pickle.loads((FIRST / f"protocol_{request.param}.pickle").read_bytes())


@pytest.mark.parametrize("name", VALUES)
def test_a_pickled_value_equals_the_same_value_made_today(stored, name):
    assert stored[name] == VALUES[name]
    assert pickle.loads(pickle.dumps(stored[name])) == VALUES[name]
    assert getattr(stored[name], "rounds", ()) == getattr(VALUES[name], "rounds", ())


def test_every_field_of_a_pickled_value_can_be_read(stored):
    for value in [*stored["scores"], *stored["rounds"], *stored["events"], stored["result"]]:
        assert attrs.evolve(value) == value
        assert repr(value).startswith(type(value).__name__)
    assert {type(event) for event in stored["events"]} == set(get_args(spades.Event))
    assert stored["search_bot"] == bots.SearchBot(effort=77)


def test_a_field_that_a_pickle_lacks_has_its_default(stored):
    played = stored["rounds"][0]
    assert {played.contracts, played.taken, played.made, played.winner, played.ending} == {None}
    assert (played.scores[0].sets, played.items[0].adjustment) == (0, 0)
    assert spades.scoresheet(VALUES["over"].rules, [played]).count("North-South") == 1


def test_a_pickled_error_keeps_its_class_and_its_fields(stored):
    assert [*map(type, stored["errors"])] == [*map(type, samples.errors())]
    *_, illegal, failed = stored["errors"]
    assert illegal.reason is spades.Reason.BID_NOT_ALLOWED
    assert str(illegal).startswith("East may not bid 14")
    assert (str(failed), failed.seed) == ("bot a failed", "seed")
    assert records.loads(failed.record) == spades.new_game()


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_opens_and_is_written_again_byte_for_byte(name):
    assert records.loads(RECORDS[name]) == VALUES[name]
    assert records.dumps(VALUES[name]) == RECORDS[name]


def test_events_are_written_as_they_were():
    written = json.loads((FIRST / "events.json").read_text())
    assert [event.to_dict() for event in VALUES["events"]] == written
