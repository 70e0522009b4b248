"""The compiled search: the rounds that it plays out, and the deals that it samples."""

from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades import (
    Give,
    Rules,
    Score,
    Suit,
    View,
    apply,
    deal,
    determinize,
    legal_actions,
    new_game,
    parse_cards,
    presets,
    testing,
    view,
)
from spades._engine import mask
from spades.bots._search.search import Search, Stakes


def masks(state):
    hands = [mask(state.rules, hand) for hand in state.hands]
    return np.array(hands + [0] * (4 - len(hands)))


def sampled_rounds(seen, n):
    """Give the rounds that end each deal after the seat's first choice."""
    _, (outcomes,) = Search(seen, Random(0)).sample(np.array([0]), n)
    return [Stakes.of(seen).score(outcome) for outcome in outcomes.tolist()]


@given(testing.rules(), st.integers(0, 2**32))
def test_a_sampled_round_is_scored_as_the_real_one(rules, seed):
    rng, state = Random(seed), deal(new_game(rules), seed=seed)
    while state.to_act is not None:
        last, state = state, apply(state, rng.choice(legal_actions(state)))
    (played,), real = sampled_rounds(view(last, last.to_act), 1), state.rounds[-1]
    assert (played.contracts, played.items) == (real.contracts, real.items)
    assert (played.scores, played.winner) == (real.scores, real.winner)


@pytest.mark.parametrize("bidding", ["free", "team"])
def test_sampled_bids_keep_to_the_limits_on_a_team_and_on_the_table(bidding):
    def contracts(**options):
        rules = Rules(bidding=bidding, zero_bid="forbidden", **options)
        return [each.contracts for each in sampled_rounds(south(rules, HAND, "4 4"), 200)]

    assert any(sum(each) == 13 for each in contracts(min_team_bid=6))
    assert all(
        sum(each) != 13 and min(each) >= 6 for each in contracts(min_team_bid=6, exact_total=False)
    )


@pytest.mark.parametrize("zero_bid", ["nil", "plain", "forbidden"])
@pytest.mark.parametrize(
    "table",
    [
        {},
        {"bidding": "team"},
        {"solo": True},
        {"cap_team_bid": True},
        {"bidding_order": "dealer"},
        {"bidding_order": "teams", "bidding": "team"},
    ],
)
def test_the_sampled_last_bid_is_one_that_the_core_allows(table, zero_bid):
    # With three cards each, the barred total is always near, and at times the only one.
    rules = Rules(removed=Rules().deck[:40], exact_total=False, zero_bid=zero_bid, **table)
    for seed in range(12):
        rng, state = Random(seed), deal(new_game(rules), seed=seed)
        for _ in range(2):
            state = apply(state, rng.choice(legal_actions(state)))
        last = apply(state, legal_actions(state)[0])
        allowed = {apply(last, bid).contracts for bid in legal_actions(last)}
        rounds = sampled_rounds(view(state, state.to_act), 10)
        assert {each.contracts for each in rounds} <= allowed


def sampled(seen, n):
    return Search(seen, Random(0)).sample(np.array([], int), n)[0]


def holds(seen, seat, cards):
    """Give how many of these cards the seat has, on average."""
    hands = sampled(seen, 3000)[:, seat]
    return sum((hands & mask(seen.rules, [card]) > 0).mean() for card in parse_cards(cards))


def south(rules, hand, actions):
    told = [(turn % 4, action) for turn, action in enumerate(actions.split())]
    return View.from_table(rules, seat=2, dealer=3, hand=hand, actions=told)


HAND = "3C 7C JC 2D 8D QD 4H 6H 9H TH 4S 7S 9S"


def test_with_nothing_to_go_on_each_seat_is_as_likely_to_hold_a_card():
    seen = View.from_table(presets.BASIC, seat=0, dealer=3, hand=HAND)
    for seat in 1, 2, 3:
        assert holds(seen, seat, "AS KS AH 2C") == pytest.approx(4 / 3, abs=0.12)


