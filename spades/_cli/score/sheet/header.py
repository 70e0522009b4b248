"""Finding a sheet's header, and deciding whose each column is."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spades import ParseError
from spades._cli.score.entries import PENALTIES
from spades._cli.score.names import TableNames, folded
from spades._cli.score.sheet.headings import (
    BID,
    NIL,
    ROUND,
    TRICK_WORDS,
    TRICKS,
    joined,
    read_heading,
    words_in,
)
from spades._cli.score.sheet.rows import Row
from spades._cli.terminal.words import seat_called
from spades._values.words import listed, quoted

_MOST_COLUMNS = 100
# Teams that come in an order of their own, wherever their columns stand.
_USUAL_TEAMS = (("We", "They"), ("Us", "Them"), ("Team 1", "Team 2"), ("Team A", "Team B"))
_PLAY = (BID, TRICKS)


class Column(NamedTuple):
    """A column's place in a row, what its heading says, and the seat or team that it is for."""

    at: int
    kind: str
    who: str
    rank: int
    seats: tuple[int, ...] | None


class Header(NamedTuple):
    """One row or two, and the columns that they name."""

    rows: tuple[Row, ...]
    columns: list[Column]

    def fit(self, names: TableNames) -> float:
        """Count its columns of bids and tricks. Complete columns by seat beat any number."""
        named = {(c.kind, c.seats or c.who) for c in self.columns if c.kind in _PLAY and c.who}
        return len(named) if _missing(_by_seat(self.columns), names) else math.inf


class Layout(NamedTuple):
    """The columns that count, the names that the game goes by, and anything that was assumed."""

    columns: list[Column]
    names: TableNames
    assumed: str = ""

    def of(self, *kinds: str) -> list[Column]:
        """Give the columns of these kinds."""
        return [column for column in self.columns if column.kind in kinds]


def headers(top: Sequence[Row], names: TableNames) -> Iterator[Header]:
    """Take each row for the header, and then each two rows."""
    for row in top:
        yield Header((row,), _columns(row.cells, names))
    for upper, lower in pairwise(top):
        cells = joined(upper.cells[:_MOST_COLUMNS], lower.cells[:_MOST_COLUMNS])
        yield Header((upper, lower), _columns(cells, names))


def layout_of(columns: list[Column], names: TableNames) -> Layout:
    """Choose the columns to score from, or say what the header leaves in doubt."""
    for _, kind, who, _, seats in columns:
        if kind in _PLAY and not seats and re.fullmatch(r"(?i)(seat\W*)?[0-4]", who):
            players = names.rules.players
            raise ParseError(
                f"the header has {who.capitalize()} {kind}, but the rules seat {players} players"
            )
    by_seat = _by_seat(columns)
    if not _missing(by_seat, names):  # Complete columns by seat win over all others.
        columns = by_seat + [c for c in columns if c.kind not in (*_PLAY, NIL)]
    layout = _with_teams(columns, names)
    if missing := _missing(layout.columns, layout.names):
        raise ParseError(f"the header has no column for {listed(missing)}")
    return layout._replace(columns=_without_doubles(layout))


def _columns(cells: Sequence[str], names: TableNames) -> list[Column]:
    # A team whose name is known may even be called Books.
    exact = {f"{name} {kind}": (kind, name, 0) for name in names.teams for kind in _PLAY}
    columns = []
    for at, cell in enumerate(cells[:_MOST_COLUMNS]):
        if heading := exact.get(cell) or read_heading(cell):
            kind, who, rank = heading
            # A seat is also found among other marks and words, as in `North won tricks`.
            rest = [word for word in words_in(who) if kind != TRICKS or word not in TRICK_WORDS]
            seat = seat_called(names.rules, " ".join(rest))
            seats = names.seats_of(who) or (None if seat is None else (seat,))
            columns.append(Column(at, kind, who, rank, seats))
    return columns


def _by_seat(columns: list[Column]) -> list[Column]:
    return [c for c in columns if c.kind in _PLAY and c.seats and len(c.seats) == 1]


