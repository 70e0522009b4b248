"""Finding a sheet's header, and reading each heading as a name and a word."""

import re
from itertools import zip_longest

from spades import ParseError
from spades._cli.score.entries import ADJUSTMENT, FORFEIT, number_in
from spades._cli.score.sheet.rows import Row

BID, TRICKS = PLAY = ("bid", "tricks")
SCORE, NIL, ROUND, DEALER, NOTES = "score", "nil", "Round", "Dealer", "Notes"
_MOST_TITLE_ROWS = _MOST_COLUMNS = _LONGEST_HEADING = 100

_ALONE = {ROUND: "(round|hand)( no| number)?", DEALER: "dealer", NOTES: "(note|comment|remark)s?"}
_TAKEN = "(tricks?|books?|won|taken|made|got)"
_WITH_A_NAME = {
    BID: "(total |tricks |books )?(bids?|call|contract)",
    TRICKS: f"(total |tricks |books )?{_TAKEN}",
    SCORE: "(running |total |hand |round )?(score|total|points|pts)",
    FORFEIT: "forfeits?( tricks| books)?",
    ADJUSTMENT: "adjustments?( points)?",
    NIL: f"(blind )?nils?( bid| {_TAKEN})?|blind",
}
_WORD = "|".join(f"(?P<{kind}>{words})" for kind, words in _WITH_A_NAME.items())
# A word starts after what is no letter, or as in `WeBid` and `northbid`.
_EDGE = r"((?<![^\W\d])|(?-i:(?=[A-Z][a-z]))|(?<=north|south)|(?<=east|west))"
_NAME_FIRST = re.compile(rf"(?i)(?P<who>.*?){_EDGE}({_WORD})\W*".replace(" ", r"\W+"))
_NAME_LAST = re.compile(rf"(?i)\W*({_WORD})((?![^\W\d])|{_EDGE})(?P<who>.*)".replace(" ", r"\W+"))
_POSSESSIVE = re.compile(r"(?i)['\u2019]s$")


def read_heading(cell: str) -> tuple[str, str]:
    """Give the kind and the name in `We got` or `Bid (N)`. Each is empty if there is none."""
    text = " ".join(re.sub("[_,]", " ", cell[:_LONGEST_HEADING]).split())
    for kind, words in _ALONE.items():
        if re.fullmatch(words, re.sub(r"\W+", " ", text.lower()).strip()):
            return kind, ""
    match = _NAME_FIRST.fullmatch(text) or _NAME_LAST.fullmatch(text)
    if not match:
        return "", ""
    who = re.sub(r"^\((.*)\)$", r"\1", match["who"].strip(" -:'\"").rstrip(" (["))
    return next(kind for kind in _WITH_A_NAME if match[kind]), _POSSESSIVE.sub("", who)


def fullness(row: Row) -> tuple[int, int]:
    """Count a row's headings of bids and tricks, and those of them that have a name."""
    # A cell that holds another delimiter comes of dividing the row by the wrong one.
    cells = [cell for cell in row.cells[:_MOST_COLUMNS] if not re.search("[;\t]", cell)]
    names = [who for kind, who in map(read_heading, cells) if kind in PLAY]
    return len(names), len(names) - names.count("")


def fullest(rows: list[Row]) -> Row:
    """Find the row at the top that is most like a header."""
    return max(rows[: _MOST_TITLE_ROWS + 1], key=fullness, default=Row(0, []))


def rows_of(rows: list[Row]) -> list[Row]:
    """Give the header: the row of words, and any row of names below it or above it."""
    words = fullest(rows)
    at, (count, named) = rows.index(words), fullness(words)
    if 2 * named >= count:
        return [words]
    below = [cell for row in rows[at + 1 : at + 2] for cell in row.cells if cell]
    if len(below) >= count and all(number_in(cell) is None for cell in below):
        return rows[at : at + 2]
    if at == 0:
        raise ParseError("the header must say whose each column is, such as We bid and We tricks")
    return rows[at - 1 : at + 1]


def headings(header: list[Row]) -> list[str]:
    """Give one heading for each column, such as `We Bid` where `We` stands over `Bid`."""
    if len(header) == 1:
        return header[0].cells[:_MOST_COLUMNS]
    joined, group = [], ""
    for above, below in zip_longest(*(row.cells[:_MOST_COLUMNS] for row in header), fillvalue=""):
        group = above or group  # A merged cell has its text in its first column.
        if _is_word(below):
            if not group or read_heading(group)[0] in _ALONE:
                raise ParseError(f"the header's rows do not line up: no name is over {below}")
            joined.append(f"{group} {below}")
        elif _is_word(group) and below and read_heading(below)[0] not in _ALONE:
            joined.append(f"{below} {group}")
        else:
            joined.append(below or above)
    return joined


def _is_word(cell: str) -> bool:
    kind, who = read_heading(cell)
    return kind in _WITH_A_NAME and not who
