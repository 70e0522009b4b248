"""Paper that gives a team's bid or tricks, and bids whose order matters."""

import attrs
import pytest

from spades import BLIND_NIL, NIL, Bid, Round, RoundScored, Rules, Score, presets, score_round
from spades._core.paper import DealerNeededError
from spades._core.results import tricks_by_seat
from tests.tables import refused

SIX = Bid(6, blind=True)
BLIND = Rules(blind_bid=6, blind_bid_deficit=None)
TEAM = Rules(bidding="team")
UNEVEN = Rules(exact_total=False)


def test_no_split_between_partners_is_invented():
    played = score_round(Rules(), [7, Bid(5)], [8, 5])
    assert (played.bids, played.tricks_won, played.dealer) == ((None,) * 4, (), None)
    assert (played.contracts, played.taken) == ((7, 5), (8, 5))
    assert played.scores == (Score(71, 1), Score(50, 0))


def test_bids_and_tricks_go_by_seat_or_by_team_apart():
    by_seat = score_round(Rules(), [3, 2, 4, 3], [4, 2, 4, 3])
    assert score_round(Rules(), [(3, 4), [2, 3]], [(4, 4), (2, 3)]) == by_seat
    assert score_round(Rules(), [3, 2, 4, 3], [8, 5]).scores == by_seat.scores
    assert score_round(Rules(), [7, 5], [4, 2, 4, 3]).tricks_won == by_seat.tricks_won


def test_a_round_keeps_what_was_entered_for_the_sheet():
    played = score_round(Rules(), [(4, NIL), 6], [(6, 0), 7], forfeits=[0, 2])
    assert (played.bids, played.tricks_won) == ((Bid(4), None, NIL, None), ())
    assert (tricks_by_seat(played), played.forfeits) == ((6, None, 0, None), (0, 2))
    plain = score_round(Rules(), [7, 5], [4, 2, 4, 3])
    assert (tricks_by_seat(plain), plain.forfeits) == ((4, 2, 4, 3), (0, 0))
    assert tricks_by_seat(score_round(Rules(), [7, 5], [8, 5])) == (None,) * 4


def test_rounds_differ_by_the_tricks_of_a_seat_that_paper_gave():
    assert score_round(Rules(), [7, 5], [(6, 2), 5]) != score_round(Rules(), [7, 5], [(2, 6), 5])


def test_rounds_that_score_alike_differ_by_their_contracts_and_show_them():
    nine, twelve = (score_round(Rules(set_penalty="none"), [bid, 4], [8, 5]) for bid in (9, 12))
    assert nine.scores == twelve.scores
    assert nine != twelve
    assert "contracts=(9, 4), taken=(8, 5), made=(False, True), winner=None" in repr(nine)
    written = RoundScored(nine).to_dict()["round"]
    assert (written["contracts"], written["taken"]) == ([9, 4], [8, 5])


@pytest.mark.parametrize(
    ("rules", "bids", "tricks"),
    [
        (Rules(set_penalty="none"), [5, NIL, 4, 3], [4, 1, 4, 4]),
        (Rules(double_nil=True), [NIL, 7, NIL, 7], [0, 6, 0, 7]),
        (Rules(players=3), [5, 6, 7], [6, 6, 5]),
        (Rules(first_round_bids_itself=True), None, [4, 2, 4, 3]),
    ],
)
def test_a_round_without_its_team_fields_works_them_out(rules, bids, tricks):
    played = score_round(rules, bids, tricks)
    assert Round(*attrs.astuple(played, recurse=False)[:7]) == played


def test_a_nil_needs_its_own_tricks_unless_the_team_took_none():
    with refused("South bid nil, so give each partner's tricks, not only the team's (rule 6.1)"):
        score_round(Rules(), [(4, NIL), 6], [6, 7])
    assert score_round(Rules(), [(4, NIL), 6], [0, 13]).items[0].nil == 100


@pytest.mark.parametrize("entry", [SIX, (SIX, SIX), (SIX, None), (None, SIX)])
def test_a_blind_number_stands_for_both_partners(entry):
    played = score_round(BLIND, [entry, 5], [7, 6])
    assert (played.bids, played.items[0].contract) == ((SIX, None, SIX, None), 120)


@pytest.mark.parametrize(
    ("rules", "bids", "contracts"),
    [
        (Rules(), [2, 26], (2, 26)),
        (Rules(zero_bid="plain"), [0, 1], (0, 1)),
        (TEAM, [1, 13], (1, 13)),
        (TEAM, [5, 0, 5, 4], (5, 4)),
        (presets.MIRROR, [7, 6], (7, 6)),
        (presets.WHIZ, [7, (3, 0)], (7, 3)),
        (UNEVEN, [7, 5], (7, 5)),
        (Rules(solo=True), [1, 2, 3, 4], (1, 2, 3, 4)),
    ],
)
def test_bids_that_mean_the_same_in_any_order_need_no_dealer(rules, bids, contracts):
    assert score_round(rules, bids, [4, 3, 3, 3]).contracts == contracts


