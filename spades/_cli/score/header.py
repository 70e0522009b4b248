"""A score sheet's header: finding it, and deciding what each column holds and whose it is."""

import re
from itertools import combinations
from typing import NamedTuple

from spades import ParseError
from spades._cli.score.paper import PENALTIES, Seats, TableNames, folded, number_in, words_in
from spades._cli.score.spreadsheet import DELIMITERS, ERROR, Row
from spades._core.words import listed, quoted

BID, TRICKS = PLAY = ("bid", "tricks")
BOTH, SCORE, BAGS, OTHER = "bid/tricks", "score", "bags", ""
ROUND, DEALER, NOTES, GAME, TEAM = SHARED = ("Round", "Dealer", "Notes", "Game", "Team")
#: Words for what changes a score. A cell under one of them is never passed over.
SCORING = re.compile(r"\b((nill?s?|bn|blinds?|pen|adj)\b|penalt|ren[ei]g|revok|bonus|adjust|forf)")

_BID = "((total|tricks|books) )?(bids?|call|contract)"
_TRICKS = "((total|tricks|books) )?(tricks?|books?|won|taken|made|got)"
_KINDS = {
    BID: _BID,
    TRICKS: _TRICKS,
    BOTH: f"{_BID} (and )?{_TRICKS}",
    SCORE: "((running|total|hand|round) )?(score|total|points|pts)",
    BAGS: "bags",
    "forfeit": "forfeits?( tricks| books)?",
    "adjustment": "adj(ust(ments?)?)?( points| pts)?",
    ROUND: "(round|hand)( no| number)?",
    DEALER: "dealer",
    NOTES: "(note|comment|remark)s?",
    GAME: "(game|match)( no| number| id)?",
    TEAM: "(team|side|player|seat)( name)?|name",
}
# A word also starts inside `WeBid`, `northbid` and `team1bid`.
_INSIDE = r"(?-i:(?=[A-Z][a-z]))|((?<=north|south)|(?<=east|west)|(?<=\d))(?=[a-z])|(?<=\D)(?=\d)"
_PLAY = rf"(?P<both>{_BID}[\s/&-]+(and )?{_TRICKS})|{_BID}|{_TRICKS}".replace(" ", r"\W+")
_NAME_FIRST = re.compile(rf"(?i)(?P<name>.*?)(\b|{_INSIDE})({_PLAY})\W*")
_NAME_LAST = re.compile(rf"(?i)\W*({_PLAY})(\b|{_INSIDE})(?P<name>.*)")
# These teams come in this order, wherever their columns stand.
_USUAL_TEAMS = (("we", "they"), ("us", "them"), ("team1", "team2"))
_MOST_TITLE_ROWS, _LONGEST_HEADING, _MOST_WORDS = 100, 100, 12


class Column(NamedTuple):
    """A column's place, what it holds, whose it is, and its heading's words without the name."""

    at: int
    kind: str
    seats: Seats
    topic: str


def header_fit(rows: list[Row]) -> tuple[int, int]:
    """Count the headings of bids and tricks in the best top row, and those that have a name."""
    found = (_play_names([*row.cells.values()]) for row in rows[: _MOST_TITLE_ROWS + 1])
    return max(((len(names), len(names) - names.count("")) for names in found), default=(0, 0))


def header_rows(rows: list[Row]) -> list[Row]:
    """Find the row that says bid and tricks, and any row of names below or above it."""
    count, named = best = header_fit(rows)
    at = next(at for at, row in enumerate(rows) if header_fit([row]) == best)
    if 2 * named >= count or (not named and TEAM in map(kind_of, rows[at].cells.values())):
        return [rows[at]]
    below = [text for row in rows[at + 1 : at + 2] for text in row.cells.values()]
    if len(below) >= count and all(number_in(text) is None for text in below):
        return rows[at : at + 2]
    return rows[max(at - 1, 0) : at + 1]


