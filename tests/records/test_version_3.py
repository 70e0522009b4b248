"""Interruptions and custom rules."""

import json
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from spades import (
    CustomRule,
    IllegalActionError,
    InvalidRulesError,
    Rules,
    SpadesError,
    claim,
    deal,
    legal_actions,
    new_game,
    penalize,
    records,
    redeal,
    resign,
    view,
)
from tests.house import BIG_DOUBLE_NIL, MUST_BEAT, NO_ONES
from tests.records.games import CUSTOM, eventful_games
from tests.records.test_records import SCHEMA
from tests.tables import after, table, viewers

HANDS = "AC AS KS/2C 2H 3H/3C 4H QS/4C 5H 6H"
ON_LEAD = after(table(HANDS, opening_lead="left"), "2,1,1,1, AC,2C,3C,4C")
CLAIMED = claim(ON_LEAD, 0)
VALIDATOR = Draft202012Validator(SCHEMA)


@settings(max_examples=100)
@given(eventful_games(), st.randoms(use_true_random=True))
def test_a_state_or_view_comes_back_whole_at_any_moment(states, rng):
    for state in states[-1], rng.choice(states):
        for value in state, view(state, rng.choice([state.to_act, *viewers(state)])):
            text = records.dumps(value)
            same = records.loads(text, custom=CUSTOM)
            assert same == value
            for name in "rounds", "ending", "forfeits", "adjustments":
                assert getattr(same, name) == getattr(value, name)
            assert (legal_actions(same), records.dumps(same)) == (legal_actions(value), text)


def eventful():
    """Each kind of interruption, at each kind of moment."""
    state = deal(penalize(new_game(ON_LEAD.rules, dealer=2), 0, adjustment=5), seed=1)
    state = redeal(penalize(after(state, "1"), 1, forfeit=1), next_dealer=True)
    state = after(deal(state, deck=ON_LEAD.history[0]), "2,1,1,1, AC,2C")
    state = claim(after(penalize(state, 0, forfeit=2), "3C,4C"), 0)
    return resign(penalize(state, 1, adjustment=-20), 1)


@pytest.mark.parametrize("value", [eventful(), view(eventful(), 1)], ids=["state", "view"])
def test_interruptions_keep_to_the_schema_of_version_3_alone(value):
    record = json.loads(records.dumps(value))
    VALIDATOR.validate(record)
    del record["rules"]["custom"]
    assert not VALIDATOR.is_valid(record | {"version": 2})


def test_version_3_samples_still_mean_the_same(request):
    folder = request.path.parent / "version_3"
    game, seen = records.load(folder / "eventful.json"), records.load(folder / "eventful_view.json")
    assert (game, seen, seen.rounds) == (eventful(), view(game, 1), game.rounds)
    assert (game.ending, game.rounds[0].forfeits, game.rounds[0].items[0].adjustment) == (
        "resignation",
        (2, 0),
        5,
    )


def test_a_views_record_shows_no_card_that_was_thrown_in_or_left_after_a_claim():
    other = after(
        table("AC AS KS/2C 2H 3H/3C 5H 6H/4C 4H QS", opening_lead="left"), "2,1,1,1, AC,2C,3C,4C"
    )
    for end in lambda state: claim(state, 0), redeal, lambda state: resign(state, 3):
        assert records.dumps(end(other)) != records.dumps(end(ON_LEAD))
        for seat in 0, 1, None:
            assert records.dumps(view(end(other), seat)) == records.dumps(view(end(ON_LEAD), seat))


@pytest.mark.parametrize("value", [CLAIMED, view(CLAIMED, 1)], ids=["state", "view"])
@pytest.mark.parametrize(
    "shown",
    [
        '0, "hand": ["AS"]',
        '0, "hand": ["2H", "AS"]',
        '0, "hand": ["AC", "AS"]',
        '0, "hand": ["BJ", "AS"]',
        '0, "hand": ["QS", "KS", "AS"]',
        '1, "hand": ["2H", "3H"]',
        '4, "hand": ["KS", "AS"]',
        '0, "hand": 1',
    ],
)
def test_a_tampered_claim_is_refused(value, shown):
    text = records.dumps(value).replace('0, "hand": ["KS", "AS"]', shown)
    with pytest.raises(SpadesError, match=r"^round 1: "):
        records.loads(text)


