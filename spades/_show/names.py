"""People's names, made fit to print and to line up in columns."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TypeAlias

from spades._core.rules import Rules

#: What people call themselves: a name for each seat, or for each team, or none.
Names: TypeAlias = Sequence[str] | None

# Invisible, but part of the spelling of Persian and Indian names.
_JOINERS = "\u200c\u200d"
# A skin tone, an emoji that is joined to another, and the later letters of a Korean syllable.
_ZERO_WIDTH_PARTS = "(?<=.)[\U0001f3fb-\U0001f3ff]|\u200d[\u2600-\U0001faff]\ufe0f?|[\u1160-\u11ff]"
_EMOJI_STYLE = ".\ufe0f"


def seat_names(rules: Rules, names: Names = None) -> list[str]:
    """Name every seat, in order."""
    if names and len(names) == rules.players:
        return [*map(printable, names)]
    return [rules.seat_name(seat) for seat in range(rules.players)]


def team_names(rules: Rules, names: Names = None) -> list[str]:
    """Name every team, in order: `North-South`, `Ann and Cy`, or as it calls itself."""
    if not names:
        return [rules.team_name(team) for team in range(len(rules.teams))]
    if len(names) == len(rules.teams):
        return [*map(printable, names)]
    return [" and ".join(printable(names[seat]) for seat in team) for team in rules.teams]


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text is one line and moves no cursor."""
    return "".join(
        each if each.isprintable() or each in _JOINERS else repr(each)[1:-1] for each in text
    )


def width(text: str) -> int:
    """Count the columns that a terminal gives to printable text."""
    plain = re.sub(_EMOJI_STYLE, "..", re.sub(_ZERO_WIDTH_PARTS, "", text))
    return sum(
        2 if unicodedata.east_asian_width(each) in "WF" else 1
        for each in plain
        if unicodedata.category(each) not in ("Mn", "Me", "Cf")
    )


def left_to_right(text: str) -> str:
    """Keep Arabic or Hebrew text from reversing the order of the numbers that follow it."""
    is_reversed = any(unicodedata.bidirectional(each) in ("R", "AL") for each in text)
    return f"{text}\N{LEFT-TO-RIGHT MARK}" if is_reversed else text
