"""`spades arena`: matches and leagues between bots, on every core."""

import json
import multiprocessing
import os
import re
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from math import comb
from threading import Thread
from traceback import format_exception

import click
from attrs import asdict

from spades import CustomRule, Rules, SpadesError
from spades._cli import options
from spades._cli.options import POSITIVE, NamedBot
from spades._cli.saving import write_numbered_file
from spades._cli.terminal import notify, progress_bar
from spades._show.names import printable
from spades.arena import BotError, League, Result, league, match

# A name ends at a +, unless that is in quotes or doubled, as in c++.
_PARTNER = r"""((?:'[^']*'|"[^"]*"|\+\+|[^+])++)"""
# Python on Windows can wait for no more than 61 workers.
_MOST_JOBS = 61 if sys.platform == "win32" else 1024


@click.command(
    short_help="Play a match or a league between bots.",
    epilog=options.examples(
        "spades arena heuristic random",
        "spades arena mybot:choose heuristic --games 1000",
        "spades arena heuristic heuristic+random random",
    ),
)
@click.argument("a")
@click.argument("b")
@click.argument("more", nargs=-1)
@options.rules_option()
@click.option(
    "--games", type=POSITIVE, default=200, metavar="N", help="Even, for each match. Default: 200."
)
@click.option("--seed", default="0", help="Any text. It fixes the deals. Default: 0.")
@click.option("--jobs", type=POSITIVE, metavar="N", help="Processes. Default: one for each core.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def arena(
    a: str,
    b: str,
    more: tuple[str, ...],
    rules_name: str | None,
    games: int,
    seed: str,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play a match between the bots A and B, or a league among more.

    Every deal is played twice, with the sides swapped. Our bots are random, heuristic and search.
    Yours is module:name, for a function (view, rng) -> action, a callable object or a class, in a
    module that is installed or in the current folder. A bot in another language is named by its
    command, such as "node bot.js" or ./bot. Two bots joined by + are partners.
    """
    rules, names = options.rules_named(rules_name), [a, b, *more]
    sides = {name: _side_named(name) for name in names}
    if more and len(sides) < len(names):
        repeated = max(names, key=names.count)
        raise SpadesError(f"a league names each bot once, but {repeated} is repeated")
    pairs_of_games = games * comb(len(names), 2) // 2
    jobs = min(jobs or _cores(), pairs_of_games, _MOST_JOBS)
    try:
        with _workers(jobs) as pool, progress_bar("games") as report:
            play = partial(league, sides) if more else partial(match, sides[a], sides[b])
            rules = _pickled_by_name(rules, rules_name) if pool else rules
            result = play(rules, games=games, seed=seed, executor=pool, progress=report)
    except BotError as error:
        raise _report_failure(error) from None
    except BrokenExecutor:
        raise SpadesError("a process died: a bot may have crashed or run out of memory") from None
    if as_json:
        click.echo(json.dumps(_as_json(result)))
        return
    if not more:
        click.echo(printable(f"a is {a}, b is {b}"))
    for line in str(result).splitlines():
        click.echo(printable(line))


def _side_named(name: str) -> NamedBot | list[NamedBot]:
    """Find one bot, or the two partners of `search+heuristic`."""
    if both := re.fullmatch(rf"{_PARTNER}\+{_PARTNER}", name):
        return [NamedBot(partner.strip()) for partner in both.groups()]
    return NamedBot(name)


def _pickled_by_name(rules: Rules, rules_name: str | None) -> Rules:
    """Have each worker import the custom rules for itself, so that even a lambda reaches it."""

    class Imported(CustomRule):
        def __reduce__(self) -> tuple[Callable[..., CustomRule], tuple[str | None, int]]:
            return _custom_rule, (rules_name, copies.index(self))

    copies = [Imported(**asdict(rule, recurse=False)) for rule in rules.custom]
    return rules.replace(custom=copies)


def _custom_rule(rules_name: str | None, index: int) -> CustomRule:
    return options.rules_named(rules_name).custom[index]


def _as_json(result: Result | League) -> dict[str, object]:
    if isinstance(result, League):
        matches = [{"bots": bots} | _as_json(each) for bots, each in result.results.items()]
        return {"ratings": result.ratings, "results": matches}
    names = "games", "wins", "losses", "draws", "win_rate", "interval", "margin", "margin_interval"
    figures = {name: getattr(result, name) for name in names}
    return figures | {"a": asdict(result.a), "b": asdict(result.b)}


def _report_failure(error: BotError) -> SpadesError:
    """Print a failed bot's traceback, save its game, and return the error that names the file."""
    raised = error.__cause__ and error.__cause__.__cause__
    # From a worker process, the traceback arrives as a note.
    traceback = format_exception(raised) if raised else getattr(error, "__notes__", ())
    for line in "".join(traceback).splitlines():
        notify(line)
    with suppress(OSError):
        path = write_numbered_file(".json", error.record.encode())
        return SpadesError(f"{error}; that record is in {path}")
    return error


def _cores() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    """Yield a process pool that stops at once on any failure, or `None` for a single job."""
    if jobs < 2:
        yield None
        return
    others = set(multiprocessing.active_children())
    # Spawned, since a forked worker could inherit a lock that one of a bot's threads holds.
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            # Workers that start now inherit this, so Ctrl-C cannot break into their imports.
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            for _ in range(jobs):
                pool.submit(os.getpid)
            signal.signal(signal.SIGINT, handler)
            yield pool
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
                worker.join()
            raise


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and exit when the parent does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