NEEDS_A_NIL = "that needs a nil, so give each partner's bid (rule 3.2)"
TOTAL = "the contracts may not add up to the tricks in a round (rule 3.12)"


@pytest.mark.parametrize(
    ("rules", "bids", "message"),
    [
        (Rules(), [NIL, 5], f"North and South cannot bid 0: {NEEDS_A_NIL}"),
        (Rules(), [5, 1], f"East and West cannot bid 1: {NEEDS_A_NIL}"),
        (presets.INTERNET, [BLIND_NIL, 5], f"North and South cannot bid blind nil: {NEEDS_A_NIL}"),
        (
            TEAM,
            [14, 5],
            "North and South cannot bid 14: a bid is at most the hand size, 13 (rule 3.1)",
        ),
        (
            Rules(min_team_bid=4),
            [3, 5],
            "North and South cannot bid 3: a team's bids must add up to at least 4 (rule 3.4)",
        ),
        (
            Rules(zero_bid="forbidden", min_team_bid=5),
            [4, 5],
            "North and South cannot bid 4: a team's bids must add up to at least 5 (rule 3.4)",
        ),
        (
            presets.SUICIDE,
            [4, 5],
            "East and West cannot bid 5: in Suicide exactly one partner bids nil (rule 3.5)",
        ),
        (
            presets.MIRROR,
            [7, 5],
            "Mirror bids count spades: these add up to 12, but the deck has 13 (rule 3.5)",
        ),
        (
            BLIND,
            [(SIX, 3), 5],
            "North and South cannot bid blind 6 and 3: a blind number is the partner's bid too (rule 3.11)",
        ),
        (
            BLIND.replace(blind_bid=7),
            [5, SIX],
            "East and West cannot bid blind 6: a blind number is from 7 to 13 (rule 3.11)",
        ),
        (UNEVEN.replace(solo=True), [4, 3, 3, 3], f"North cannot bid 4: {TOTAL}"),
        (Rules(removed=Rules().deck[4:]), [1, 2], f"North and South cannot bid 1: {NEEDS_A_NIL}"),
        (UNEVEN, [7, 6], f"North and South cannot bid 7: {TOTAL}"),
        (
            Rules(zero_bid="plain"),
            [BLIND_NIL, 5],
            f"North and South cannot bid blind nil: {NEEDS_A_NIL}",
        ),
        (Rules(), [7, None], "round 1 needs a bid from every seat (rule 3.1)"),
        (Rules(), [(1, 2, 3), 5], "North-South's bids must hold one for each seat: 2, not 3"),
    ],
)
def test_a_teams_bid_that_no_bidding_gives_is_refused(rules, bids, message):
    with refused(message):
        score_round(rules, bids, [4, 3, 3, 3])


def test_a_teams_tricks_are_named_as_the_teams():
    with refused("East-West's tricks must be from 0 to 13, not 14"):
        score_round(Rules(), [6, 6], [0, 14])


def test_with_team_bids_the_dealer_decides_which_bid_was_the_hint():
    bids, tricks = [3, 2, 6, 5], [7, 6]
    played = [score_round(TEAM, bids, tricks, dealer=dealer) for dealer in range(4)]
    assert [each.contracts for each in played] == [(3, 5), (3, 2), (6, 2), (6, 5)]
    assert [each.dealer for each in played] == [0, 1, 2, 3]
    message = "the order of these bids matters, so give the dealer (rule 3.10)"
    with refused(message, DealerNeededError):
        score_round(TEAM, bids, tricks)
    with refused(message, DealerNeededError):
        score_round(TEAM, [(3, 6), 5], tricks)
    with refused("dealer must be from 0 to 3, not 4"):
        score_round(TEAM, bids, tricks, dealer=4)


@pytest.mark.parametrize(
    ("options", "bids", "dealers"),
    [
        ({"blind_nil": True}, [BLIND_NIL, 3, 7, 3], [0]),
        ({"bidding": "suicide"}, [7, 6, 0, 0], [2, 3]),
        ({"blind_bid": 6, "blind_bid_deficit": None}, [SIX, Bid(7, blind=True)], [0, 1, 2, 3]),
        ({"blind_bid": 6, "blind_bid_deficit": None}, [SIX, (7, NIL)], []),
        (
            {"blind_bid": 6, "blind_bid_deficit": None, "blind_nil": True},
            [SIX, (7, BLIND_NIL)],
            [0, 3],
        ),
    ],
)
def test_the_total_may_be_exact_only_after_a_blind_or_a_forced_last_bid(options, bids, dealers):
    rules, round_of = UNEVEN.replace(**options), (bids, [4, 3, 3, 3])
    for dealer in range(4):
        if dealer in dealers:
            assert sum(score_round(rules, *round_of, dealer=dealer).contracts) == 13
        else:
            with pytest.raises(ValueError, match=r"\(rule 3.12\)"):
                score_round(rules, *round_of, dealer=dealer)
    if 0 < len(dealers) < 4:
        with refused("the order of these bids matters, so give the dealer (rule 3.12)"):
            score_round(rules, *round_of)
