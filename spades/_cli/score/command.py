"""`spades score`: keeping score for a game with real cards."""

import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import click
from attrs import asdict

from spades import Round, RoundScored, Rules, Score, SpadesError, records, scoresheet
from spades._cli import options
from spades._cli.display import verdict
from spades._cli.saving import Autosave, write_numbered_file
from spades._cli.score.dialogue import Scorer
from spades._cli.score.names import TableNames
from spades._cli.score.paper import Paper
from spades._cli.score.setup import Setup, read_start
from spades._cli.score.sheet.reader import read_sheet
from spades._cli.score.sheet.saved import as_csv
from spades._cli.terminal import Terminal, notify
from spades._show.scoresheet import why_over
from spades.records._files import RECORD_LIMIT, read
from spades.records._reading import tags_in

# A record is a JSON object, in whatever encoding.
_RECORD = re.compile(rb'[\s\0\xef\xbb\xbf\xff\xfe]*\{[\s\0]*"[^"]*"[\s\0]*:')
_NOT_CSV = (".xlsx", ".xls", ".ods", ".json")


@click.command(
    epilog=options.examples(
        "spades score --rules standard --names We,They --save friday.csv",
        "spades score --names Ann,Bob,Cy,Di --start 253/3,180/0",
        "spades score scores.xlsx --json",
    )
)
@click.argument("file", required=False)
@options.rules_option("basic, or the saved game's")
@options.names_option("The teams, or the players clockwise")
@click.option(
    "--save", metavar="FILE", help="Keep the sheet in this CSV file. If it exists, resume it."
)
@click.option("--start", help="Each team's points/bags so far, as in 253/3,180/0.")
@click.option(
    "--round", "first_round", type=options.POSITIVE, metavar="N", help="The round to start with."
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def score(
    file: str | None,
    rules_name: str | None,
    names: tuple[str, ...] | None,
    save: str | None,
    start: str | None,
    first_round: int | None,
    as_json: bool,
) -> None:
    """Keep score for a game with real cards.

    With no FILE, it asks for each round's bids and tricks, by team or by seat, and saves after
    every answer. FILE is a game's record, or a sheet in CSV, .xlsx or .ods with a row for each
    round and columns such as "We bid", "We tricks", "They bid" and "They tricks", or "North bid"
    to "West tricks". Give - for standard input.
    """
    rules = None if rules_name is None else options.rules_named(rules_name)
    setup = Setup(rules, names, None if start is None else read_start(start), first_round)
    autosave = _autosave(save, file)
    name = save if file is None and autosave.contents else file
    if name is None:
        _ask(setup.paper(setup.table()), autosave, as_json)
        return
    data = sys.stdin.buffer.read(RECORD_LIMIT + 1) if name == "-" else read(name, RECORD_LIMIT)
    where = "standard input" if name == "-" else name
    try:
        if _RECORD.match(data):
            if save or start or first_round:
                raise SpadesError("a game's record takes no --save, --start or --round")
            game = records.loads(data)
            options.check_rules(rules_name, game.rules, "the record")
            names = names or options.player_names(game.rules, None, tags_in(data))
            _show(TableNames(game.rules, names or ()), game.rounds, game.scores, as_json)
            return
        paper, warnings = read_sheet(data, setup)
    except SpadesError as error:
        raise SpadesError(f"{where}: {error}") from None
    if save is None:
        _show(paper.names, paper.rounds, paper.scores, as_json)
        if paper.in_play.bids:
            warnings.append(f"round {paper.next_number} is bid and not yet played")
    for warning in warnings:
        notify(f"spades: {where}: {warning}")
    if save is not None:
        _ask(paper, autosave, as_json)


def _autosave(save: str | None, file: str | None) -> Autosave:
    """Check that the game of `file`, if any, can be saved to `save`."""
    if save and Path(save).suffix.lower() in _NOT_CSV:
        raise SpadesError(
            f"--save writes CSV, so {save} will not do; to go on from a workbook, give both: "
            "spades score old.xlsx --save new.csv"
        )
    autosave = Autosave(save, ".csv", ["spades", "score"])
    if save and file and autosave.contents and Path(file).resolve() != Path(save).resolve():
        raise SpadesError(f"{save} exists, so the game of {file} cannot be saved there")
    return autosave


def _ask(paper: Paper, autosave: Autosave, as_json: bool) -> None:
    autosave.start(as_csv(paper))
    saved, original = paper, autosave.contents

    def keep(changed: Paper) -> None:
        nonlocal saved, original
        if changed == saved:
            return
        # Saving drops the titles and other columns of a sheet that people wrote.
        if original and original != as_csv(paper):
            notify(f"The sheet as it was is kept in {write_numbered_file('.csv', original)}.")
        autosave.save(as_csv(changed))
        saved, original = changed, b""

    # The dialogue keeps off standard output, so that the result can be sent to a file.
    scorer = Scorer(paper, Terminal(stderr=True), keep)
    with autosave:
        try:
            scorer.run()
        except EOFError:
            if scorer.refusal and not sys.stdin.isatty():
                message = f"the last answer was refused: {scorer.refusal}"
                raise SpadesError(f"{message} (to pipe in CSV, give - as the file)") from None
        finally:
            _show(paper.names, scorer.paper.rounds, scorer.paper.scores, as_json)
        if scorer.paper.winner is not None:
            autosave.finish()


def _show(
    names: TableNames, rounds: Sequence[Round], scores: Sequence[Score], as_json: bool
) -> None:
    rules, given = names.rules, names.given or None
    winner, ending = (rounds[-1].winner, rounds[-1].ending) if rounds else (None, None)
    if as_json:
        result = {
            "teams": rules.teams,
            **({"names": names.teams} if given else {}),
            "rounds": [RoundScored(played).to_dict()["round"] for played in rounds],
            "scores": [_standing(rules, score) for score in scores],
            "winner": winner,
            **({"ending": ending} if ending in ("boston", "sets") else {}),
        }
        click.echo(json.dumps(result))
        return
    click.echo(scoresheet(rules, rounds, names=given) + "\n")
    if not rounds and any(score.points for score in scores):
        standings = zip(names.teams, scores, strict=True)
        click.echo(", ".join(f"{team}: {each.points}/{each.bags}" for team, each in standings))
    if ending in ("floor", "rounds"):  # The sheet tells of the others, or shows them plainly.
        click.echo(why_over(rules, rounds[-1], given))
    click.echo(verdict(rules, winner, given))


def _standing(rules: Rules, score: Score) -> dict[str, int]:
    counts = {"sets": rules.set_limit, "set_streak": rules.set_streak_limit}
    return {name: count for name, count in asdict(score).items() if counts.get(name, True)}
