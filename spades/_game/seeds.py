"""What a seed decides: the shuffle and the lot (rule 2.4), and any generator derived from it."""

from hashlib import shake_256
from struct import unpack

from spades._rules import Rules
from spades._values.checks import instance, integer, wrong_type
from spades._values.errors import SpadesError


def seeded_bytes(purpose: str, seed: int | str, count: int) -> bytes:
    """Stretch a seed, one way, into bytes that serve a single purpose."""
    try:
        text = seed if isinstance(seed, str) else str(integer("seed", seed))
        return shake_256(f"spades/{purpose}/".encode() + text.encode()).digest(count)
    except TypeError:
        raise wrong_type("seed", "a whole number or text", seed) from None
    except ValueError:
        raise SpadesError("the seed cannot be written as UTF-8 text") from None


def first_dealer(rules: Rules, seed: int | str) -> int:
    """Draw the lot for the first deal (rules 2.1 and 2.4).

    A seed that is neither a whole number nor text raises `TypeError`.

    >>> first_dealer(Rules(), seed=7)
    3
    """
    (lot,) = _keys(seed, round_number=0, count=1)
    return lot % instance("rules", rules, Rules).players


def shuffled(rules: Rules, seed: int | str, round_number: int) -> list[int]:
    """Sort the deck order's places by their keys: smallest on top, ties in order (rule 2.4)."""
    keys = [*_keys(seed, round_number, len(rules.deck))]
    return sorted(range(len(keys)), key=keys.__getitem__)


def _keys(seed: int | str, round_number: int, count: int) -> tuple[int, ...]:
    return unpack(f">{count}Q", seeded_bytes(f"1/{round_number}", seed, 8 * count))