def headings_of(header: list[Row], width: int) -> list[str]:
    """Give one heading for each column, such as `We Bid` where `We` stands over `Bid`."""
    headings, group = [], ""
    for at in range(width):
        above, below = header[0].cells.get(at, ""), header[-1].cells.get(at, "")
        group = above or group  # A merged cell has its text in its first column.
        if ERROR.fullmatch(above) or ERROR.fullmatch(below):
            raise ParseError(f"column {at + 1} has an error or a formula for its heading")
        if len(header) == 1 or not below or kind_of(below) in SHARED:
            headings.append(below or above)
        elif kind_of(below) and (not group or kind_of(group) in (ROUND, DEALER, NOTES)):
            raise ParseError(f"the header's rows do not line up: no name is over {below}")
        else:
            headings.append(f"{group} {below}")
    return [" ".join(heading.split()) for heading in headings]


def topic_of(text: str) -> str:
    """Give the words of a heading or a label in lower case, with single spaces between."""
    short = re.sub(r"(?i)\by(es)? ?/ ?no?\b", "", text[:_LONGEST_HEADING])
    return " ".join(words_in(re.sub(f"(?i){_INSIDE}", " ", short)))


def kind_of(text: str) -> str:
    """Say what a heading with no name in it stands for."""
    topic = topic_of(text)
    return next((kind for kind, words in _KINDS.items() if re.fullmatch(words, topic)), OTHER)


def read_columns(
    headings: list[str], names: TableNames
) -> tuple[list[Column], TableNames, list[str]]:
    """Give the columns, the names that the game goes by, and a warning of anything assumed."""
    unknown = [heading for heading in headings if heading.rpartition(" ")[0] not in names.teams]
    rules, found = names.rules, {folded(name): name for name in _play_names(unknown) if name}
    numbers = {key: int(key[-1]) for key in found if re.fullmatch("(seat)?[0-4]", key)}
    aliases: dict[str, Seats] = {key: (n,) for key, n in numbers.items() if n < rules.players}
    strangers = {k: name for k, name in found.items() if not (k in aliases or names.seats_of(k))}
    if not (names.given or any(c.kind in PLAY for c in _columns(headings, names, aliases))):
        names = TableNames(rules, _teams_among(strangers, len(rules.teams)))
    certain = _columns(headings, names, aliases)
    for pair in _USUAL_TEAMS * (len(rules.teams) == 2):
        aliases |= zip(pair, rules.teams, strict=True)
    columns = _columns(headings, names, aliases)
    others = [name for k, name in strangers.items() if not (k in aliases or names.seats_of(k))]
    if (missing := _missing(columns, names)) and len(others) >= rules.players > len(rules.teams):
        example = '--names "PLAYER & PARTNER,PLAYER & PARTNER"'
        raise ParseError(f"the sheet does not say who partners whom: give the teams, as {example}")
    if others and (missing or strangers.keys() & numbers):
        who, teams = listed(map(quoted, others), "and"), "; ".join(names.teams)
        raise ParseError(f"the header has {who}, but by --names and --rules the teams are {teams}")
    if missing:
        raise ParseError(f"the header has no column for {listed(missing)}")
    for one, other in combinations([c for c in columns if c.kind in (*PLAY, *PENALTIES, ROUND)], 2):
        if (one.kind, one.seats) == (other.kind, other.seats):
            both = f"{names.of(one.seats)} {one.kind}" if one.seats else one.kind
            raise ParseError(f"columns {one.at + 1} and {other.at + 1} are both {both}")
    assumed = [
        f"{quoted(headings[at])} is taken to be for {names.of(seats)}: reorder --names if not"
        for at, kind, seats, _ in sorted({*columns} - {*certain})
        if kind in (*PLAY, *PENALTIES)
    ]
    return columns, names, assumed[:1]


