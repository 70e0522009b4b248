"""The compiled search is held equal to `HeuristicBot`, whose judgement it borrows."""

from random import Random

import numpy as np
import pytest
from numba import njit

from spades import (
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
    view,
)
from spades.bots._search import beliefs
from spades.bots._search.choosing import _possible_hands
from spades.bots._search.former.counting import likely_tricks, nil_chance
from spades.bots._search.former.memory import Memory
from spades.bots._search.records import scene_of, story_of, worth_of
from spades.bots._search.trials import imagine
from spades.fast._tables import laws_of, mask


def setting(seen):
    return laws_of(seen.rules), scene_of(seen, seen.seat), worth_of(seen.rules)


def masks(state):
    hands = [mask(state.rules, hand) for hand in state.hands]
    return np.array(hands + [0] * (4 - len(hands)))


@njit
def appraise(laws, worth, hand):
    return beliefs.appraise(laws, worth, hand)


@pytest.mark.parametrize("rules", [presets.BASIC, presets.JOKERS, presets.THREE_PLAYERS])
def test_the_compiled_count_of_a_hand_is_heuristic_bots(rules):
    for seed in range(50):
        seen = view(deal(new_game(rules), seed=seed), 0)
        expected = likely_tricks(rules, Memory(seen)), nil_chance(rules, Memory(seen))
        counted = appraise(laws_of(rules), worth_of(rules), mask(rules, seen.hand))
        assert counted == pytest.approx(expected, abs=1e-5)


def imagined(seen, n):
    deals = np.empty((n, 4), np.int64)
    imagine(*setting(seen), story_of(seen), _possible_hands(seen, Random(0)), 1, deals)
    return deals


def holds(seen, seat, cards):
    """Give how many of these cards the seat has, on average."""
    hands = imagined(seen, 3000)[:, seat]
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


def test_bids_that_no_deal_explains_still_leave_a_spread_of_deals():
    seen = south(presets.BASIC, HAND, "13 13")
    assert holds(seen, 3, "AS KS QS") == pytest.approx(1, abs=0.15)


def test_a_seat_that_let_a_trick_go_cheaply_is_unlikely_to_hold_the_ace():
    rules = Rules(opening_lead="left")
    ducked, overtook = (south(rules, HAND, f"3 3 3 3 {plays}") for plays in ("KC 2C", "2C KC"))
    assert holds(ducked, 1, "AC") < 0.25 < holds(overtook, 1, "AC")


@pytest.mark.parametrize("name", ["STANDARD", "MIRROR", "WHIZ", "THREE_PLAYERS", "TWO_PLAYERS"])
def test_every_imagined_deal_fits_what_the_seat_has_seen(name):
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
    possible, deals = np.bitwise_or.reduce(samples), imagined(seen, 300)
    spades = mask(rules, [card for card in rules.deck if rules.suit_of(card) is Suit.SPADES])
    for seat, size in enumerate(seen.hand_sizes):
        hands = deals[:, seat].tolist()
        assert {hand.bit_count() for hand in hands} == {size}
        assert not any(hand & ~possible[seat] for hand in hands)
        counts = {int(sample[seat] & spades).bit_count() for sample in samples}
        assert len(counts) > 1 or {(hand & spades).bit_count() for hand in hands} == counts
    assert len(np.unique(deals, axis=0)) > 50
