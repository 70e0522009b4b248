"""What one heading says: whose column it is, and what the column holds."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from spades._cli.score.entries import ADJUSTMENT, FORFEIT

BID, TRICKS, SCORE, NIL = "bid", "tricks", "score", "nil"
ROUND, DEALER, NOTES = "Round", "Dealer", "Notes"
TRICK_WORDS = ("tricks", "trick", "books", "won", "taken")

_LONGEST = 100
_TABLE_WORDS = {
    ROUND: r"(round|hand)( no| number)?",
    DEALER: r"dealer|dealt by|deal|dlr",
    NOTES: r"(note|comment|remark|memo)s?",
}
_TRICKS = "|".join(TRICK_WORDS)
_MADE = "won|taken|made|got|took"
# Where one player has two columns of a kind, the words that come earlier here win.
_OWN_WORDS = (
    (BID, "bids?"),
    (TRICKS, f"(?:(?:tricks?|books) )?(?:{_TRICKS})"),
    (BID, "(?:(?:tricks|books) )?(?:bid|call(?:s|ed)?)|contract"),
    (TRICKS, f"(?:(?:tricks?|books?) )?(?:{_MADE})|book|actual"),
    (BID, "total bids?"),
    (TRICKS, f"total (?:{_TRICKS}|{_MADE})"),
    (SCORE, "(?:(?:running|total|hand|round|game|cumulative) )?(?:score|total|points|pts)"),
    (FORFEIT, "forfeits?(?: tricks| books)?"),
    (ADJUSTMENT, "adjustments?(?: points)?"),
    (NIL, f"(?:blind )?nils?(?: (?:bid|{_TRICKS}|{_MADE}))?|blind"),
)
_ANY = "|".join(f"({words})" for _, words in _OWN_WORDS).replace(" ", r"[\W_]+")
# A word starts after what is no letter, or as in `WeBid` and `northbid`.
_EDGE = r"(?:(?<![^\W\d_])|(?-i:(?=[A-Z][a-z]))|(?<=north|south)|(?<=east|west))"
_NAME_FIRST = re.compile(rf"{_EDGE}(?:{_ANY})[\W_]*$", re.IGNORECASE)
_NAME_LAST = re.compile(rf"^[\W_]*(?:{_ANY})(?:(?![^\W\d_])|{_EDGE})", re.IGNORECASE)
_POSSESSIVE = re.compile(r"['\u2019](s(?![^\W_])|$)", re.IGNORECASE)


class Heading(NamedTuple):
    """The kind of a column, the name written with it if any, and the rank of its words."""

    kind: str
    who: str = ""
    rank: int = 0


def words_in(text: str) -> list[str]:
    """Give the words and numbers, in lower case."""
    return re.findall(r"north|east|south|west|\d+|[^\W\d_]+", _POSSESSIVE.sub("", text.lower()))


@lru_cache(maxsize=1024)
def read_heading(cell: str) -> Heading | None:
    """Read `We got`, `north_bid`, `Bid (N)` or `Ann's books`. Other columns give `None`."""
    text = " ".join(cell[:_LONGEST].split())
    for kind, words in _TABLE_WORDS.items():
        if re.fullmatch(words, " ".join(words_in(text))):
            return Heading(kind)
    match = _NAME_FIRST.search(text) or _NAME_LAST.search(text)
    if not (match and match.lastindex):
        return None
    who = (text[: match.start()] + text[match.end() :]).strip(" _-:'\"").rstrip(" ([")
    who = re.sub(r"^[(\[](.*)[)\]]$", r"\1", who)
    rank = match.lastindex - 1
    return Heading(_OWN_WORDS[rank][0], _POSSESSIVE.sub("", who), rank)


def joined(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """Make one header of two rows: names over `Bid` and `Tricks`, or the other way up."""
    cells, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above or group  # A merged cell has its text in its first column.
        if _lacks_name(below):
            cells.append(f"{group} {below}")
        elif _lacks_name(group) and below and not (below.isdecimal() or read_heading(below)):
            cells.append(f"{below} {group}")
        else:
            cells.append(below or above)
    return cells


def _lacks_name(cell: str) -> bool:
    heading = read_heading(cell)
    return heading is not None and not heading.who and heading.kind not in _TABLE_WORDS
