"""The wording that messages share."""

import reprlib
from collections.abc import Iterable

# Matching takes time with the square of a name's length.
_LONGEST_NAME = 50
_HUGE = 10**30


def listed(things: Iterable[object], last: str = "or") -> str:
    """Join things as in a sentence: `4H, 9H or QH`."""
    *others, final = map(str, things)
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    """Say how many: `1 card`, `2 cards`."""
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


class _Brief(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an integer of thousands of digits.
        return repr(x) if abs(x) < _HUGE else "a huge number"


def quoted(value: object) -> str:
    """Show a user's value briefly, with its control characters escaped."""
    return _Brief().repr(value)


def unknown(kind: str, given: object, known: Iterable[str]) -> str:
    """Say that a name is unknown, and suggest the nearest right one."""
    import difflib  # Only a mistake should pay for this import.

    names = {name.lower(): name for name in known}
    near = difflib.get_close_matches(str(given)[:_LONGEST_NAME].lower(), names)
    advice = f"did you mean {names[near[0]]!r}?" if near else f"use {listed(names.values())}"
    return f"unknown {kind} {quoted(given)}: {advice}"
