"""What the compiled search keeps: a node for each card of its line of play, and its own state."""

from typing import Any, TypeAlias

import numpy as np

from spades.fast._compiling import compiled
from spades.fast._tables import Table

Node: TypeAlias = Any
Search: TypeAlias = Any

HINT_BITS = 15

NODE = np.dtype(
    [
        ("question", "u8"),
        ("reached", "i8"),  # The answer so far.
        # The answer rests on the ranks of these cards, and of those above them in their suits.
        # It holds however the smaller cards of each suit change places.
        ("ranks", "i8"),
        ("untried", "i8"),  # The legal cards that may yet change the answer.
        ("card", "i8"),  # The one being tried.
        ("live", "i8"),  # The cards that were in the hands as this trick began.
        # The two binary digits of the seat of each live card, with no gaps for played cards.
        ("ones", "i8"),
        ("twos", "i8"),
        ("shape", "i8"),  # Where the answer is to be remembered; 0 if it is not.
        ("situation", "u8"),  # Its place among the search's hints.
        ("promise", "i2", 64),  # How good each card looks as a lead, by its place in the deck.
    ]
)
SEARCH = np.dtype(
    [
        ("team", "i8"),  # A bit for each seat that plays to raise the value.
        ("nils", "i8"),  # A bit for each seat that bid nil, if the goal cares.
        ("depth", "i8"),  # The node to go on from.
        ("tried", "i8"),  # How many cards so far.
        ("facts_used", "i8"),
        # For each situation, one more than the place of the card that last succeeded in it.
        ("hints", "u1", 1 << HINT_BITS),
    ]
)


@compiled
def side_of(search: Search, seat: int) -> int:
    """Give 1 for a seat of the team, and 0 for one that plays against it."""
    side: int = search.team >> seat & 1
    return side


@compiled
def allied(search: Search, seat: int, other: int) -> bool:
    """Do two seats play on the same side?"""
    return side_of(search, seat) == side_of(search, other)


@compiled
def on_nil(search: Search, table: Table, seat: int) -> bool:
    """Has the seat a nil that it may still make?"""
    return bool(search.nils >> seat & (table.won[seat] == 0))


@compiled
def hashed(number: int, bits: int) -> int:
    """Spread numbers evenly over an index of so many bits."""
    return number * 0x1E3779B97F4A7C15 >> 64 - bits & (1 << bits) - 1
