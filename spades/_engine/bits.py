"""Sets of cards as bit masks, and random numbers, for compiled code.

Bit `i` stands for card `i` of the deck order, and a card is a mask with one bit. So of two cards
of a suit the stronger is the greater number, and a spade is greater than any other card.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import boolean, int64

from spades._engine.compiling import inlined, intrinsic

_BYTES = 0x01010101010101
_NTH_BIT = np.array(
    [([1 << n for n in range(8) if byte >> n & 1] + [0] * 8)[:8] for byte in range(256)], np.int16
)
_STRIDE = np.uint64(0x9E3779B97F4A7C15)


def _instruction(name: str) -> Callable[[int], int]:
    """Wrap one of LLVM's instructions that count bits, which Numba does not offer."""

    def typed(context: Any, mask: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            zero_is_undefined = [] if name == "ctpop" else [context.get_constant(boolean, False)]
            return getattr(builder, name)(*arguments, *zero_is_undefined)

        return int64(int64), emit

    return intrinsic(typed)


def _selection(context: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        selected = builder.select(*arguments)
        selected.set_metadata("unpredictable", builder.module.add_metadata([]))
        return selected

    return int64(boolean, int64, int64), emit


#: `pick(condition, a, b)` is `a if condition else b`, with no branch to mispredict.
pick: Callable[[object, int, int], int] = intrinsic(_selection)
#: The number of cards in a set.
count = _instruction("ctpop")
_leading_zeros = _instruction("ctlz")
#: The place in deck order of a set's lowest card.
place = _instruction("cttz")
#: Casts a constant, a bool or an unsigned number. Numba compiles a function anew for each type.
as_int = cast(Callable[[int], int], np.int64)


@inlined
def lowest(cards: int) -> int:
    """Give the first card of a set, in deck order."""
    return cards & -cards


@inlined
def highest(cards: int) -> int:
    """Give the last card of a set, in deck order."""
    return 1 << (63 - _leading_zeros(cards))


@inlined
def above(cards: int, others: int) -> int:
    """Give the cards that come after all of the others, in deck order."""
    return cards & -highest(others << 1 | 1)


@inlined
def prefer(cards: int, wanted: int) -> int:
    """Give the cards that are wanted, or all of the cards if none is."""
    return pick(cards & wanted, cards & wanted, cards)


@inlined
def nth(cards: int, index: int) -> int:
    """Give a set's card by its index. A loop would be slower: its length cannot be predicted."""
    pairs = cards - (cards >> 1 & 0x55 * _BYTES)
    nibbles = (pairs & 0x33 * _BYTES) + (pairs >> 2 & 0x33 * _BYTES)
    # Each byte of `totals` counts the cards in that byte of the set and in those before it.
    totals = ((nibbles + (nibbles >> 4)) & 0x0F * _BYTES) * _BYTES & 0xFF * _BYTES
    skipped = 8 * count(((index | 0x80) * _BYTES - totals) & 0x80 * _BYTES)
    rest = index - (totals << 8 >> skipped & 0xFF)
    return int(_NTH_BIT[cards >> skipped & 0xFF, rest & 7]) << skipped


@inlined
def _mixed(number: np.uint64) -> np.uint64:
    """Scramble a number as SplitMix64 does."""
    number = (number ^ number >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    number = (number ^ number >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return number ^ number >> np.uint64(31)


@inlined
def random(key: int, index: int) -> int:
    """Give one number of the random stream that a key seeds. It can seed another stream."""
    return int(np.int64(_mixed(np.uint64(key) + np.uint64(index) * _STRIDE) >> np.uint64(1)))


@inlined
def below(number: int, bound: int) -> int:
    """Scale a random number down to an index, without the cost of a division."""
    return (number >> 15) * bound >> 48


@inlined
def any_of(cards: int, number: int) -> int:
    """Choose a card of a set uniformly, given a random number."""
    return nth(cards, below(number, count(cards)))
