"""Play a match between two bots, or a league among more.

Every deal is played twice, with the sides swapped. A bot of your own is a
function (view, rng) -> action, a callable object or a class, in a module that
is installed or in the current folder. A bot in another language is named by
its command, such as "node bot.js" or ./bot. Two bots joined by + are partners.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from math import comb
from traceback import format_exception
from typing import TextIO

from attrs import asdict

from spades import SpadesError, records
from spades._cli.arena.bots import CHOICES, side_named
from spades._cli.arena.workers import cores, workers
from spades._cli.common.files import save_anew
from spades._cli.common.options import add_rules, positive, rules_named
from spades._cli.terminal.progress import progress_bar
from spades._show.names import printable
from spades.arena import BotError, League, Result, league, match

SUMMARY = "play a match or a league between bots"
EXAMPLES = (
    "spades arena heuristic random",
    "spades arena mybot:choose heuristic --games 1000",
    "spades arena heuristic heuristic+random random",
)


def add_options(parser: ArgumentParser) -> None:
    """Add this subcommand's options."""
    parser.add_argument("a", metavar="A", help=f"the bot to judge: {CHOICES}")
    parser.add_argument("b", metavar="B", help="its opponent")
    parser.add_argument("more", metavar="C", nargs="*", default=[], help="more bots, for a league")
    add_rules(parser)
    parser.add_argument(
        "--games", type=positive, default=200, help="an even number, for each match (default: 200)"
    )
    parser.add_argument("--seed", default="0", help="any text; it fixes the deals (default: 0)")
    parser.add_argument("--jobs", type=positive, help="processes (default: one for each core)")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(options: Namespace) -> None:
    """Play, and print how the first bot of two did, or the league's tables."""
    try:
        outcome = _play([options.a, options.b, *options.more], options)
    except BotError as error:
        _print_lines(_take_traceback(error), sys.stderr)
        with suppress(OSError):
            error.add_note(f"that record is in {save_anew(records.loads(error.record))}")
        raise
    except BrokenExecutor:
        raise SpadesError("a process died: a bot may have crashed or run out of memory") from None
    if options.json:
        print(json.dumps(_figures(outcome)))
        return
    if isinstance(outcome, Result):
        print(printable(f"a is {options.a}, b is {options.b}"))
    _print_lines(str(outcome), sys.stdout)


def _play(names: list[str], options: Namespace) -> Result | League:
    rules = rules_named(options.rules)
    sides = {name: side_named(name) for name in names}
    if options.more and len(sides) < len(names):
        repeated = max(names, key=names.count)
        raise SpadesError(f"a league names each bot once, but {repeated} is repeated")
    games = options.games * comb(len(names), 2)
    jobs = min(options.jobs or cores(), games // 2)
    with workers(jobs) as pool, progress_bar("games", games) as report:
        how = {"games": options.games, "seed": options.seed, "executor": pool, "progress": report}
        if options.more:
            return league(sides, rules, **how)
        return match(sides[options.a], sides[options.b], rules, **how)


def _figures(outcome: Result | League) -> dict[str, object]:
    if isinstance(outcome, League):
        results = [{"bots": bots} | _figures(result) for bots, result in outcome.results.items()]
        return {"ratings": outcome.ratings, "results": results}
    names = "games", "wins", "losses", "draws", "win_rate", "interval"
    figures = {name: getattr(outcome, name) for name in names}
    return figures | {"a": asdict(outcome.a), "b": asdict(outcome.b)}


def _take_traceback(error: BotError) -> str:
    """Give the traceback of a bot that raised. From a worker it is a note, which is removed."""
    raised = error.__cause__ and error.__cause__.__cause__
    return "".join(format_exception(raised) if raised else vars(error).pop("__notes__", ()))


def _print_lines(text: str, stream: TextIO) -> None:
    for line in text.splitlines():
        print(printable(line), file=stream)