def test_a_claim_that_rests_on_discards_comes_back_in_a_view():
    state = deal(
        new_game(
            table("2C 3C/4C 5C/6C 7C/8C 9C").rules.replace(players=2, opening_lead="left"), dealer=1
        ),
        deck="7C 9C 2C 3C 6C 8C 4C 5C",
    )
    state = claim(after(state, "keep,keep,keep,keep, 1,1, 7C,2C"), 0)
    text = records.dumps(view(state, 1))
    assert records.loads(text).rounds == state.rounds
    with pytest.raises(IllegalActionError, match="it is Seat 0's turn"):
        records.loads(text.replace('0, "hand": ["6C"]', '1, "hand": ["6C"]'))


@pytest.mark.parametrize("value", [eventful(), view(eventful(), 1)], ids=["state", "view"])
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"redealt", "dealer": 3',
            '"redealt", "dealer": 0',
            "round 1: after a redeal, the deal stays",
        ),
        ('"redealt"', '"misdeal"', "round 1: type must be claimed, resigned, redealt or penalized"),
        ('"forfeit": 2', '"forfeit": -2', "round 1: forfeit must be at least 0"),
        ('"team": 1', '"team": 2', "round 1: team must be from 0 to 1"),
        ('"resigned", "seat": 1', '"resigned"', "round 2: missing key: seat"),
        ('"seat": 1}', '"seat": 1}, {"type": "resigned", "seat": 0}', "round 2: the game is over"),
        (
            '"resigned", "seat": 1',
            '"penalized", "team": 0, "forfeit": 1, "adjustment": 0',
            "round 2.*: a forfeit is",
        ),
        ('"resigned", "seat": 1', '"claimed", "seat": 1, "hand": []', "round 2: a claim "),
    ],
)
def test_a_damaged_interruption_is_located(value, old, new, message):
    with pytest.raises(SpadesError, match=f"^{message}"):
        records.loads(records.dumps(value).replace(old, new))


def test_every_reader_is_handed_the_custom_rules_that_the_data_names(tmp_path):
    game = new_game(Rules(custom=[NO_ONES]))
    records.save(game, tmp_path / "game.json")
    (tmp_path / "house.toml").write_text('custom = ["no-ones"]')
    assert records.load(tmp_path / "game.json", custom=iter(CUSTOM)) == game
    assert records.load_rules(tmp_path / "house.toml", custom=CUSTOM) == game.rules
    for read, name in (records.load, "game.json"), (records.load_rules, "house.toml"):
        with pytest.raises(InvalidRulesError, match="the custom rule 'no-ones' was not given"):
            read(tmp_path / name, custom=[MUST_BEAT])
        with pytest.raises(TypeError, match="must be a CustomRule"):
            read(tmp_path / name, custom=["no-ones"])


def test_a_name_is_never_imported():
    text = records.dumps(new_game(Rules(custom=[CustomRule("this:rule", "Be Pythonic.")])))
    with pytest.raises(InvalidRulesError, match="'this:rule' was not given"):
        records.loads(text)
    assert "this" not in sys.modules


@pytest.mark.parametrize(
    "cards", ["", "AC,2C,3C,4C, AS,2H,QS,5H, KS,3H,4H,6H"], ids=["current", "finished"]
)
def test_a_view_is_checked_against_custom_rules_for_its_own_seat_alone(cards):
    state = after(
        table(HANDS, opening_lead="left", custom=[CustomRule("no-ones", "Lax.")]),
        f"2,1,2,2,{cards}",
    )
    assert records.loads(records.dumps(view(state, 0)), custom=[NO_ONES]).rules.custom == (NO_ONES,)
    for value in state, view(state, 1):
        with pytest.raises(
            IllegalActionError, match=r"action 2 \(East: bid 1\) is illegal \(custom"
        ):
            records.loads(records.dumps(value), custom=[NO_ONES])


def test_custom_points_count_in_a_views_finished_rounds():
    start = table("2C/5C/3C/4C", opening_lead="left", double_nil=True, custom=[BIG_DOUBLE_NIL])
    text = records.dumps(view(after(start, "0,1,0,1, 2C,5C,3C,4C"), None))
    assert records.loads(text, custom=[BIG_DOUBLE_NIL]).scores[0].points == 400
