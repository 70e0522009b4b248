"""Players' names. Each must be one that the others can see, and can tell from the rest."""

import re
import unicodedata

MAX_NAME = 20

# These show nothing alone, but Persian names, flags and many emoji need some of them.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0020-\U000e01ef]"
)
# Python takes an emoji that is newer than itself for unprintable.
_EMOJI = re.compile("[\U0001f000-\U0001faff]")


def is_legible(name: str) -> bool:
    """Whether a name is short, shows something, and has no control character."""
    shown = _EMOJI.sub("*", appearance(name))
    has_body = any(unicodedata.category(character)[0] in "LNPS" for character in shown)
    return has_body and shown.isprintable() and len(name) <= MAX_NAME


def appearance(name: str) -> str:
    """Give the same text for names that differ only in case, in encoding or in what is unseen."""
    return " ".join(unicodedata.normalize("NFKC", _BLANK.sub("", name)).casefold().split())
