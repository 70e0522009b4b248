"""Counting the ways to deal the unseen cards, and drawing one of them uniformly.

Cards go to *places*, each with room for so many cards of the suits that it takes. Places that
take the same suits are pooled, and so are suits that go to the same places, which leaves few
cases to count. Choosing each split with a weight equal to its number of completions makes every
outcome equally likely, with no rejection sampling.
"""

from collections.abc import Sequence
from math import comb
from random import Random
from typing import TypeAlias

from spades._core.cards import Card

# The room in a place, and the suits that it takes: a bit for each.
Place: TypeAlias = tuple[int, int]
# The room left in each pool of places.
_Rooms: TypeAlias = tuple[int, ...]


class Deals:
    """All the ways to fill the places with these cards, which are given by suit."""

    def __init__(self, cards: Sequence[Sequence[Card]], places: Sequence[Place]) -> None:
        self._places = places
        self._pools: dict[int, int] = {}
        for room, suits in places:
            if room:
                self._pools[suits] = self._pools.get(suits, 0) + room
        groups: dict[tuple[int, ...], list[Card]] = {}
        for suit, unseen in enumerate(cards):
            if unseen:
                open_pools = [pool for pool, suits in enumerate(self._pools) if suits >> suit & 1]
                groups.setdefault(tuple(open_pools), []).extend(unseen)
        # The group that fits the most pools goes last, where it simply fills whatever room is left.
        self._groups = sorted(groups.items(), key=lambda group: len(group[0]))
        self._counts: dict[tuple[int, _Rooms], tuple[int, list[tuple[int, _Rooms]]]] = {}

    def is_possible(self) -> bool:
        """Is there any way at all?"""
        return self._ways(0, tuple(self._pools.values()))[0] > 0

    def draw(self, rng: Random) -> list[list[Card]]:
        """Give each place its cards, in random order."""
        rooms = tuple(self._pools.values())
        pooled: list[list[Card]] = [[] for _ in rooms]
        for group, (open_pools, unseen) in enumerate(self._groups):
            total, choices = self._ways(group, rooms)
            left = _weighted(choices, rng.randrange(total))
            cards = unseen.copy()
            if len(open_pools) > 1:
                rng.shuffle(cards)
            for pool in open_pools:
                pooled[pool] += _take(cards, rooms[pool] - left[pool])
            rooms = left
        for cards in pooled:
            rng.shuffle(cards)
        by_suits = dict(zip(self._pools, pooled, strict=True))
        return [_take(by_suits[suits], room) if room else [] for room, suits in self._places]

    def _ways(self, group: int, rooms: _Rooms) -> tuple[int, list[tuple[int, _Rooms]]]:
        """Count the ways to deal the groups from this one on: in all, and by the room left."""
        if group == len(self._groups):
            return 1, []
        if (group, rooms) not in self._counts:
            open_pools, cards = self._groups[group]
            choices = [
                (ways * self._ways(group + 1, left)[0], left)
                for ways, left in _splits(len(cards), open_pools, rooms)
            ]
            self._counts[group, rooms] = sum([ways for ways, _ in choices]), choices
        return self._counts[group, rooms]


def _splits(count: int, open_pools: Sequence[int], rooms: _Rooms) -> list[tuple[int, _Rooms]]:
    """List how so many cards can be split: the ways to do it, and the room that is left."""
    splits = [(1, count, rooms)]
    later = sum([rooms[pool] for pool in open_pools])
    for pool in open_pools:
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
