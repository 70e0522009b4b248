"""Play a match between two bots.

Every deal is played twice, with the sides swapped. A bot of your own is a
function (view, rng) -> action, a callable object or a class, in a module that
is installed or in the current folder.
"""

import json
from argparse import ArgumentParser, Namespace
from concurrent.futures import BrokenExecutor
from contextlib import nullcontext, suppress

from attrs import asdict
from rich import progress

from spades import Rules, SpadesError, records
from spades._cli.arena.bots import CHOICES, NamedBot
from spades._cli.arena.workers import cores, workers
from spades._cli.common.files import save_anew
from spades._cli.common.options import add_rules, positive, rules_named
from spades._cli.terminal.console import Terminal, printable
from spades.arena import BotError, Result, match

SUMMARY = "play a match between two bots"
EXAMPLES = ("spades arena heuristic random", "spades arena mybot:choose heuristic --games 1000")


def add_options(parser: ArgumentParser) -> None:
    """Add this subcommand's options."""
    parser.add_argument("a", metavar="A", help=f"the bot to judge: {CHOICES}")
    parser.add_argument("b", metavar="B", help="its opponent")
    add_rules(parser)
    parser.add_argument("--games", type=positive, default=200, help="an even number (default: 200)")
    parser.add_argument("--seed", default="0", help="any text; it fixes the deals (default: 0)")
    parser.add_argument("--jobs", type=positive, help="processes (default: one for each core)")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(options: Namespace) -> None:
    """Play the match, and print how the first bot did."""
    try:
        result = _play(rules_named(options.rules), options)
    except BotError as error:
        with suppress(OSError):
            error.add_note(f"that record is in {save_anew(records.loads(error.record))}")
        raise
    except BrokenExecutor:
        raise SpadesError("a process died: a bot may have crashed or run out of memory") from None
    if options.json:
        names = "games", "wins", "losses", "draws", "win_rate", "interval"
        figures = {name: getattr(result, name) for name in names}
        print(json.dumps(figures | {"a": asdict(result.a), "b": asdict(result.b)}))
    else:
        print(printable(f"a is {options.a}, b is {options.b}"), result, sep="\n")


def _play(rules: Rules, options: Namespace) -> Result:
    a, b = NamedBot(options.a), NamedBot(options.b)
    terminal = Terminal(stderr=True)
    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        "games",
        progress.TimeRemainingColumn(),
        console=terminal,
        transient=True,
    )
    task = bar.add_task("", total=options.games)
    jobs = min(options.jobs or cores(), options.games // 2)
    with workers(jobs) as pool, bar if terminal.is_interactive else nullcontext():
        return match(
            a,
            b,
            rules,
            games=options.games,
            seed=options.seed,
            executor=pool,
            progress=lambda done, _: bar.update(task, completed=done),
        )
