"""Team bids, blind numbers and the limit on the table's total (rules 3.10 to 3.12)."""

import pytest

from spades import Acted, Bid, HandShown, Phase, Score, View, events, records, undo, view
from tests.core.test_bidding import HANDS, hidden
from tests.tables import after, legal, refusal, refused, table

BLIND = {"blind_bid": 2, "blind_bid_deficit": None}
BEHIND = [Score(0, 0), Score(100, 0)]


@pytest.mark.parametrize(
    ("options", "bids", "contracts"),
    [
        ({}, "1,2", (None, None)),
        ({}, "1,2,3", (4, None)),
        ({"bidding": "team"}, "1,4,3,2", (3, 2)),
        ({"bidding": "team"}, "3,0,0,2", (3, 2)),
        ({"bidding": "team", "zero_bid": "plain"}, "3,0,0,2", (0, 2)),
        ({"bidding": "team", "dealer": 1}, "1,4,3,2", (3, 2)),
        ({"solo": True}, "1,2", (1, 2, None, None)),
        ({"first_round_bids_itself": True}, "", (None, None)),
        (BLIND, "blind 3", (3, None)),
    ],
)
def test_a_contract_is_known_once_all_of_the_team_has_bid(options, bids, contracts):
    state = after(table(HANDS, **options), bids)
    assert state.contracts == view(state, None).contracts == contracts


def test_the_minimum_binds_the_contract_and_not_the_hint():
    state = table(HANDS, bidding="team", min_team_bid=3)
    assert legal(state) == "nil, bid 1, bid 2, bid 3, bid 4"
    assert legal(after(state, "3,1")) == "nil, bid 3, bid 4"
    assert refusal(after(state, "2,1"), "0") == (
        "bid_not_allowed: South may not bid 0, since a team's contract must be at least 3 (rule 3.4): bid 3 or 4"
    )


def test_both_hands_stay_hidden_until_the_first_bidder_decides():
    state = table(HANDS, blind_bid=2, scores=BEHIND)
    assert (hidden(state), legal(state)) == ([0, 2], "look, blind 2, blind 3, blind 4")
    assert hidden(after(state, "look")) == hidden(after(state, "blind 2")) == []
    assert hidden(table(HANDS, blind_bid=2, blind_bid_deficit=101, scores=BEHIND)) == []
    assert legal(table(HANDS, min_team_bid=4, **BLIND)) == "look, blind 4"


def test_a_blind_number_skips_the_partner_and_is_one_action():
    start = table(HANDS, blind_bid=2, scores=BEHIND)
    state, blind = after(start, "blind 3"), Bid(3, blind=True)
    assert (state.bids, undo(state)) == ((blind, None, blind, None), start)
    assert events(state, 2)[1:] == (Acted(0, blind), HandShown(2, state.hands[2]))
    assert after(state, "1").to_act == 3
    assert after(table(HANDS, **BLIND), "blind 2, blind 4").phase is Phase.PLAY
    assert after(table(HANDS, solo=True, **BLIND), "blind 2").bids[1:] == (None,) * 3


def test_a_hand_is_hidden_while_either_blind_bid_is_open():
    state = table(HANDS, blind_nil=True, **BLIND)
    assert legal(state) == "look, blind nil, blind 2, blind 3, blind 4"
    later = after(state, "look, 1, look, 1")
    assert (hidden(later), legal(later)) == ([2, 3], "look, blind nil")
    assert hidden(after(state, "blind 2")) == [1, 3]


