"""The engine is the only other copy of the rules, so it is held equal to the core."""

from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from numba import njit

from spades import (
    Bid,
    Decline,
    Give,
    Keep,
    Phase,
    Rules,
    Score,
    apply,
    deal,
    legal_actions,
    new_game,
    testing,
    view,
)
from spades import _engine as engine
from spades._engine import BLIND, bits, compile_rules, mask, new_position, table_of

pytestmark = pytest.mark.filterwarnings("error")

# Python cannot call the engine's functions as they stand.
draw, next_bidder, blind_bids, look, legal_bids, make_bid, next_gift, give, legal_cards, play = (
    njit(getattr(engine, name).py_func)
    for name in (
        "draw",
        "next_bidder",
        "blind_bids",
        "look",
        "legal_bids",
        "make_bid",
        "next_gift",
        "give",
        "legal_cards",
        "play",
    )
)
nth = njit(bits.nth.py_func)


def follow_draw(state, position, rng):
    stock = (mask(state.rules, [card]) for card in state.history[0])
    position["to_act"] = state.to_act
    while state.phase is Phase.DRAW:
        seat, action = state.to_act, rng.choice(legal_actions(state))
        assert position["to_act"] == seat
        discard = draw(position, next(stock), next(stock), action == Keep())
        state = apply(state, action)
        assert discard == mask(state.rules, view(state, seat).discarded[-1:])
        assert position["hands"][seat] == mask(state.rules, state.hands[seat])
    return state


def follow_bidding(state, position, rng):
    rules = compile_rules(state.rules)
    while state.phase is Phase.BID:
        seat, actions = state.to_act, legal_actions(state)
        assert position["bids_left"] == state.bids.count(None)
        assert next_bidder(rules, position) == seat
        blind = sum(1 << bid.tricks for bid in actions[1:] if bid.blind)
        assert blind_bids(rules, position, seat) == blind
        if isinstance(actions[0], Bid):
            expected = sum(1 << bid.tricks for bid in actions)
            assert legal_bids(rules, position, seat, position["hands"][seat]) == expected
        # Low bids make ties, nils and exact totals likely.
        action = rng.choice(actions[: rng.choice([3, 6, 20])])
        if isinstance(action, Bid):
            make_bid(rules, position, seat, action.tricks + BLIND * action.blind)
        else:
            look(rules, position, seat)
        state = apply(state, action)
    assert position["bids_left"] == 0
    for seats, contract in zip(state.rules.teams, state.contracts, strict=True):
        assert {position["contract"][seat] for seat in seats} == {contract or 0}
    return state


def follow_exchange(state, position, rng):
    rules = compile_rules(state.rules)
    while state.phase is Phase.EXCHANGE:
        action, asked = rng.choice(legal_actions(state)), position.copy()
        assert next_gift(rules, asked) > 0
        assert asked["to_act"] == state.to_act
        if isinstance(action, Give):
            next_gift(rules, position)
            give(rules, position, mask(state.rules, [action.card]))
        elif action == Decline():
            position["swaps"][state.to_act] = False
        state = apply(state, action)
    assert next_gift(rules, position) == 0
    return state


def follow_play(state, position, rng):
    rules = compile_rules(state.rules)
    while state.phase is Phase.PLAY:
        cards = [mask(state.rules, [action.card]) for action in legal_actions(state)]
        assert position["to_act"] == state.to_act
        assert legal_cards(rules, position) == legal_cards(rules, table_of(state)) == sum(cards)
        index = rng.randrange(len(cards))
        play(rules, position, cards[index])
        state = apply(state, legal_actions(state)[index])
    assert tuple(position["won"][: state.rules.players]) == state.rounds[-1].tricks_won
    assert position["tricks_left"] == 0


def follow_round(rules, seed):
    rng, dealer = Random(seed), seed % rules.players
    points = [rng.choice([0, 0, 200]) for _ in rules.teams]
    start = new_game(rules, dealer=dealer, scores=[Score(each, 0) for each in points])
    state, position = deal(start, seed=seed), new_position(rules, dealer, points, number=1)
    state = follow_draw(state, position, rng)
    position["hands"][: rules.players] = [mask(rules, hand) for hand in state.hands]
    follow_play(follow_exchange(follow_bidding(state, position, rng), position, rng), position, rng)


@given(testing.rules(), st.integers(0, 2**32))
@example(Rules(players=3, top_trumps=("BJ", "LJ", *Rules().deck)), 0)
def test_the_engine_follows_the_core_through_a_round(rules, seed):
    follow_round(rules, seed)


SHORT = Rules(removed=Rules().deck[:4] + Rules().deck[13:37])


@pytest.mark.parametrize(
    "options",
    [
        {"opening_lead": "lowest_club", "must_break_spades": True, "spades_on_first_trick": False},
        {"bidding": "team", "min_team_bid": 2, "exact_total": False},
        {"blind_bid": 1, "blind_bid_deficit": None, "exact_total": False},
        {"blind_bid": 2, "blind_bid_deficit": None, "opening_lead": "high_bidder"},
        {"first_round_bids_itself": True, "opening_lead": "high_bidder"},
        {"exchange": True, "exchange_bid": "any", "exchange_deficit": None},
    ],
    ids="-".join,
)
@pytest.mark.parametrize("order", ["left", "dealer", "teams"])
def test_the_engine_follows_the_core_where_options_meet(options, order):
    rules = SHORT.replace(bidding_order=order, **options)
    for seed in range(20):
        follow_round(rules, seed)


@given(st.sets(st.integers(0, 53), min_size=1))
@example(set(range(54)))
def test_each_card_of_a_set_can_be_picked(places):
    cards = [1 << place for place in sorted(places)]
    assert [nth(sum(cards), index) for index in range(len(cards))] == cards
