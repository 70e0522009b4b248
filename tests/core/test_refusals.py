"""What a refusal and a restriction tell a front end."""

import inspect
import pickle
import re

import pytest
from hypothesis import given

from spades import (
    Bid,
    IllegalActionError,
    Phase,
    Play,
    Reason,
    Restriction,
    View,
    apply,
    deal,
    legal_actions,
    new_game,
    parse_action,
    play_game,
    records,
    restriction,
    testing,
    view,
)
from spades._core.legality import Rulebook
from tests.core.test_game import EVERY_ACTION
from tests.tables import after, refused, table

HANDS = "2C 2D 2S 3S/3C 3D 3H 4H/4C 4D 5H 4S/5C 5S 6S 7S"
BLIND = {"blind_bid": 2, "blind_bid_deficit": None}


def error_of(state, text, **by):
    with pytest.raises(IllegalActionError) as caught:
        apply(state, parse_action(text), **by)
    return caught.value


@pytest.mark.parametrize(
    ("options", "before", "action", "reason", "rule"),
    [
        ({}, "", "5", "bid_not_allowed", "3.1"),
        ({"zero_bid": "forbidden"}, "", "0", "bid_not_allowed", "3.2"),
        ({}, "0,1", "0", "bid_not_allowed", "3.3"),
        ({"min_team_bid": 3}, "1,1", "1", "bid_not_allowed", "3.4"),
        ({"cap_team_bid": True}, "3,1", "2", "bid_not_allowed", "3.4"),
        ({"bidding": "suicide"}, "1,1", "1", "bid_not_allowed", "3.5"),
        ({"bidding": "whiz", "double_nil": True}, "", "1", "bid_not_allowed", "3.5"),
        ({"bidding": "suicide", "min_team_bid": 3}, "", "1", "bid_not_allowed", "3.6"),
        ({"blind_nil": True}, "", "1", "hand_hidden", "3.8"),
        ({"blind_nil": True, **BLIND}, "", "1", "hand_hidden", "3.8"),
        ({"blind_nil": True, **BLIND}, "look", "look", "hand_not_hidden", "3.8"),
        ({}, "", "blind nil", "hand_not_hidden", "3.8"),
        (BLIND, "", "blind nil", "bid_not_allowed", "3.8"),
        (BLIND, "", "1", "hand_hidden", "3.11"),
        (BLIND, "", "blind 1", "bid_not_allowed", "3.11"),
        (BLIND, "look", "blind 2", "hand_not_hidden", "3.11"),
        (BLIND, "look", "look", "hand_not_hidden", "3.11"),
        ({"exact_total": False}, "1,1,1", "1", "bid_not_allowed", "3.12"),
        ({"opening_lead": "lowest_club"}, "1,1,1,1", "2D", "must_lead_lowest_club", "5.1"),
        ({}, "1,1,1,1, 4C", "5S", "must_follow_suit", "5.2"),
        ({"must_break_spades": True}, "1,1,1,1", "4S", "spades_not_broken", "5.4"),
        ({"spades_on_first_trick": False}, "1,1,1,1", "4S", "spade_on_first_trick", "5.5"),
        ({}, "1,1,1,1", "2C", "card_not_held", None),
        ({}, "", "2C", "wrong_phase", None),
    ],
)
def test_a_refusal_names_its_rule_its_seat_and_what_is_open(options, before, action, reason, rule):
    state = after(table(HANDS, **options), before)
    error = pickle.loads(pickle.dumps(error_of(state, action)))
    assert (error.reason, error.rule) == (reason, rule)
    assert (error.seat, error.allowed) == (state.to_act, legal_actions(state))


def test_a_seat_out_of_turn_is_told_of_no_actions():
    over = after(table("2C/3C/4C/5C", max_rounds=1), "1,1,1,0, 4C,5C,2C,3C")
    for state, by in [
        (table(HANDS), 2),
        (new_game(), 2),
        (new_game(), None),
        (over, 1),
        (over, None),
    ]:
        error = error_of(state, "3", by=by)
        assert (error.rule, error.seat, error.allowed) == (None, by, ())


def test_help_shows_that_by_is_unchecked_unless_it_is_given():
    assert repr(inspect.signature(apply).parameters["by"].default) == "<unchecked>"


def test_a_spectator_cannot_move_for_the_seat_to_act():
    error = error_of(table(HANDS), "1", by=None)
    assert (error.reason, error.seat, error.allowed) == (Reason.NOT_YOUR_TURN, None, ())
    assert str(error) == "it is North's turn, not a spectator's"


@given(testing.states(interruptions=True))
def test_without_by_an_error_names_no_card_but_the_one_tried(state):
    for action in set(EVERY_ACTION) - set(legal_actions(state)):
        error = error_of(state, str(action))
        named = re.findall(r"\b(?:[2-9TJQKA][CDHS]|[BL]J)\b", f"{error} {error!r}")
        assert set(named) <= {str(getattr(action, "card", ""))}
        assert error.allowed == legal_actions(state)


