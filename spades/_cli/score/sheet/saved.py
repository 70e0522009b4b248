"""The CSV that `--save` writes. Rows below the rounds keep the options that it was begun with."""

import csv
import json
import re
from collections.abc import Iterable
from io import StringIO
from itertools import takewhile
from typing import Any

from attrs import evolve

from spades import ParseError, Rules, SpadesError, presets
from spades._cli.score.entries import PENALTIES, UNFINISHED, Entry, read_number, written_bids
from spades._cli.score.paper import Paper
from spades._cli.score.setup import Setup, read_start, written_start
from spades._cli.score.sheet.headings import BID, DEALER, NOTES, ROUND, SCORE, TRICKS
from spades._cli.score.sheet.rows import Grid, Row

_SETTING = re.compile(r"spades\s--(rules|names|start|round)")
# A spreadsheet would take text that starts so for a formula, but not after an apostrophe.
_FORMULA = re.compile(r"^(?='*[-=+@])")
_GUARD = re.compile(r"^'(?='*[-=+@])")


def as_csv(paper: Paper) -> bytes:
    """Write all that was entered, with the running scores."""
    entries = [*paper.entries, paper.in_play] if paper.in_play != Entry() else paper.entries
    rows = [_row(paper, at, entry) for at, entry in enumerate(entries)]
    needed = [ROUND, *(f"{team} {kind}" for team in paper.names.teams for kind in (BID, TRICKS))]
    columns = [
        heading
        for heading in _row(paper, len(paper.rounds), Entry())
        if heading in needed or any(row[heading] != "" for row in rows)
    ]
    table: list[Iterable[str | int]] = [
        columns,
        *([row[heading] for heading in columns] for row in rows),
    ]
    settings = [[f"spades --{name}", *values] for name, values in _settings(paper) if values]
    text = StringIO()
    csv.writer(text).writerows([*map(_as_text, table), *map(_as_text, settings)])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8.


def is_setting(row: Row) -> bool:
    """Does this row keep an option?"""
    return bool(_SETTING.fullmatch(row.cells[0]))


def with_settings(setup: Setup, grids: Iterable[Grid]) -> Setup:
    """Add the options that a saved sheet keeps. One that is given again must be the same."""
    for row in filter(is_setting, (row for grid in grids for row in grid.rows)):
        name = row.cells[0].partition("--")[2]
        values = [_GUARD.sub("", cell) for cell in takewhile(bool, row.cells[1:])]
        try:
            kept = _read_setting(name, values)
        except (ValueError, RecursionError) as error:
            raise ParseError(f"line {row.line}: --{name} cannot be read: {error}") from None
        if getattr(setup, name) not in (None, kept):
            raise SpadesError(f"line {row.line} keeps another --{name}: leave out the option")
        setup = evolve(setup, **{name: kept})
    return setup


def _row(paper: Paper, at: int, entry: Entry) -> dict[str, str | int]:
    names, is_scored = paper.names, at < len(paper.rounds)
    row: dict[str, str | int] = {ROUND: paper.first_number + at}
    row[DEALER] = "" if entry.dealer is None else names.seats[entry.dealer]
    for team, name in enumerate(names.teams):
        tricks = "+".join(map(str, entry.tricks[team])) if entry.tricks else ""
        row[f"{name} {BID}"] = written_bids(paper.rules, entry.bids[team]) if entry.bids else ""
        row[f"{name} {TRICKS}"] = tricks + UNFINISHED if tricks and not is_scored else tricks
        row |= {f"{name} {kind}": entry.penalties.get((kind, team), "") for kind in PENALTIES}
        row[f"{name} {SCORE}"] = paper.rounds[at].scores[team].points if is_scored else ""
        row[f"{name} bags"] = paper.rounds[at].scores[team].bags if is_scored else ""
    return row | {NOTES: entry.note}


def _settings(paper: Paper) -> list[tuple[str, list[str]]]:
    return [
        ("rules", [] if paper.rules == Rules() else [_written_rules(paper.rules)]),
        ("names", [*paper.names.given]),
        ("start", [written_start(paper.start)] if paper.start else []),
        ("round", [str(paper.first_number)] if paper.first_number > 1 else []),
    ]


def _written_rules(rules: Rules) -> str:
    """Give a preset's name, or else the options that differ from the basic game's, as JSON."""
    basic = Rules().to_dict()
    options = {name: value for name, value in rules.to_dict().items() if value != basic[name]}
    named = (name.lower() for name in presets.names() if presets.get(name) == rules)
    return next(named, json.dumps(options))


def _read_setting(name: str, values: list[str]) -> Any:
    text = "".join(values[:1])
    if name == "rules":
        return Rules.from_dict(json.loads(text)) if text.startswith("{") else presets.get(text)
    if name == "round":
        return read_number(text, "the round")
    return read_start(text) if name == "start" else tuple(values)


def _as_text(cells: Iterable[str | int]) -> list[str | int]:
    return [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in cells]
