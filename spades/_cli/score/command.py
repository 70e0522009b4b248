"""Keep score for a game with real cards.

With no FILE, it asks for each round's bids and tricks. A FILE is CSV, with a
row for each round and the columns "North bid" to "West bid" and "North tricks"
to "West tricks". For two or three players they are "Seat 0 bid" and so on.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from pathlib import Path

from spades import RoundScored, Rules, SpadesError, scoresheet
from spades._cli.common.options import add_rules, rules_named
from spades._cli.score.dialogue import Scorer
from spades._cli.score.paper import Paper
from spades._cli.score.spreadsheet import read_sheet
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.words import verdict

SUMMARY = "keep score for a game with real cards"
EXAMPLES = ("spades score --rules standard", "spades score scores.csv --json")


def add_options(parser: ArgumentParser) -> None:
    """Add this subcommand's options."""
    parser.add_argument("file", nargs="?", metavar="FILE", help="a CSV file; - for standard input")
    add_rules(parser)
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(options: Namespace) -> None:
    """Read or ask for the rounds, and print the sheet."""
    rules = rules_named(options.rules)
    show = _show_json if options.json else _show_sheet
    if options.file is not None:
        show(_read(options.file, rules))
        return
    # The dialogue keeps off standard output, so that the result can be sent to a file.
    scorer = Scorer(Paper(rules), Terminal(stderr=True))
    try:
        scorer.run()
    except EOFError:
        if scorer.refusal and not sys.stdin.isatty():
            message = f"the last answer was refused: {scorer.refusal}"
            raise SpadesError(f"{message} (to pipe in CSV, give - as the file)") from None
    finally:
        show(scorer.paper)


def _read(name: str, rules: Rules) -> Paper:
    with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
        try:
            return read_sheet(file, rules)
        except SpadesError as error:
            raise SpadesError(f"{'standard input' if name == '-' else name}: {error}") from None


def _show_sheet(paper: Paper) -> None:
    print(scoresheet(paper.rules, paper.rounds), verdict(paper.rules, paper.winner), sep="\n\n")


def _show_json(paper: Paper) -> None:
    result = {
        "teams": paper.rules.teams,
        "rounds": [RoundScored(played).to_dict()["round"] for played in paper.rounds],
        "scores": [{"points": score.points, "bags": score.bags} for score in paper.scores],
        "winner": paper.winner,
    }
    print(json.dumps(result))
