import pytest

from spades import Phase, Score, view
from tests.tables import after, legal, refusal, table

HANDS = "2C 2D 2S 3S/3C 3D 3H 4H/4C 4D 5H 4S/5C 5S 6S 7S"


def hidden(state):
    return [seat for seat in range(4) if view(state, seat).hand is None]


def test_a_hand_is_hidden_until_its_seat_looks_or_bids_blind():
    state = table(HANDS, blind_nil=True, double_nil=True)
    assert (hidden(state), legal(state)) == ([0, 1, 2, 3], "look, blind nil")
    looked = after(state, "look")
    assert (hidden(looked), looked.to_act, legal(looked)) == (
        [1, 2, 3],
        0,
        "nil, bid 1, bid 2, bid 3, bid 4",
    )
    assert hidden(after(state, "blind nil")) == [1, 2, 3]


def test_a_partners_nil_shows_the_hand_that_can_no_longer_bid_one():
    assert hidden(after(table(HANDS, blind_nil=True), "blind nil")) == [1, 3]


@pytest.mark.parametrize(("lead", "seats"), [(99, []), (100, [1, 3]), (-100, [0, 2])])
def test_only_a_team_far_enough_behind_may_bid_blind(lead, seats):
    scores = [Score(lead, 0), Score(0, 0)]
    assert hidden(table(HANDS, blind_nil=True, blind_nil_deficit=100, scores=scores)) == seats


def test_a_round_that_bids_itself_hides_nothing():
    state = table(HANDS, blind_nil=True, first_round_bids_itself=True)
    assert (state.phase, hidden(state)) == (Phase.PLAY, [])


@pytest.mark.parametrize(
    ("options", "before", "bid", "message"),
    [
        (
            {},
            "",
            "99",
            "North may not bid 99, since a bid is at most the hand size, 4 (rule 3.1): bid from 0 to 4",
        ),
        (
            {},
            "0,1",
            "0",
            "South may not bid 0, since partners may not both bid nil (rule 3.3): bid from 1 to 4",
        ),
        (
            {"zero_bid": "forbidden"},
            "",
            "0",
            "North may not bid 0, since a bid is at least 1 (rule 3.2): bid from 1 to 4",
        ),
        (
            {"min_team_bid": 4},
            "1,1",
            "2",
            "South may not bid 2, since a team's bids must add up to at least 4 (rule 3.4): bid 3 or 4",
        ),
        (
            {"min_team_bid": 2, "solo": True},
            "",
            "1",
            "North may not bid 1, since a team's bids must add up to at least 2 (rule 3.4): bid from 2 to 4",
        ),
        (
            {"cap_team_bid": True},
            "4,1",
            "1",
            "South may not bid 1, since a team's bids may add up to at most 4 (rule 3.4): bid 0",
        ),
        (
            {"bidding": "suicide"},
            "2,1",
            "1",
            "South may not bid 1, since in Suicide exactly one partner bids nil (rule 3.5): bid 0",
        ),
        (
            {"bidding": "suicide", "min_team_bid": 3},
            "",
            "1",
            "North may not bid 1, since it would leave the partner no legal bid (rule 3.6): bid 0, 3 or 4",
        ),
        (
            {"zero_bid": "forbidden", "cap_team_bid": True},
            "",
            "4",
            "North may not bid 4, since it would leave the partner no legal bid (rule 3.6): bid from 1 to 3",
        ),
        (
            {"bidding": "whiz", "double_nil": True},
            "",
            "1",
            "North may not bid 1, since a Whiz bid is nil or the number of spades held (rule 3.5): bid 0 or 2",
        ),
        (
            {"bidding": "mirror", "double_nil": True},
            "",
            "0",
            "North may not bid 0, since a Mirror bid is the number of spades held (rule 3.5): bid 2",
        ),
    ],
)
def test_a_forbidden_bid_is_told_why_and_what_is_open(options, before, bid, message):
    assert refusal(after(table(HANDS, **options), before), bid) == f"bid_not_allowed: {message}"


def test_blind_choices_come_before_the_hand_is_seen_and_only_then():
    state = table(HANDS, blind_nil=True)
    assert (
        refusal(state, "nil") == "hand_hidden: North's hand is still hidden: look, or bid blind nil"
    )
    assert (
        refusal(state, "2C")
        == "wrong_phase: 'play 2C' is not possible now: North must look or bid blind"
    )
    looked = after(state, "look")
    assert refusal(looked, "2C") == "wrong_phase: 'play 2C' is not possible now: North must bid"
    assert (
        refusal(looked, "blind nil")
        == "hand_not_hidden: 'blind nil' is not open to North, since the hand is already shown: bid from 0 to 4"
    )
    assert (
        refusal(table(HANDS), "look")
        == "hand_not_hidden: 'look' is not open to North, since this table has no blind nil: bid from 0 to 4"
    )


def test_a_team_that_is_ahead_does_not_meet_a_deficit_of_nothing():
    assert hidden(table(HANDS, blind_nil=True, blind_nil_deficit=0, scores=[0, 10])) == [0, 2]
    assert hidden(table(HANDS, blind_nil=True, blind_nil_deficit=0, scores=[10, 0])) == [1, 3]
