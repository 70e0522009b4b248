"""Imagining deals, each as often as it explains the bids and the cards played.

A random walk swaps unseen cards between hands, and keeps a swap by the Metropolis rule. No
choice is ever taken as proof, so a player of another style misleads it only a little.
"""

from math import exp

import numpy as np
from numpy.typing import NDArray

from spades._rules.deck import SPADES
from spades.bots._search.playouts import advance, weigh
from spades.bots._search.records import NOBODY, Position, Positions, Scene, Worth
from spades.fast._bits import any_of, below, compiled, count, lowest, random, shared
from spades.fast._kernel import legal, legal_bids, suit_of
from spades.fast._tables import NO_BID, Laws

# A bid falls short of the hand's count by about so much, give or take so much.
_SHADE, _BID_SPREAD = 0.35, 0.7
# Half of all players bid nil with this chance of making it.
_FAIR_NIL = 0.55
# The share of cards that are played for no reason that we know, and the merit that others miss.
_WHIMS, _TEMPERATURE = 0.3, 3.0


@compiled
def retell(laws: Laws, story: Positions) -> None:
    """Fill in the round's positions. A hand in them holds only the cards since played from it."""
    for turn in range(len(story) - 1):
        card, following = story[turn].played, story[turn + 1].played
        story[turn + 1] = story[turn]
        story[turn + 1].played = following
        advance(laws, story[turn + 1], card)


@shared
def appraise(laws: Laws, worth: Worth, hand: int) -> tuple[float, float]:
    """Give a hand's likely tricks and its chance of a nil, as `HeuristicBot` counts them."""
    tricks, ruffs, side_safety, relief = 0.0, 0.0, 1.0, worth.no_discards
    for suit in range(SPADES):
        length, won, safety = _appraise_suit(laws, worth, hand, suit)
        tricks += won
        ruffs += worth.ruffs[suit, length]
        side_safety *= safety
        relief *= worth.relief[length]
    length, won, safety = _appraise_suit(laws, worth, hand, SPADES)
    tricks += won + worth.ruff_rate * min(ruffs, length - won)
    return worth.scale * tricks, safety * side_safety**relief


@compiled
def _appraise_suit(laws: Laws, worth: Worth, hand: int, suit: int) -> tuple[int, float, float]:
    cards, unseen = hand & laws.suits[suit], ~hand & laws.suits[suit]
    length, tricks, safety = count(cards), 0.0, 1.0
    for guards in range(length):
        above = count(unseen & -lowest(cards))
        cards &= cards - 1
        tricks += worth.trick[suit, length, guards, above]
        safety *= worth.safety[suit, length, guards, above]
    return length, tricks, safety


@compiled
def open_to(laws: Laws, scene: Scene, seat: int, hand: int) -> int:
    """Give the bids that were, or will be, open to a seat."""
    partner, first = scene.partner[seat], scene.dealer + 1
    is_second = partner != NOBODY and (partner - first) % 4 < (seat - first) % 4
    return legal_bids(laws, hand, scene.bids[partner] if is_second else NO_BID)


@compiled
def likely_bid(laws: Laws, scene: Scene, worth: Worth, seat: int, hand: int) -> int:
    """Guess a seat's bid: nil with a safe hand, and otherwise what is nearest to its count."""
    bids = open_to(laws, scene, seat, hand)
    tricks, safety = appraise(laws, worth, hand)
    is_alone = scene.partner[seat] == NOBODY or scene.bids[scene.partner[seat]] == 0
    if bids & scene.nil_pays and (safety**worth.uncovered if is_alone else safety) > _FAIR_NIL:
        return 0
    choice, least = 0, np.inf
    for bid in range(laws.nil_is_a_choice, laws.hand_size + 1):
        if bids >> bid & 1 and abs(tricks - _SHADE - bid) < least:
            choice, least = bid, abs(tricks - _SHADE - bid)
    return choice


