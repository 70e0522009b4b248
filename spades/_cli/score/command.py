"""Keep score for a game with real cards.

With no FILE, it asks for each round's bids and tricks, by team or by seat. A
FILE is a game's record, or a sheet in CSV, .xlsx or .ods with a row for each
round and columns such as "We bid", "We tricks", "They bid" and "They tricks",
or "North bid" to "West tricks". A game that is left unfinished is always saved.
"""

import json
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from attrs import asdict

from spades import Round, RoundScored, Rules, Score, SpadesError, records, scoresheet
from spades._cli.common.files import kept_on_leaving
from spades._cli.common.names import add_names, players
from spades._cli.common.options import add_rules, check_rules, positive, rules_named
from spades._cli.score.dialogue import Scorer
from spades._cli.score.keeper import Keeper
from spades._cli.score.names import TableNames
from spades._cli.score.paper import Paper
from spades._cli.score.setup import Setup, read_start
from spades._cli.score.sheet.reader import read_sheet
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.words import verdict
from spades._show.ending import why_over
from spades._show.names import printable
from spades.records._files import RECORD_LIMIT, read
from spades.records._reading import tags_in

SUMMARY = "keep score for a game with real cards"
EXAMPLES = (
    "spades score --rules standard --names We,They --save friday.csv",
    "spades score --names Ann,Bob,Cy,Di --start 253/3,180/0",
    "spades score scores.xlsx --json",
)

# A record is a JSON object, in whatever encoding.
_RECORD = re.compile(rb'[\s\0\xef\xbb\xbf\xff\xfe]*\{[\s\0]*"[^"]*"[\s\0]*:')


def add_options(parser: ArgumentParser) -> None:
    """Add this subcommand's options."""
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="a score sheet or a record; - for standard input"
    )
    add_rules(parser, "basic, or the saved game's")
    add_names(parser, "the teams, or the players clockwise")
    parser.add_argument(
        "--save", metavar="FILE", help="save as CSV after every answer; if FILE exists, resume it"
    )
    parser.add_argument("--start", help="each team's points/bags so far, as in 253/3,180/0")
    parser.add_argument("--round", type=positive, help="the number of the round to start with")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    # Before Python 3.14, argparse takes the value of `--start -50,120` for another option.
    parser._negative_number_matcher = re.compile(r"-\d")


def run(options: Namespace) -> None:
    """Read or ask for the rounds, and print the sheet."""
    rules = None if options.rules is None else rules_named(options.rules)
    start = None if options.start is None else read_start(options.start)
    setup = Setup(rules, options.names, start, options.round)
    keeper = Keeper(options.save, continues=options.file)
    name = options.file if options.file is not None else keeper.resumed
    if name is None:
        _ask(setup.paper(setup.table()), keeper, options)
        return
    data = sys.stdin.buffer.read(RECORD_LIMIT + 1) if name == "-" else read(name, RECORD_LIMIT)
    where = "standard input" if name == "-" else name
    try:
        if _RECORD.match(data):
            _show_record(data, options)
            return
        paper, warnings = read_sheet(data, setup)
    except SpadesError as error:
        raise SpadesError(f"{where}: {error}") from None
    if options.save is None:
        _show(paper.names, paper.rounds, paper.scores, options)
        if paper.in_play.bids:
            warnings.append(f"round {paper.next_number} is bid and not yet played")
    sys.stdout.flush()
    for warning in warnings:
        print(printable(f"spades: {where}: {warning}"), file=sys.stderr)
    if options.save is not None:
        _ask(paper, keeper, options)


def _ask(paper: Paper, keeper: Keeper, options: Namespace) -> None:
    # The dialogue keeps off standard output, so that the result can be sent to a file.
    terminal = Terminal(stderr=True)
    keeper.begin(paper, terminal)
    scorer = Scorer(paper, terminal, keeper.keep)
    with kept_on_leaving(terminal, lambda: keeper.leave(scorer.paper)):
        try:
            scorer.run()
        except EOFError:
            if scorer.refusal and not sys.stdin.isatty():
                message = f"the last answer was refused: {scorer.refusal}"
                raise SpadesError(f"{message} (to pipe in CSV, give - as the file)") from None
            raise
        finally:
            _show(paper.names, scorer.paper.rounds, scorer.paper.scores, options)
            sys.stdout.flush()


def _show_record(data: bytes, options: Namespace) -> None:
    if options.save or options.start or options.round:
        raise SpadesError("a game's record takes no --save, --start or --round")
    game = records.loads(data)
    check_rules(options.rules, game.rules, "the record")
    names = options.names or players(game.rules, None, tags_in(data)) or ()
    _show(TableNames(game.rules, names), game.rounds, game.scores, options)


def _show(
    names: TableNames, rounds: Sequence[Round], scores: Sequence[Score], options: Namespace
) -> None:
    rules, given = names.rules, names.given or None
    winner, ending = (rounds[-1].winner, rounds[-1].ending) if rounds else (None, None)
    if options.json:
        result = {
            "teams": rules.teams,
            **({"names": names.teams} if given else {}),
            "rounds": [RoundScored(played).to_dict()["round"] for played in rounds],
            "scores": [_standing(rules, score) for score in scores],
            "winner": winner,
            **({"ending": ending} if ending in ("boston", "sets") else {}),
        }
        print(json.dumps(result))
        return
    print(scoresheet(rules, rounds, names=given), end="\n\n")
    if not rounds and any(score.points for score in scores):
        standings = zip(names.teams, scores, strict=True)
        print(*(f"{team}: {score.points}/{score.bags}" for team, score in standings), sep=", ")
    if ending in ("floor", "rounds"):  # The sheet tells of the others, or shows them plainly.
        print(why_over(rules, rounds[-1], given))
    print(verdict(rules, winner, given))


def _standing(rules: Rules, score: Score) -> dict[str, int]:
    counts = {"sets": rules.set_limit, "set_streak": rules.set_streak_limit}
    return {name: count for name, count in asdict(score).items() if counts.get(name, True)}