@pytest.mark.parametrize("bidding", ["mirror", "whiz"])
def test_without_by_an_error_does_not_count_the_spades(bidding):
    hands = [HANDS, "2C 2D 3H 3S/3C 3D 2S 4H/4C 4D 5H 4S/5C 5S 6S 7S"]
    one, other = (error_of(table(each, bidding=bidding, double_nil=True), "4") for each in hands)
    assert one.allowed != other.allowed
    assert (str(one), repr(one)) == (str(other), repr(other))


def test_a_refusal_names_whichever_rule_took_the_action_away():
    rulebook = Rulebook()
    rulebook.rule("1", Reason.BID_NOT_ALLOWED, "no nil")(lambda facts, bids: bids[1:])
    rulebook.rule("2", Reason.BID_NOT_ALLOWED, "off", when=lambda rules: False)(lambda *_: ())
    rulebook.rule("3", Reason.BID_NOT_ALLOWED, "only the least")(lambda facts, bids: bids[:1])
    state, bids = table(HANDS), (Bid(0), Bid(1), Bid(2))
    assert rulebook.allowed(state, bids) == (Bid(1),)
    found = {bid: str(objection) for bid, objection in rulebook.objections(state, bids).items()}
    assert found == {Bid(0): "no nil (rule 1)", Bid(2): "only the least (rule 3)"}


def test_the_fields_come_through_a_record_and_a_game_between_bots():
    text = records.dumps(after(table(HANDS), "1")).replace("bid 1", "bid 9")
    for call in (lambda: records.loads(text), lambda: play_game([lambda *_: Bid(14)] * 4, seed=1)):
        with pytest.raises(IllegalActionError) as caught:
            call()
        assert (caught.value.rule, caught.value.allowed[:2]) == ("3.1", (Bid(0), Bid(1)))


def test_an_account_of_a_round_is_told_of_no_imagined_card():
    def error(actions, hand="2C 2D 2S 3S"):
        with pytest.raises(IllegalActionError) as caught:
            View.from_table(table(HANDS).rules, seat=0, dealer=3, hand=hand, actions=actions)
        return caught.value

    assert error([*enumerate("1111"), (2, "keep")]).allowed == ()
    assert error([(0, "9")]).allowed == tuple(map(Bid, range(5)))
    assert error([(0, "9")], hand=None).allowed == ()


@pytest.mark.parametrize(
    ("options", "before", "expected"),
    [
        ({}, "", None),
        ({}, "1,1,1,1", None),
        ({"exchange": True, "exchange_deficit": None}, "1,1,1,1", None),
        (
            {},
            "1,1,1,1, 4C",
            (Reason.MUST_FOLLOW_SUIT, "5.2", "West must follow clubs: play 5C"),
        ),
        (
            {"min_team_bid": 2},
            "0,1",
            (
                Reason.BID_NOT_ALLOWED,
                "3.3",
                "South may not bid freely, since partners may not both bid nil (rule 3.3) and a team's bids must add up to at least 2 (rule 3.4): bid from 2 to 4",
            ),
        ),
        (
            {"cap_team_bid": True},
            "1,1",
            (
                Reason.BID_NOT_ALLOWED,
                "3.4",
                "South may not bid 4, since a team's bids may add up to at most 4 (rule 3.4): bid from 0 to 3",
            ),
        ),
        (
            BLIND,
            "",
            (
                Reason.HAND_HIDDEN,
                "3.11",
                "North's hand is still hidden: look, or bid blind from 2 to 4",
            ),
        ),
    ],
)
def test_a_restriction_says_why_the_choices_are_fewer(options, before, expected):
    state = after(table(HANDS, **options), before)
    assert restriction(view(state, state.to_act)) == (expected and Restriction(*expected))
    assert (
        restriction(view(state, (state.to_act + 1) % 4)) is restriction(view(state, None)) is None
    )


@given(testing.states(interruptions=True))
def test_a_restriction_is_the_refusal_of_the_first_choice_that_is_missing(state):
    known, every = view(state, state.to_act), []
    if state.phase is Phase.BID:
        every = map(Bid, range(state.rules.hand_size + 1))
    elif state.phase is Phase.PLAY:
        every = map(Play, known.hand)
    missing = [action for action in every if action not in legal_actions(state)]
    found, error = restriction(known), missing and error_of(state, str(missing[0]))
    assert (found and (found.reason, found.rule)) == ((error.reason, error.rule) if error else None)


def test_a_restriction_needs_a_view():
    with refused("view must be a View, not State", TypeError):
        restriction(deal(new_game(), seed=1))