@compiled
def _explains_bid(laws: Laws, scene: Scene, worth: Worth, seat: int, hand: int) -> float:
    """Give the chance that a seat with this hand bids as it did, up to a constant."""
    if not scene.tells[seat]:
        return 1.0
    bid, bids = scene.bids[seat], open_to(laws, scene, seat, hand)
    if not bids >> bid & 1:
        return 0.0
    tricks, safety = appraise(laws, worth, hand)
    chance = 1.0
    if laws.nil_is_a_choice and bids & 1 and bids > 1:
        nil = 0.8 / (1 + exp(12 * (_FAIR_NIL - safety))) + 0.002
        if not bid:
            return nil
        chance -= nil
        bids -= 1
    if count(bids) > 1:
        expected = max(tricks - _SHADE, count(lowest(bids) - 1))
        chance *= exp(-0.5 * ((bid - expected) / _BID_SPREAD) ** 2) + 0.02
    return chance


@shared
def _explains(
    laws: Laws, scene: Scene, worth: Worth, story: Positions, seat: int, held: int
) -> float:
    """Give the chance that a seat which now holds these cards has acted as it did."""
    if seat == laws.players:  # The discards of a game for two.
        return 1.0
    chance = _explains_bid(laws, scene, worth, seat, held | story[0].hands[seat])
    for turn in range(len(story) - 1):
        table = story[turn]
        if table.to_act == seat and chance:
            table.hands[seat] |= held
            cards = legal(laws, table)
            if not cards & table.played:
                chance = 0.0
            elif count(cards) > 1:
                weigh(laws, scene, table, cards)
                chance *= _chance_of(scene, count(cards & (table.played - 1)), count(cards))
            table.hands[seat] ^= held
    return chance


@compiled
def _chance_of(scene: Scene, index: int, choices: int) -> float:
    """Give the chance that a player picks one of the cards that were just weighed."""
    total = 0.0
    for other in range(choices):
        total += exp((scene.merits[other] - scene.merits[index]) / _TEMPERATURE)
    return (1 - _WHIMS) / total + _WHIMS / choices


@shared
def walk(
    laws: Laws,
    scene: Scene,
    worth: Worth,
    story: Positions,
    hands: NDArray[np.int64],
    key: int,
    deals: NDArray[np.int64],
) -> None:
    """Fill `deals` with the hands met on a walk from these, which must be possible."""
    chances = np.ones(4)
    for seat in range(4):
        if hands[seat] & scene.loose:
            chances[seat] = _explains(laws, scene, worth, story, seat, hands[seat])
    stride, now = 1 + count(scene.loose) // 4, story[-1]
    # The first steps only serve to forget the start.
    for step in range(-10 * stride, stride * len(deals)):
        stream = random(key, step)
        card = any_of(scene.loose, random(stream, 0))
        giver = _holder(hands, card)
        other = any_of(scene.loose & ~hands[giver], random(stream, 1))
        taker = _holder(hands, other)
        if other and not (_is_void(laws, now, taker, card) or _is_void(laws, now, giver, other)):
            gave, took = hands[giver] ^ card ^ other, hands[taker] ^ card ^ other
            givers = _explains(laws, scene, worth, story, giver, gave)
            takers = _explains(laws, scene, worth, story, taker, took)
            luck = below(random(stream, 2), 1 << 14) / (1 << 14)
            if givers * takers > luck * chances[giver] * chances[taker]:
                hands[giver], hands[taker] = gave, took
                chances[giver], chances[taker] = givers, takers
        if step >= 0:
            for seat in range(4):
                deals[step // stride, seat] = hands[seat]


@compiled
def _holder(hands: NDArray[np.int64], card: int) -> int:
    seat = 0
    while seat < 3 and not hands[seat] & card:
        seat += 1
    return seat


@compiled
def _is_void(laws: Laws, table: Position, seat: int, card: int) -> bool:
    return bool(table.void[suit_of(laws, card)] >> seat & 1)
