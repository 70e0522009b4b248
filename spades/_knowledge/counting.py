"""Counting the ways to share out unseen cards, and drawing one of them uniformly.

Cards go to *places*, each with room for so many cards of the suits that it takes. Places that
take the same suits are pooled, and so are suits that go to the same places, which leaves few
cases to count. Drawing each pool's share in proportion to the ways that it leaves makes every
outcome equally likely, with no retries.
"""

from collections.abc import Sequence
from math import comb
from random import Random
from typing import TypeAlias

from spades._values.cards import Card

# The room in a place, and the suits that it takes: a bit for each.
Place: TypeAlias = tuple[int, int]
# The room left in each pool of places.
_Rooms: TypeAlias = tuple[int, ...]


class Sharing:
    """All the ways to fill the places with these cards, which are given by suit."""

    def __init__(self, cards: Sequence[Sequence[Card]], places: Sequence[Place]) -> None:
        self._places = places
        self._pools: dict[int, int] = {}
        for room, suits in places:
            if room:
                self._pools[suits] = self._pools.get(suits, 0) + room
        heaps: dict[tuple[int, ...], list[Card]] = {}
        for suit, unseen in enumerate(cards):
            if unseen:
                takers = [pool for pool, suits in enumerate(self._pools) if suits >> suit & 1]
                heaps.setdefault(tuple(takers), []).extend(unseen)
        # The freest heap goes last, where it simply fills whatever room is left.
        self._heaps = sorted(heaps.items(), key=lambda heap: len(heap[0]))
        self._known: dict[tuple[int, _Rooms], tuple[int, list[tuple[int, _Rooms]]]] = {}

    def is_possible(self) -> bool:
        """Is there any way at all?"""
        return self._ways(0, tuple(self._pools.values()))[0] > 0

    def draw(self, rng: Random) -> list[list[Card]]:
        """Give each place its cards, in random order."""
        rooms = tuple(self._pools.values())
        pooled: list[list[Card]] = [[] for _ in rooms]
        for heap, (takers, unseen) in enumerate(self._heaps):
            total, choices = self._ways(heap, rooms)
            left = _weighted(choices, rng.randrange(total))
            cards = unseen.copy()
            if len(takers) > 1:
                rng.shuffle(cards)
            for pool in takers:
                pooled[pool] += _take(cards, rooms[pool] - left[pool])
            rooms = left
        for cards in pooled:
            rng.shuffle(cards)
        by_suits = dict(zip(self._pools, pooled, strict=True))
        return [_take(by_suits[suits], room) if room else [] for room, suits in self._places]

    def _ways(self, heap: int, rooms: _Rooms) -> tuple[int, list[tuple[int, _Rooms]]]:
        """Count the ways to share out the heaps from this one on: in all, and by what it leaves."""
        if heap == len(self._heaps):
            return 1, []
        if (heap, rooms) not in self._known:
            takers, cards = self._heaps[heap]
            choices = [
                (ways * self._ways(heap + 1, left)[0], left)
                for ways, left in _splits(len(cards), takers, rooms)
            ]
            self._known[heap, rooms] = sum([ways for ways, _ in choices]), choices
        return self._known[heap, rooms]


def _splits(count: int, takers: Sequence[int], rooms: _Rooms) -> list[tuple[int, _Rooms]]:
    """List how so many cards can be split: the ways to do it, and the room that is left."""
    splits = [(1, count, rooms)]
    later = sum([rooms[pool] for pool in takers])
    for pool in takers:
        room = rooms[pool]
        later -= room
        splits = [
            (ways * comb(rest, n), rest - n, (*left[:pool], room - n, *left[pool + 1 :]))
            for ways, rest, left in splits
            for n in range(max(rest - later, 0), min(rest, room) + 1)
        ]
    return [(ways, left) for ways, rest, left in splits if not rest]


def _weighted(choices: Sequence[tuple[int, _Rooms]], ticket: int) -> _Rooms:
    index = 0
    while (ticket := ticket - choices[index][0]) >= 0:
        index += 1
    return choices[index][1]


def _take(cards: list[Card], count: int) -> list[Card]:
    taken = cards[:count]
    del cards[:count]
    return taken