def _missing(columns: list[Column], names: TableNames) -> list[str]:
    """Name the columns that are lacking: a team needs one of its own, or one for each seat."""
    missing = []
    for kind in _PLAY:
        have = {column.seats for column in columns if column.kind == kind}
        for team in names.rules.teams:
            absent = [(seat,) for seat in team if (seat,) not in have]
            if absent and team not in have:
                missing.append(f"{names.of(team if absent[1:] else absent[0])} {kind}")
    return missing


def _with_teams(columns: list[Column], names: TableNames) -> Layout:
    """Take the names that only the header knows, such as We and They, for the teams."""
    kinds = (*_PLAY, *PENALTIES) if _missing(columns, names) else PENALTIES
    strangers = {folded(c.who): c.who for c in columns if c.kind in kinds and c.who and not c.seats}
    is_seated = any(column.seats for column in columns if column.kind in _PLAY)
    both = [
        key for key in strangers if {*_PLAY} <= {c.kind for c in columns if folded(c.who) == key}
    ]
    if len(both) == len(names.rules.teams) and len(strangers) - len(both) < names.rules.players:
        strangers = {key: strangers[key] for key in both}  # The rest are such as `Tricks left`.
    teams = _teams_among(strangers, names, is_seated) if strangers else []
    if not teams:
        return Layout(columns, names)
    seats = dict(zip(map(folded, teams), names.rules.teams, strict=True))
    columns = [c._replace(seats=c.seats or seats.get(folded(c.who))) for c in columns]
    if is_seated or names.given:
        advice = "give --names in another order if not"
        return Layout(columns, names, f"{teams[0]} is taken to be {names.teams[0]}: {advice}")
    return Layout(columns, TableNames(names.rules, tuple(teams)))


def _teams_among(strangers: dict[str, str], names: TableNames, is_seated: bool) -> list[str]:
    players, teams = names.rules.players, len(names.rules.teams)
    usual = next((pair for pair in _USUAL_TEAMS if set(map(folded, pair)) & {*strangers}), ())
    others = [who for key, who in strangers.items() if key not in map(folded, usual)]
    found = listed(map(quoted, strangers.values()), "and")
    if len(others) == players > teams and not names.given:
        raise ParseError(
            "the sheet does not say who partners whom: give the players clockwise with --names, "
            f"as in --names {','.join(others)}"
        )
    if len(usual) == teams:
        return [strangers.get(folded(name), name) for name in usual]
    if names.given and {*words_in(found)} & {*words_in(" ".join(names.given))} - {"and"}:
        raise ParseError(f"the header has {found}, but the teams are {'; '.join(names.teams)}")
    if is_seated and len(strangers) == teams:
        raise ParseError(
            f"the sheet does not say which seats {found} are: give the teams with --names, "
            f"{names.teams[0]} first"
        )
    if not is_seated and len(strangers) != teams:
        raise ParseError(f"the header has {found}, but the rules have {teams} teams")
    return [] if is_seated else list(strangers.values())


def _without_doubles(layout: Layout) -> list[Column]:
    """Keep the better of `North tricks` and `North made`, and refuse two that are as good."""
    kinds = (ROUND, *_PLAY, *PENALTIES)
    best: dict[object, Column] = {}
    for column in sorted(layout.of(*kinds), key=lambda column: column.rank):
        if column.kind in PENALTIES and not column.seats:
            raise ParseError(
                f"column {column.at + 1} does not say which team's {column.kind} it is"
            )
        if column.seats or column.kind == ROUND:
            first = best.setdefault((column.kind, column.seats), column)
            if first != column and first.rank == column.rank:
                heading = f"{layout.names.of(column.seats)} " if column.seats else ""
                raise ParseError(
                    f"columns {first.at + 1} and {column.at + 1} are both {heading}{column.kind}"
                )
    return [*best.values(), *(column for column in layout.columns if column.kind not in kinds)]