def test_a_high_bid_is_explained_by_high_cards_and_a_nil_by_none():
    seen = south(presets.BASIC, HAND, "nil 6")
    assert holds(seen, 0, "AS KS QS") < 0.3
    assert holds(seen, 1, "AS KS QS") > 1.4


@pytest.mark.parametrize("order", ["dealer", "teams"])
def test_each_bid_is_read_as_its_own_seats_in_any_bidding_order(order):
    rules = Rules(bidding_order=order)
    first, second, third, _ = rules.bidders(dealer=3)
    actions = [(first, "nil"), (second, "6")]
    seen = View.from_table(rules, seat=third, dealer=3, hand=HAND, actions=actions)
    assert holds(seen, first, "AS KS QS") < 0.3
    assert holds(seen, second, "AS KS QS") > 1.4


def test_bids_that_no_deal_explains_still_leave_a_spread_of_deals():
    seen = south(presets.BASIC, HAND, "13 13")
    assert holds(seen, 3, "AS KS QS") == pytest.approx(1, abs=0.15)


def test_a_seat_that_let_a_trick_go_cheaply_is_unlikely_to_hold_the_ace():
    rules = Rules(opening_lead="left")
    ducked, overtook = (south(rules, HAND, f"3 3 3 3 {plays}") for plays in ("KC 2C", "2C KC"))
    assert holds(ducked, 1, "AC") < 0.25 < holds(overtook, 1, "AC")


@pytest.mark.parametrize("name", ["STANDARD", "MIRROR", "WHIZ", "THREE_PLAYERS", "TWO_PLAYERS"])
def test_every_sampled_deal_fits_what_the_seat_has_seen(name):
    rules, rng = presets.get(name), Random(name)
    scores = [Score(100 * team, 0) for team in range(len(rules.teams))]
    state = deal(new_game(rules, dealer=rules.players - 1, scores=scores), seed=1)
    while len(state.tricks) < 7:
        state = apply(
            state,
            legal_actions(state)[-1] if not state.tricks else rng.choice(legal_actions(state)),
        )
    seen = view(state, state.to_act)
    # Whatever `determinize` never deals to a seat, the seat cannot hold.
    samples = [masks(determinize(seen, rng)) for _ in range(300)]
    possible, deals = np.bitwise_or.reduce(samples), sampled(seen, 300)
    spades = mask(rules, [card for card in rules.deck if rules.suit_of(card) is Suit.SPADES])
    for seat, size in enumerate(seen.hand_sizes):
        hands = deals[:, seat].tolist()
        assert {hand.bit_count() for hand in hands} == {size}
        assert not any(hand & ~possible[seat] for hand in hands)
        counts = {int(sample[seat] & spades).bit_count() for sample in samples}
        assert len(counts) > 1 or {(hand & spades).bit_count() for hand in hands} == counts
    assert len(np.unique(deals, axis=0)) > 50


def test_a_blind_nil_is_unlikely_to_hold_the_ace_of_spades_once_it_has_swapped():
    def ace(*after):
        actions = [(0, "blind nil"), (1, "3"), (2, "4"), (3, "3"), *after, (0, "2C")]
        table = {"seat": 1, "dealer": 3, "hand": HAND, "scores": [0, 200]}
        return holds(View.from_table(presets.STANDARD, actions=actions, **table), 0, "AS")

    swapped = ace((0, "exchange"), (0, None), (0, None), (2, None), (2, None))
    assert swapped < 0.1 < ace((0, "decline"))


def test_there_is_room_to_score_every_card_of_two_hands_that_are_swapped_whole():
    rules = Rules(exchange=True, exchange_deficit=None, exchange_cards=13)
    given, hand = rules.deck[::4], rules.deck[2::4]
    actions = [*enumerate(["nil", "3", "3", "3"]), (0, "exchange")]
    actions += [(0, Give(card)) for card in given]
    seen = View.from_table(rules, seat=2, dealer=3, hand=hand + given, actions=actions)
    assert len(Search(seen, Random(0)).choices) == len(legal_actions(seen)) == 26
