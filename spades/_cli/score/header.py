"""A score sheet's header: where it is, what each column holds, and whose it is.

A heading is a name and a topic, in either order: `We bid`, or `Tricks (Ann)`. Only the topic says
what the column holds, so a player may be called Nils.
"""

import re
import string
from itertools import combinations, product
from typing import NamedTuple

from spades import ParseError
from spades._cli.score.paper import PENALTIES, Seats, TableNames, folded, number_in, words_in
from spades._cli.score.spreadsheet import MOST_COLUMNS, Row
from spades._core.words import listed, quoted

# The kinds of column. `BOTH` holds a bid and its tricks, as `7/8`.
BID, TRICKS = PLAY = ("bid", "tricks")
ROUND, DEALER, GAME = SHARED = ("Round", "Dealer", "Game")
BOTH, SCORE, BAGS, NOTES, TEAM, OTHER = "both", "score", "bags", "Notes", "Team", ""
#: Words for what changes a score. A cell under one of them is never passed over.
SCORING = re.compile(r"\b((nill?s?|bn|blinds?)\b|pen$|penalt|ren[ei]g|revok|bonus|adj|forf|deduc)")

_BID = "(total|tricks|books)?(bids?|call|contract)"
_TRICKS = "(total|tricks|books)?(tricks?|books?|won|taken|made|got)"
#: The topics of each kind, without their spaces and punctuation.
_TOPICS = {
    BID: _BID,
    TRICKS: _TRICKS,
    BOTH: f"{_BID}(and)?{_TRICKS}",
    SCORE: "(running|total|hand|round)?(score|total|points|pts)",
    BAGS: "bags",
    "forfeit": "forfeits?(tricks|books)?",
    "adjustment": "adj(ust(ments?)?)?(points|pts)?",
    ROUND: "(round|hand)(no|number)?",
    DEALER: "dealer",
    GAME: "(game|match)(no|number|id)?",
    NOTES: "(note|comment|remark)s?",
    TEAM: "(team|side|player|seat)(name)?|name",
}
_KIND = re.compile("|".join(f"(?P<{kind}>{topics})" for kind, topics in _TOPICS.items()))
_NO_PUNCTUATION = str.maketrans("", "", string.punctuation + string.whitespace)
# A word starts after a space or a mark, and inside `WeBid`, `northbid`, `team1bid` and `bid1`.
_WORD_START = r"(?<=[\W_\d])|(?=[(\d]|[A-Z][a-z])|(?i:(?<=north|south)|(?<=east|west))"
_CUT = re.compile(rf"^|$|({_WORD_START})(?![^(]*\))")  # What is in parentheses stays whole.
#: These teams come in this order, wherever their columns stand.
_USUAL_TEAMS = {"we": 0, "they": 1, "us": 0, "them": 1, "team1": 0, "team2": 1}
_MOST_TITLE_ROWS, _LONGEST_HEADING = 100, 120


class Column(NamedTuple):
    """A column's place, its heading in quotation marks, its kind, whose it is, and its topic."""

    at: int
    heading: str
    kind: str
    seats: Seats
    topic: str
    #: Whether only convention says which team it is, as with `We` beside `North`.
    is_assumed: bool = False


def header_fit(rows: list[Row]) -> int:
    """Count the headings of bids and tricks in the top row that has the most."""
    return max((len(_bidders(r.cells)) for r in rows[:_MOST_TITLE_ROWS] if r.width > 1), default=0)


def find_table(rows: list[Row]) -> tuple[list[Row], dict[int, str], list[Row]]:
    """Give the header's rows, one heading for each column, and the rows below."""
    at = rows.index(max(rows[:_MOST_TITLE_ROWS], key=lambda row: header_fit([row])))
    headings, names, body = rows[at].cells, _bidders(rows[at].cells), rows[at + 1 :]
    if not any(names) and TEAM in map(_kind_of, headings.values()):
        return [rows[at]], *_side_by_side(headings, body)
    if 2 * names.count("") > len(names):  # The names are in a row of their own.
        below = body[0].cells.values() if body else ()
        if len(below) >= len(names) and all(number_in(text) is None for text in below):
            return rows[at : at + 2], _stacked(rows[at], body[0]), body[1:]
        if at > 0:
            return rows[at - 1 : at + 1], _stacked(rows[at - 1], rows[at]), body
    return [rows[at]], headings, body