def _play_names(headings: list[str]) -> list[str]:
    """Give the name in each heading such as `We got` or `Bid (N)`; twice for `We bid/got`."""
    names = []
    for heading in headings:
        text = " ".join(re.sub("[_,]", " ", heading[-_LONGEST_HEADING:]).split())
        if match := _NAME_FIRST.fullmatch(text) or _NAME_LAST.fullmatch(text):
            name = re.sub(r"^\((.*)\)$", r"\1", match["name"].strip(" -:'\"").rstrip(" (["))
            is_both = match["both"] and not re.search(f"[{DELIMITERS}]", heading)
            names += [re.sub(r"(?i)['\u2019]s$", "", name)] * (2 if is_both else 1)
    return names


def _teams_among(strangers: dict[str, str], count: int) -> tuple[str, ...]:
    """Choose the teams from the names in the header, or give none if that is in doubt."""
    usual = [pair for pair in _USUAL_TEAMS if strangers.keys() >= {*pair}]
    plain = [key for key, name in strangers.items() if not SCORING.search(topic_of(name))]
    # `Blind Squirrels bid` names a team if one is lacking, but `Jets nil bid` never does.
    whole = [k for k in strangers if k in plain or sum(other in k for other in strangers) == 1]
    choices = (keys for keys in (*usual, plain, whole, strangers) if len(keys) == count)
    return tuple(strangers[key] for key in next(choices, ()))


def _columns(headings: list[str], names: TableNames, aliases: dict[str, Seats]) -> list[Column]:
    """Read the headings. Bids and tricks that no round is read from are of the kind `OTHER`."""
    columns = [_column(at, heading, names, aliases) for at, heading in enumerate(headings)]
    play = [column for column in columns if column.kind in PLAY and column.seats]
    bidders = {(), *(column.seats for column in play if column.kind == BID)}
    both = [column for column in columns if column.kind == BOTH and column.seats not in bidders]
    play += [column._replace(kind=kind, topic=BOTH) for column in both for kind in PLAY]
    by_seat = [column for column in play if len(column.seats) == 1]
    # Beside `North tricks`, a column such as `North made` may well say yes or no.
    plain = [each for each in by_seat if not re.search("made|got|call|contract|total", each.topic)]
    play = next((each for each in (plain, by_seat) if not _missing(each, names)), play)
    taken = {column.at for column in play}
    rest = (c._replace(kind=OTHER) if c.kind in (*PLAY, BOTH) else c for c in columns)
    return sorted(play + [column for column in rest if column.at not in taken])


def _column(at: int, heading: str, names: TableNames, aliases: dict[str, Seats]) -> Column:
    """Take the longest name out of a heading. Only the other words say what the column holds."""
    name, _, last = heading.rpartition(" ")
    if name in names.teams and last in _KINDS:  # As in a saved sheet, however odd the name is.
        return Column(at, last, names.rules.teams[names.teams.index(name)], last)
    words, readings = topic_of(heading).split(maxsplit=_MOST_WORDS), []
    for start, end in sorted(combinations(range(len(words) + 1), 2), key=lambda s: s[0] - s[1]):
        name, topic = "".join(words[start:end]), " ".join(words[:start] + words[end:])
        if seats := names.seats_of(name) or aliases.get(name):
            kind = kind_of(topic)
            readings.append(Column(at, OTHER if kind in SHARED else kind, seats, topic))
    kind = kind_of(heading)
    readings.append(Column(at, OTHER if kind in PENALTIES else kind, (), " ".join(words)))
    return next((column for column in readings if column.kind), readings[0])


def _missing(columns: list[Column], names: TableNames) -> list[str]:
    """Name the columns that are lacking: a team needs one of its own, or one for each seat."""
    missing = []
    for kind in PLAY:
        have = {column.seats for column in columns if column.kind == kind}
        for team in names.rules.teams:
            absent = [(seat,) for seat in team if (seat,) not in have]
            if absent and team not in have:
                missing.append(f"{names.of(team if absent[1:] else absent[0])} {kind}")
    return missing