@pytest.mark.parametrize(
    ("options", "before", "action", "message"),
    [
        (
            BLIND,
            "",
            "blind 5",
            "bid_not_allowed: North may not bid blind 5, since a blind number is from 2 to 4 (rule 3.11): look, or bid blind from 2 to 4",
        ),
        (
            {"blind_bid": 3, "blind_bid_deficit": None},
            "",
            "blind nil",
            "bid_not_allowed: North may not bid blind nil, since this table has no blind nil (rule 3.8): look, or bid blind 3 or 4",
        ),
        (
            {"blind_nil": True, "blind_nil_deficit": 50, **BLIND},
            "",
            "blind nil",
            "bid_not_allowed: North may not bid blind nil, since the team must be at least 50 points behind (rule 3.8): look, or bid blind from 2 to 4",
        ),
        (
            {"blind_nil": True, "solo": True, "min_team_bid": 4, **BLIND},
            "",
            "blind nil",
            "bid_not_allowed: North may not bid blind nil, since a team's bids must add up to at least 4 (rule 3.4): look, or bid blind 4",
        ),
        (
            {"blind_nil": True},
            "",
            "blind 2",
            "bid_not_allowed: North may not bid blind 2, since this table has no blind numbers (rule 3.11): look, or bid blind nil",
        ),
        (
            {"blind_nil": True, "blind_bid": 2},
            "",
            "blind 2",
            "bid_not_allowed: North may not bid blind 2, since the team must be at least 100 points behind (rule 3.11): look, or bid blind nil",
        ),
        (
            {"blind_nil": True, **BLIND},
            "look, 1, look, 1",
            "blind 2",
            "bid_not_allowed: South may not bid blind 2, since only a team's first bidder may go blind (rule 3.11): look, or bid blind nil",
        ),
        (
            {"blind_nil": True, **BLIND},
            "",
            "2C",
            "wrong_phase: 'play 2C' is not possible now: North must look or bid blind",
        ),
        (
            BLIND,
            "look",
            "blind 2",
            "hand_not_hidden: 'blind 2' is not open to North, since the hand is already shown: bid from 0 to 4",
        ),
        (
            {},
            "",
            "blind 2",
            "hand_not_hidden: 'blind 2' is not open to North, since this table has no blind numbers: bid from 0 to 4",
        ),
        (
            {"exact_total": False},
            "1,1,0",
            "2",
            "bid_not_allowed: West may not bid 2, since the contracts may not add up to the tricks in a round (rule 3.12): bid 0, 1, 3 or 4",
        ),
    ],
)
def test_a_refusal_teaches_the_rule(options, before, action, message):
    assert refusal(after(table(HANDS, **options), before), action) == message


@pytest.mark.parametrize(
    ("options", "before", "bids"),
    [
        ({}, "1,1", "nil, bid 1, bid 2, bid 3, bid 4"),
        ({"solo": True}, "1,1,1", "nil, bid 2, bid 3, bid 4"),
        ({"bidding": "team"}, "4,2,2", "bid 1, bid 3, bid 4"),
        ({"bidding": "suicide"}, "2,2,0", "nil"),
        (BLIND, "look, 1, blind 2", "nil, bid 2, bid 3, bid 4"),
        ({"blind_nil": True}, "look,1,look,2,look,1", "look, blind nil"),
    ],
)
def test_only_the_last_bid_must_avoid_the_total_and_only_if_it_can(options, before, bids):
    assert legal(after(table(HANDS, exact_total=False, **options), before)) == bids


@pytest.mark.parametrize(
    ("needed", "phase"), [("any", "exchange"), ("nil", "play"), ("blind_nil", "play")]
)
def test_a_blind_number_is_no_nil_to_the_exchange(needed, phase):
    options = {
        "exchange": True,
        "exchange_deficit": None,
        "exchange_bid": needed,
        "blind_nil": True,
    }
    assert after(table(HANDS, **options, **BLIND), "blind 2, blind 2").phase == phase


def test_a_partner_that_sees_its_hand_implies_the_first_bidders_look():
    state = table(HANDS, blind_bid=2, scores=BEHIND)
    told = {"seat": 2, "dealer": 3, "scores": BEHIND}
    assert View.from_table(state.rules, hand=None, **told) == view(state, 2)
    assert View.from_table(state.rules, hand=state.hands[2], **told) == view(
        after(state, "look"), 2
    )
    with refused("the hand is still hidden from the seat (rule 3.11): pass hand=None"):
        View.from_table(state.rules, hand=state.hands[2], **told | {"dealer": 0})


def test_a_views_record_tells_a_blind_number_once():
    state = after(table("2C/3C/4C/5C", blind_bid=1, blind_bid_deficit=None), "blind 1, look, 1, 1")
    known = view(after(state, "4C,5C,2C,3C"), 0)
    text = records.dumps(known)
    assert (text.count("blind 1"), records.loads(text).rounds) == (1, known.rounds)