def _stacked(upper: Row, lower: Row) -> dict[int, str]:
    """Join two rows of headings, to give `We Bid` where `We` stands over `Bid`."""
    headings, group = upper.cells | lower.cells, ""
    for at in sorted(headings):
        group = upper.cells.get(at, group)  # A merged cell has its text in its first column.
        if at in lower.cells and (kind := _kind_of(headings[at])) not in (*SHARED, NOTES):
            if kind and (not group or _kind_of(group) in SHARED):
                raise ParseError(f"the header does not line up: no name is over {headings[at]}")
            headings[at] = f"{group} {headings[at]}"
    return headings


def _side_by_side(headings: dict[int, str], rows: list[Row]) -> tuple[dict[int, str], list[Row]]:
    """Turn a row for each team into a row for each round, by shifting each team's cells along."""
    place = next(at for at in headings if _kind_of(headings[at]) == TEAM)
    shared = {at for at in headings if _kind_of(headings[at]) in SHARED}
    shifts, wide, joined, last = dict[str, int](), dict(headings), list[Row](), dict[int, str]()
    for name in [row.cells[place] for row in rows if place in row.cells and len(row.cells) > 1][:4]:
        shift = shifts.setdefault(folded(name), len(shifts) * MOST_COLUMNS)
        wide |= {at + shift: f"{name} {headings[at]}" for at in headings.keys() - shared}
    for row in rows:
        key = folded(row.cells.get(place, ""))
        cells = {at if at in shared else at + shifts.get(key, 0): t for at, t in row.cells.items()}
        fits = all(at in shared and last[at] == cells[at] for at in last.keys() & cells)
        if key in shifts and last and fits:
            last |= cells
        else:
            joined.append(row._replace(cells=cells))
            last = cells if key in shifts else {}
    return wide, joined


def read_columns(headings: dict[int, str], names: TableNames) -> tuple[list[Column], TableNames]:
    """Give the columns, and the names that the game goes by."""
    found = {folded(name): name for name in _bidders(headings) if name}
    if not (names.given or any(key.isdecimal() or names.seats_of(key) for key in found)):
        usual = sorted((key for key in found if key in _USUAL_TEAMS), key=_USUAL_TEAMS.__getitem__)
        # `Blind Squirrels bid` names a team if one is lacking. If not, it is like `Jets nil bid`.
        plain = [key for key, name in found.items() if not SCORING.search(name.lower())]
        teams = next((keys for keys in (usual, found, plain) if len(keys) == len(names.teams)), ())
        names = TableNames(names.rules, tuple(found[key] for key in teams))
    columns = _with_play_chosen([_column(at, text, names) for at, text in headings.items()], names)
    if missing := _missing(columns, names):
        others = [quoted(name) for name in found.values() if not names.seats_of(name)]
        if len(others) >= names.rules.players > len(names.teams):
            advice = 'give the teams, as --names "PLAYER & PARTNER,PLAYER & PARTNER"'
            raise ParseError(f"the sheet does not say who partners whom: {advice}")
        advice = f": by --names and --rules nobody is called {listed(others)}" if others else ""
        raise ParseError(f"the header has no column for {listed(missing)}{advice}")
    for one, other in combinations([c for c in columns if c.kind in (*PLAY, *PENALTIES, ROUND)], 2):
        if (one.kind, one.seats) == (other.kind, other.seats):
            both = f"{names.of(one.seats)} {one.kind}" if one.seats else one.kind
            raise ParseError(f"columns {one.at + 1} and {other.at + 1} are both {both}")
    return columns, names


