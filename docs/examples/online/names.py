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


def is_valid_name(name: str) -> bool:
    """Whether a name is short, shows something, and has no control character."""
    shown = _EMOJI.sub("*", normalized(name))
    is_visible = any(unicodedata.category(character)[0] in "LNPS" for character in shown)
    return is_visible and shown.isprintable() and len(name) <= MAX_NAME


def normalized(name: str) -> str:
    """Return the same text for names that differ only in case, Unicode form or invisible marks."""
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", name)).casefold().split())
