"""The CSV that `--save` writes. Rows below the rounds keep the options that it was begun with."""

import csv
import json
import re
from io import StringIO
from typing import Any

from attrs import evolve

from spades import ParseError, Rules, SpadesError, presets
from spades._cli.score.entries import PENALTIES, UNFINISHED, Entry, read_number, written_bids
from spades._cli.score.paper import Paper
from spades._cli.score.setup import Setup, read_start, written_start
from spades._cli.score.sheet.header import BID, DEALER, NOTES, PLAY, ROUND, SCORE, TRICKS
from spades._cli.score.sheet.rows import Row

# An option is one cell, so that it outlasts the moving of columns.
_OPTION = re.compile(r"spades\s--(rules|names|start|round)\s(.+)")
# A spreadsheet would take text that starts so for a formula, but not after an apostrophe.
_FORMULA = re.compile(r"^(?='*[-=+@])")


def as_csv(paper: Paper) -> bytes:
    """Write all that was entered, with the running scores."""
    entries = [*paper.entries, paper.in_play] if paper.in_play != Entry() else paper.entries
    rows = [_row(paper, at, entry) for at, entry in enumerate(entries)]
    needed = [ROUND, *(f"{team} {kind}" for team in paper.names.teams for kind in PLAY)]
    headings = [
        heading
        for heading in _row(paper, len(paper.rounds), Entry())
        if heading in needed or any(row[heading] != "" for row in rows)
    ]
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, headings))
    writer.writerows([_as_text(row[heading]) for heading in headings] for row in rows)
    writer.writerows([f"spades --{name} {value}"] for name, value in _options(paper) if value)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8.


def take_options(given: Setup, rows: list[Row]) -> tuple[Setup, list[Row]]:
    """Take a saved sheet's options out of its rows. One that is given again must be the same."""
    kept, rest = {}, []
    for row in rows:
        for name, text in (match.groups() for match in map(_OPTION.fullmatch, row.cells) if match):
            try:
                kept[name] = _read_option(name, " ".join(text.split()))
            except (ValueError, RecursionError) as error:
                raise ParseError(f"line {row.line}: --{name} cannot be read: {error}") from None
        cells = ["" if _OPTION.fullmatch(cell) else cell for cell in row.cells]
        rest += [row._replace(cells=cells)] if any(cells) else []
    if kept:
        kept.setdefault("start", None)
    for name, value in kept.items():
        if getattr(given, name) not in (None, value):
            raise SpadesError(f"the saved game keeps another --{name}: leave out the option")
    return evolve(given, **kept), rest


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


def _options(paper: Paper) -> list[tuple[str, str]]:
    return [
        ("rules", _written_rules(paper.rules)),
        ("names", ",".join(paper.names.given)),
        ("start", written_start(paper.start or ())),
        ("round", str(paper.first_number) if paper.first_number > 1 else ""),
    ]


def _written_rules(rules: Rules) -> str:
    """Give a preset's name, or else the options that differ from the basic game's, as JSON."""
    basic = Rules().to_dict()
    options = {name: value for name, value in rules.to_dict().items() if value != basic[name]}
    named = (name.lower() for name in presets.names() if presets.get(name) == rules)
    return next(named, json.dumps(options))


def _read_option(name: str, text: str) -> Any:
    if name == "rules":
        return Rules.from_dict(json.loads(text)) if text.startswith("{") else presets.get(text)
    if name == "round":
        return read_number(text, "the round")
    return read_start(text) if name == "start" else tuple(text.split(","))


def _as_text(cell: str | int) -> str | int:
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell
