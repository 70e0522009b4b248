import json
import re
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from spades import (
    IllegalActionError,
    Phase,
    Reason,
    Rules,
    Score,
    SpadesError,
    State,
    View,
    new_game,
    records,
    testing,
    view,
)
from spades._core.options import OPTIONS
from spades.records import _writing
from tests.tables import after, refused, spelled, table

SAMPLES = Path(__file__).parent / "version_1"
SCHEMA = json.loads((files("spades.records") / "schema.json").read_bytes())
STATE = after(table("2C 3C/4C 5C/6C 7C/8C 9C"), "1,1,1,1, 6C,8C,2C,4C")
TEXT = records.dumps(STATE)


@settings(max_examples=20)
@given(testing.states(interruptions=True) | testing.views(interruptions=True))
def test_records_keep_to_the_published_schema(value):
    record = json.loads(records.dumps(value))
    Draft202012Validator(SCHEMA).validate(record)
    assert not Draft202012Validator(SCHEMA).is_valid(record | {"rules": {}})


@pytest.mark.parametrize(
    ("order", "seats"), [("left", [0, 1, 2, 3]), ("dealer", [3, 0, 1, 2]), ("teams", [0, 2, 1, 3])]
)
def test_a_views_finished_round_lists_its_bids_in_bidding_order(order, seats):
    start = table("2C/3C/4C/5C", bidding_order=order)
    seen = view(after(start, "1,1,1,1, 4C,5C,2C,3C"), 0)
    text = records.dumps(seen)
    assert json.loads(text)["rounds"][0]["actions"][:4] == [[seat, "bid 1"] for seat in seats]
    assert records.loads(text).rounds == seen.rounds


def test_the_schema_is_valid_and_requires_the_options_of_version_1():
    Draft202012Validator.check_schema(SCHEMA)
    first = json.loads((SAMPLES / "finished_game.json").read_text())["rules"]
    assert SCHEMA["$defs"]["rules"]["required"] == list(first)
    assert SCHEMA["$defs"]["rules"]["properties"].keys() == OPTIONS.keys()


@pytest.mark.parametrize(
    "name", sorted(OPTIONS.keys() - {"players", "top_trumps", "removed", "custom"})
)
def test_the_schema_has_each_option_as_it_is_declared(name):
    option = OPTIONS[name]
    if option.choices:
        expected = {"enum": list(option.choices)}
    elif option.type is bool:
        expected = {"type": "boolean"}
    else:
        expected = {"type": ["integer", "null"] if option.takes_none else "integer"}
        expected |= {} if option.least is None else {"minimum": option.least}
    assert SCHEMA["$defs"]["rules"]["properties"][name] == expected


def test_version_1_samples_still_mean_the_same():
    game = records.load(SAMPLES / "finished_game.json")
    assert (type(game), game.winner, len(game.rounds), game.scores) == (
        State,
        1,
        2,
        (Score(points=12, bags=2), Score(points=203, bags=3)),
    )
    swap = records.load(SAMPLES / "mid_exchange.json")
    assert (swap.phase, swap.to_act, spelled(swap.hands[2])) == (Phase.EXCHANGE, 2, "2C 3C 7C")
    seen = records.load(SAMPLES / "mid_exchange_view.json")
    assert seen == view(swap, 1)
    draw = records.load(SAMPLES / "mid_draw_view.json")
    assert (type(draw), len(draw.rounds), str(draw.offered), spelled(draw.drawn)) == (
        View,
        1,
        "3S",
        "AD 9D",
    )


