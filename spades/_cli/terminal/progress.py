"""Telling a person who waits what is going on. All of it goes to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from rich import progress

from spades._cli.terminal.console import Terminal

_COMPILING = "Compiling the search. This takes a while, but only the first time."


@contextmanager
def progress_bar(things: str, total: int | None = None) -> Iterator[Callable[[int, int], None]]:
    """Give a function of `(done, total)` that moves a bar, if there is a terminal to show it."""
    terminal = Terminal(stderr=True)
    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        things,
        progress.TimeRemainingColumn(),
        console=terminal,
        transient=True,
    )
    task = bar.add_task("", total=total)
    with bar if terminal.is_interactive else nullcontext():
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def compiling_announced() -> Iterator[None]:
    """Say so, once, if Numba has to compile. What uses Numba must have been imported."""
    if sys.modules.get("numba") is None:
        yield
        return
    from numba.core import event

    class Announcer(event.Listener):
        has_spoken = False

        def on_start(self, _: event.Event) -> None:
            if not self.has_spoken:
                print(_COMPILING, file=sys.stderr, flush=True)
            self.has_spoken = True

        def on_end(self, _: event.Event) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        yield
