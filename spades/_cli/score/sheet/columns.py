"""Deciding which seat or team each column is for."""

import re
from typing import NamedTuple

from spades import ParseError
from spades._cli.display import seat_called
from spades._cli.score.entries import PENALTIES, Seats
from spades._cli.score.names import TableNames, folded
from spades._cli.score.sheet.header import BID, NIL, PLAY, ROUND, TRICKS, read_heading
from spades._core.words import listed, quoted

# Teams that come in an order of their own, wherever their columns stand.
_USUAL_TEAMS = (("We", "They"), ("Us", "Them"), ("Team 1", "Team 2"))
_WORD = re.compile(r"north|east|south|west|\d+|[^\W\d_]+")
_PLAIN_WORDS = {BID: ("bid", "bids"), TRICKS: ("tricks", "trick", "books", "won", "taken")}


class Column(NamedTuple):
    """A column's place in a row, what its heading says, and any seats that it is for."""

    at: int
    kind: str
    who: str
    seats: Seats
    #: Whether the heading is a seat and plain words, as `North tricks` is and `North made` is not.
    is_plain: bool


class Layout(NamedTuple):
    """The columns that count, the names that the game goes by, and anything that was assumed."""

    columns: list[Column]
    names: TableNames
    warning: str = ""

    def of(self, *kinds: str) -> list[Column]:
        """Give the columns of these kinds."""
        return [column for column in self.columns if column.kind in kinds]


def layout_of(headings: list[str], names: TableNames) -> Layout:
    """Choose the columns to score from, or say what the header leaves in doubt."""
    columns = [_column(at, heading, names) for at, heading in enumerate(headings)]
    for _, kind, who, seats, _ in columns:
        if kind in PLAY and not seats and re.fullmatch(r"(?i)(seat )?[0-4]", who):
            who, players = who.capitalize(), names.rules.players
            raise ParseError(f"the header has {who} {kind}, but the rules seat {players} players")
    by_seat = [column for column in columns if column.kind in PLAY and len(column.seats) == 1]
    for chosen in ([column for column in by_seat if column.is_plain], by_seat):
        if not _missing(chosen, names):  # Complete columns by seat win over all others.
            columns = chosen + [column for column in columns if column.kind not in (*PLAY, NIL)]
            break
    layout = _with_teams(columns, names)
    if missing := _missing(layout.columns, layout.names):
        raise ParseError(f"the header has no column for {listed(missing)}")
    _check_each_is_clear(layout)
    return layout


def _column(at: int, heading: str, names: TableNames) -> Column:
    # A team whose name is known may even be called Books.
    known = {f"{team} {each}": (each, team) for team in names.teams for each in PLAY}
    kind, who = known.get(heading) or read_heading(heading)
    words = _WORD.findall(re.sub(r"['\u2019]s\b", "", heading.lower()))
    rest = [word for word in words if word not in _PLAIN_WORDS.get(kind, ())]
    plain = seat_called(names.rules, " ".join(rest))
    seat = seat_called(names.rules, who) if plain is None else plain
    seats = names.seats_of(who) or (() if seat is None else (seat,))
    return Column(at, kind, who, seats, plain is not None)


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


def _with_teams(columns: list[Column], names: TableNames) -> Layout:
    """Take the names that only the header knows, such as We and They, for the teams."""
    kinds = (*PLAY, *PENALTIES) if _missing(columns, names) else PENALTIES
    strangers = {folded(c.who): c.who for c in columns if c.kind in kinds and c.who and not c.seats}
    if not strangers:
        return Layout(columns, names)
    is_seated = bool(names.given) or any(c.seats for c in columns if c.kind in PLAY)
    teams = _teams_among(strangers, names, is_seated)
    seats = dict(zip(map(folded, teams), names.rules.teams, strict=True))
    columns = [c._replace(seats=c.seats or seats.get(folded(c.who), ())) for c in columns]
    if not is_seated:
        return Layout(columns, TableNames(names.rules, tuple(teams)))
    advice = "give --names in another order if not"
    return Layout(columns, names, f"{teams[0]} is taken to be {names.teams[0]}: {advice}")


def _teams_among(strangers: dict[str, str], names: TableNames, is_seated: bool) -> list[str]:
    players, teams = names.rules.players, len(names.rules.teams)
    usual = next((pair for pair in _USUAL_TEAMS if strangers.keys() & map(folded, pair)), ())
    others = [who for key, who in strangers.items() if key not in map(folded, usual)]
    found = listed(map(quoted, strangers.values()), "and")
    if len(others) == players > teams and not names.given:
        raise ParseError(
            "the sheet does not say who partners whom: give the players clockwise with --names, "
            f"as in --names {','.join(others)}"
        )
    if len(usual) == teams:
        return [strangers.get(folded(name), name) for name in usual]
    if is_seated:
        raise ParseError(
            f"the sheet does not say which seats {found} are. The teams are "
            f"{'; '.join(names.teams)}: give --names as the sheet has them, in that order"
        )
    if len(strangers) != teams:
        raise ParseError(f"the header has {found}, but the rules have {teams} teams")
    return [*strangers.values()]


def _check_each_is_clear(layout: Layout) -> None:
    """Refuse a penalty that is nobody's, and two columns for one thing."""
    places: dict[str, int] = {}
    for at, kind, _, seats, _ in layout.of(*PLAY, *PENALTIES, ROUND):
        if kind in PENALTIES and not seats:
            raise ParseError(f"column {at + 1} does not say which team's {kind} it is")
        heading = f"{layout.names.of(seats)} {kind}" if seats else kind
        if heading not in PLAY and (first := places.setdefault(heading, at)) != at:
            raise ParseError(f"columns {first + 1} and {at + 1} are both {heading}")