def _kind_of(topic: str) -> str:
    match = _KIND.fullmatch(topic.lower().translate(_NO_PUNCTUATION))
    return (match and match.lastgroup) or OTHER


def _readings(heading: str) -> list[tuple[str, str]]:
    """Give each way to cut a heading into a name and a topic, with the shortest names first."""
    text = " ".join(heading.split())[:_LONGEST_HEADING]
    halves = [(text[: cut.start()], text[cut.start() :]) for cut in _CUT.finditer(text)]
    return halves + [(name, topic) for topic, name in reversed(halves)]


def _bidders(headings: dict[int, str]) -> list[str]:
    """Give the name in each heading of bids and in each of tricks. It need not be known yet."""
    names = []
    for heading in headings.values():
        for name, topic in _readings(heading):
            if (kind := _kind_of(topic)) in (*PLAY, BOTH):
                bare = re.sub(r"['\u2019][sS]$", "", name.strip(" _,-\u2013:'\"[]"))
                names += [re.sub(r"^\((.*)\)$", r"\1", bare)] * (2 if kind == BOTH else 1)
                break
    return names


def _column(at: int, heading: str, names: TableNames) -> Column:
    """Take a known name out of a heading, and read the topic that is left."""
    teams, found = names.rules.teams, [Column(at, heading, _kind_of(heading), (), heading)]
    numbers = {str(seat): (seat,) for seat in range(names.rules.players)}
    usual = {name: teams[team] for name, team in _USUAL_TEAMS.items() if len(teams) == 2}
    for name, topic in _readings(heading):
        known = names.seats_of(name) or numbers.get(folded(name))
        if seats := known or usual.get(folded(name)):
            found.append(Column(at, heading, _kind_of(topic), seats, topic, is_assumed=not known))
    # Prefer a known topic, then a name, then a name that comes first, then the longest name.
    found.sort(key=lambda c: (not c.kind, not c.seats, not heading.endswith(c.topic), len(c.topic)))
    best = found[0]
    # A penalty must be somebody's, and a round's number nobody's.
    kind = OTHER if best.kind in (SHARED if best.seats else PENALTIES) else best.kind
    words = words_in(re.sub("(?<=[a-z])(?=[A-Z])", " ", best.topic[:_LONGEST_HEADING]))
    shown = quoted(" ".join(heading.split())) if heading else f"column {at % MOST_COLUMNS + 1}"
    return best._replace(heading=shown, kind=kind, topic=" ".join(words))


def _with_play_chosen(columns: list[Column], names: TableNames) -> list[Column]:
    """Choose the columns of bids and tricks to score from. Those by seat win if they suffice."""
    play = [c for c in columns if c.seats and c.kind in PLAY]
    both = [c for c in columns if c.seats and c.kind == BOTH]
    halves = [c._replace(kind=kind, topic=BOTH) for c in both for kind in PLAY]
    by_seat = [c for c in play if len(c.seats) == 1]
    # Beside `North tricks`, a column such as `North made` may well say yes or no.
    plain = [c for c in by_seat if not re.search("made|got|call|contract|total", c.topic)]
    chosen = next((cs for cs in (plain, by_seat, play) if not _missing(cs, names)), play + halves)
    taken = {column.at for column in chosen}
    rest = [c._replace(kind=OTHER) if c.kind in (*PLAY, BOTH) else c for c in columns]
    return sorted(chosen + [column for column in rest if column.at not in taken])


def _missing(columns: list[Column], names: TableNames) -> list[str]:
    """Name the columns that are lacking: a team needs one of its own, or one for each seat."""
    have, missing = {(column.kind, column.seats) for column in columns}, []
    for kind, team in product(PLAY, names.rules.teams):
        absent = tuple(seat for seat in team if (kind, (seat,)) not in have)
        if absent and (kind, team) not in have:
            missing.append(f"{names.of(absent)} {kind}")
    return missing