@pytest.mark.parametrize("sample", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: text.lower(),
        lambda text: (
            text.upper().replace("TRUE", "true").replace("FALSE", "false").replace("NULL", "null")
        ),
        lambda text: json.dumps(json.loads(text), sort_keys=True),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(sample, saved):
    assert records.loads(saved(sample.read_text())) == records.load(sample)


def test_a_record_that_breaks_the_rules_gives_its_round_action_and_reason():
    with pytest.raises(IllegalActionError) as caught:
        records.loads(TEXT.replace("play 8C", "play 7C"))
    assert caught.value.reason is Reason.CARD_NOT_HELD
    assert (
        str(caught.value)
        == "round 1: action 6 (West: play 7C) is illegal (card_not_held): West does not hold 7C: play 8C or 9C"
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"version": 3',
            '"version": 4, "new": 1',
            "record: format version 4 is newer than this release of spades can read (version 3): upgrade spades",
        ),
        ('"version": 3', '"version": true', "record: version must be a whole number, not True"),
        (
            '"spades"',
            '"hearts"',
            'record: this is not a Spades record: it lacks "format": "spades"',
        ),
        ('"state"', "[]", "record: kind must be 'state' or 'view', not []"),
        ('"start"', '"strat"', "record: unknown key 'strat': did you mean 'start'?"),
        ('"solo": false,', "", "rules: missing option: solo"),
        ('"solo": false', '"solo": false, "SOLO": true', "rules: 'solo' is given twice"),
        ('"solo": false', '"solo": false, "solo": true', "not valid JSON: 'solo' is given twice"),
        ('"solo": false', '"solo": {}', "rules: solo must be True or False, not {}"),
        ('"dealer": 3', '"dealer": NaN', "start: dealer must be a whole number, not nan"),
        (
            '"dealer": 3',
            '"dealer": ' + "9" * 4000,
            "start: dealer must be from 0 to 3, not a huge number",
        ),
        ('"bags": 0', '"bags": -1', "start: scores: bags must be at least 0, not -1"),
        ('"2C 4C', '"2C 2C', "round 1: cards in the deck are doubled: 2C; missing: 4C"),
        ('"play 8C"', "null", "round 1: action 6 is null, as only a view's current round may have"),
        ('[0, "bid 1"]', '"bid 1"', "round 1: action 1 must be a (seat, action) pair, not 'bid 1'"),
        ('"rounds": [', '"rounds": [1, ', "round 1: expected an object with named values, not 1"),
        ('"dealer": 3', '"dealer": ' + "[" * 1_000_000, "not valid JSON: nested too deeply"),
        (
            TEXT,
            TEXT[:30],
            "not valid JSON: Unterminated string starting at: line 3 column 3 (char 26); is the file cut short?",
        ),
    ],
    ids=lambda text: text[:30],
)
def test_damage_is_located(old, new, message):
    with refused(message):
        records.loads(TEXT.replace(old, new))


@pytest.mark.parametrize("key", ["version", "target", "round_number", "points", "bags", "sets"])
@pytest.mark.parametrize("digits", [40, 4000, 100_000])
def test_a_huge_number_is_refused(key, digits):
    with pytest.raises(SpadesError, match=f"a huge number|has {digits} digits"):
        records.loads(re.sub(rf'"{key}": \d+', f'"{key}": {"9" * digits}', TEXT))


def test_a_views_finished_rounds_and_turn_are_checked_too():
    text = records.dumps(view(after(STATE, "9C,3C,5C,7C"), 0))
    with pytest.raises(IllegalActionError, match=r"^round 1: action 1 \(North: bid 3\) is illegal"):
        records.loads(text.replace('[0, "bid 1"]', '[0, "bid 3"]'))
    with refused("round 1 (current): it cannot be East's turn"):
        records.loads(records.dumps(view(STATE, 0)).replace('"to_act": 3', '"to_act": 1'))


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(0, 4)
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["AS", "2C", "nil", "look", "give 2C", "none", "view"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


def loads_or_refuses(text):
    try:
        value = records.loads(text)
    except SpadesError as error:
        assert str(error).isprintable()  # noqa: PT017
    else:
        assert records.loads(records.dumps(value)) == value


@settings(max_examples=200)
@given(st.sampled_from(sorted(SAMPLES.iterdir())), st.data())
def test_any_changed_value_is_read_or_refused(sample, data):
    record = parent = json.loads(sample.read_text())
    while True:
        key = data.draw(
            st.sampled_from(list(parent if isinstance(parent, dict) else range(len(parent))))
        )
        if (
            not isinstance(parent[key], dict | list)
            or not parent[key]
            or not data.draw(st.integers(0, 5))
        ):
            break
        parent = parent[key]
    if data.draw(st.integers(0, 3)):
        parent[key] = data.draw(JUNK)
    else:
        del parent[key]
    loads_or_refuses(json.dumps(record))


@settings(max_examples=150)
@given(st.integers(0, len(TEXT)), st.integers(0, len(TEXT)), st.binary(max_size=4))
def test_any_changed_bytes_are_read_or_refused(start, length, junk):
    loads_or_refuses(TEXT[:start].encode() + junk + TEXT[start + length :].encode())


def test_a_record_past_the_limit_is_neither_read_nor_written(monkeypatch, tmp_path):
    limit = 16 * 1024 * 1024
    assert records.loads(TEXT.ljust(limit)) == STATE
    with refused("too large: a record may have at most 16,777,216 bytes"):
        records.loads(TEXT.ljust(limit + 1))
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(limit + 1)  # On Windows these bytes are really written.
    with pytest.raises(SpadesError, match="huge: too large"):
        records.load(tmp_path / "huge")
    monkeypatch.setattr(_writing, "RECORD_LIMIT", 100)
    with refused("too large: a record may have at most 100 bytes"):
        records.dumps(STATE)


def test_only_states_and_views_have_records():
    with refused("a record holds a State or a View, not Rules", TypeError):
        records.dumps(Rules())
    with refused("a record is text or bytes, not dict", TypeError):
        records.loads({})
    start = new_game(dealer=2, scores=[Score(-5, 3), Score(7, 0)], round_number=9)
    assert records.loads(records.dumps(start)) == start
