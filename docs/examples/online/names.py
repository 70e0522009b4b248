"""Players' names. Each must be one that the others can see, and can tell from the rest."""

import re
import unicodedata

MAX_NAME = 20

# These show nothing alone, but Persian names, flags and many emoji need some of them.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0020-\U000e01ef]"
)
# `isprintable` is false for emoji that are newer than Python's Unicode tables.
_EMOJI = re.compile("[\U0001f000-\U0001faff]")
# Copied text often has these around it: direction marks, zero-width spaces and soft hyphens.
_PASTED_MARKS = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")

# The library numbers the seats of a smaller table, and "Seat 1" is no name for an opponent.
BOT_NAMES = {
    2: ("North", "South"),
    3: ("North", "East", "West"),
    4: ("North", "East", "South", "West"),
}


def cleaned(name: str) -> str:
    """Remove extra spaces, and the invisible marks that come with pasted text."""
    return " ".join(_PASTED_MARKS.sub("", name).split())


def is_valid_name(name: str) -> bool:
    """Whether a name is short, shows something, and has no control character."""
    shown = _EMOJI.sub("*", normalized(name))
    is_visible = any(unicodedata.category(character)[0] in "LNPS" for character in shown)
    return is_visible and shown.isprintable() and len(name) <= MAX_NAME


def normalized(name: str) -> str:
    """Return the same text for names that differ only in case, Unicode form or invisible marks."""
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", name)).casefold().split())
