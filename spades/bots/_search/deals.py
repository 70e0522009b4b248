"""Imagining deals, each as often as it explains the bids and the cards played.

A random walk swaps unseen cards between hands, and keeps a swap by the Metropolis rule. No
choice is ever taken as proof, so a player of another style misleads it only a little.
"""

from math import exp

import numpy as np
from numpy.typing import NDArray

from spades.bots._search.layout import BLIND, Position, Positions, Scene, plain
from spades.bots._search.playouts import advance, enter_bid, open_bids
from spades.bots._search.policy import Policy, weigh_bids, weigh_cards
from spades.fast._bits import any_of, below, count, lowest, random
from spades.fast._compiling import compiled, shared
from spades.fast._kernel import legal, suit_of
from spades.fast._tables import NO_BID, Laws

# A card that is so many points worse than another is taken to be played e times less often.
_CARD_TEMPERATURE = 2.5
# The shares of cards and of bids that are chosen for no reason that the policy knows.
_CARD_WHIMS, _BID_WHIMS = 0.12, 0.03
# The deals that a walk passes over, to forget its start.
_WARM_UP = 16


@compiled
def retell(laws: Laws, scene: Scene, story: Positions) -> None:
    """Fill in the round's positions. A hand in them holds only the cards since played from it."""
    for turn in range(len(story) - 1):
        past, table = story[turn], story[turn + 1]
        seat, played = table.to_act, table.played
        story[turn + 1] = past
        if turn >= laws.players:
            advance(laws, table, past.played)
        elif past.played != NO_BID:
            enter_bid(scene, table, plain(past.to_act), past.played)
        table.to_act, table.played = seat, played


@shared
def walk(
    laws: Laws,
    scene: Scene,
    policy: Policy,
    story: Positions,
    hands: NDArray[np.int64],
    key: int,
    deals: NDArray[np.int64],
) -> None:
    """Fill `deals` with the hands met on a walk from these, which must be possible."""
    chances = np.ones(4)
    for seat in range(4):
        if hands[seat] & scene.loose:
            chances[seat] = _explains(laws, scene, policy, story, seat, hands[seat])
    stride, now = 1 + count(scene.loose) // 5, story[-1]
    for step in range(-_WARM_UP * stride, stride * len(deals)):
        stream = random(key, step)
        card = any_of(scene.loose, random(stream, 0))
        giver = _holder(hands, card)
        other = any_of(scene.loose & ~hands[giver], random(stream, 1))
        taker = _holder(hands, other)
        if other and not (_is_void(laws, now, taker, card) or _is_void(laws, now, giver, other)):
            gave, took = hands[giver] ^ card ^ other, hands[taker] ^ card ^ other
            needed = below(random(stream, 2), 1 << 14) / (1 << 14) * chances[giver] * chances[taker]
            givers = _explains(laws, scene, policy, story, giver, gave)
            takers = _explains(laws, scene, policy, story, taker, took) if givers > needed else 0
            if givers * takers > needed:
                hands[giver], hands[taker] = gave, took
                chances[giver], chances[taker] = givers, takers
        if step >= 0:
            for seat in range(4):
                deals[step // stride, seat] = hands[seat]


@shared
def _explains(
    laws: Laws, scene: Scene, policy: Policy, story: Positions, seat: int, held: int
) -> float:
    """Give the chance that a seat which now holds these cards has acted as it did."""
    if seat == laws.players:  # The discards of a game for two.
        return 1.0
    chance = 1.0
    if scene.bid_temperature[seat]:
        chance = _explains_bid(laws, scene, policy, story[scene.turn[seat]], seat, held)
    for turn in range(laws.players, len(story) - 1):
        table = story[turn]
        if table.to_act == seat and chance:
            table.hands[seat] |= held
            chance *= _explains_card(laws, scene, policy, table)
            table.hands[seat] ^= held
    return chance


@compiled
def _explains_bid(
    laws: Laws, scene: Scene, policy: Policy, table: Position, seat: int, held: int
) -> float:
    hand, bid = held | table.hands[seat], table.played % BLIND
    bids = open_bids(laws, scene, table, seat, hand)
    if not bids >> bid & 1:
        # Rule 3.12 lets a blind nil through, and the hand has no say in that.
        return 1.0 if table.played >= BLIND else 0.0
    options = weigh_bids(laws, scene, policy, table, seat, hand, bids)
    index = count(bids & ((1 << bid) - 1))
    return _chance_of(scene, index, options, scene.bid_temperature[seat], _BID_WHIMS)


@compiled
def _explains_card(laws: Laws, scene: Scene, policy: Policy, table: Position) -> float:
    cards = legal(laws, table)
    if cards == table.played or not cards & table.played:
        return 1.0 if cards == table.played else 0.0
    options, index = weigh_cards(laws, scene, policy, table, cards, plain(0)), 0
    while not scene.options[index] & table.played:
        index += 1
    # Of equal cards, some players take the lowest and others any.
    equals = scene.options[index]
    share: float = 0.5 / count(equals) + 0.5 * (lowest(equals) == table.played)
    return share * _chance_of(scene, index, options, _CARD_TEMPERATURE, _CARD_WHIMS)


@compiled
def _chance_of(scene: Scene, index: int, options: int, temperature: float, whims: float) -> float:
    """Give the chance that a player picks one of the options that were just weighed."""
    total = 0.0
    for other in range(options):
        total += exp((scene.merits[other] - scene.merits[index]) / temperature)
    return (1 - whims) / total + whims / options


@compiled
def _holder(hands: NDArray[np.int64], card: int) -> int:
    seat = 0
    while seat < 3 and not hands[seat] & card:
        seat += 1
    return seat


@compiled
def _is_void(laws: Laws, table: Position, seat: int, card: int) -> bool:
    return bool(table.void[suit_of(laws, card)] >> seat & 1)
