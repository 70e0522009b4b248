"""Printing, asking and showing progress, at a terminal or through a pipe."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from typing import TYPE_CHECKING

import click
from rich import progress
from rich.console import Console

from spades._show.names import printable

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

# Ctrl-D is an ordinary character on Windows, and so is Ctrl-Z in a pipe.
_QUIT = ("quit", "exit", "\x04", "\x1a")
_LONGEST_ANSWER = 200
COMPILING = "The first time takes 10 to 20 seconds, to compile."


class Terminal(Console):
    """A Rich console that can ask questions, and never treats text as markup."""

    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(
            stderr=stderr,
            color_system=None if os.environ.get("NO_COLOR") else "auto",
            markup=False,
            emoji=False,
            highlight=False,
        )
        self._pasted: list[str] = []

    def verbatim(self, text: str) -> None:
        """Print text without wrapping its lines."""
        self.print(text, soft_wrap=True)

    def symbol(self, symbol: str, plain: str) -> str:
        """Return a symbol, or its plain form if the terminal's encoding lacks it."""
        return symbol if symbol.encode(self.encoding, errors="ignore") else plain

    def ask(self, prompt: str) -> str:
        """Read an answer in lower case. Raise `EOFError` at the end of input, or on `quit`."""
        line = self._read_line(f"{printable(prompt)} ")
        if len(line) > _LONGEST_ANSWER:
            line = f"{line[:_LONGEST_ANSWER]}..."  # Its start must not pass for an answer.
        answer = " ".join(line.lstrip("\ufeff").lower().split())
        if answer in _QUIT:
            raise EOFError
        return answer

    def _read_line(self, prompt: str) -> str:
        is_typed = bool(sys.stdin) and sys.stdin.isatty() and self.file.isatty()
        # The Windows console edits lines itself, even while standard output goes to a file.
        if is_typed and not self.is_dumb_terminal and sys.platform != "win32":
            # Several lines that are pasted at once answer several questions.
            if self._pasted:
                self.verbatim(prompt + printable(self._pasted[0]))
            else:
                self._pasted = self._editor.prompt(prompt).splitlines() or [""]
            return self._pasted.pop(0)
        self.print(prompt, end="", soft_wrap=True)
        line = rest = sys.stdin.readline(_LONGEST_ANSWER + 1) if sys.stdin else ""
        while len(rest) > _LONGEST_ANSWER and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_ANSWER + 1)
        if not (is_typed and line):
            self.verbatim(printable(line.strip()))  # No terminal has echoed it.
        if not line:
            raise EOFError
        return line.removesuffix("\n")

    @cached_property
    def _editor(self) -> "PromptSession[str]":
        from prompt_toolkit import PromptSession
        from prompt_toolkit.output import create_output

        # A one-line prompt need not ask where the cursor is, which some terminals never answer.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        output = create_output(sys.stderr if self.stderr else sys.stdout)
        return PromptSession(output=output, enable_suspend=True)


def notify(message: str) -> None:
    """Print one line on standard error, with any control characters spelled out."""
    click.echo(printable(message), err=True)


def searching() -> AbstractContextManager[object]:
    """Show a spinner and a clock during a search, if standard error is a terminal."""
    columns = progress.SpinnerColumn("line"), progress.TimeElapsedColumn()
    return _showing(*columns, f"Thinking. {COMPILING}")


def progress_bar(label: str) -> AbstractContextManager[Callable[[int, int], None]]:
    """Yield a function of `(done, total)` that moves a bar, if standard error is a terminal."""
    bar, count = progress.BarColumn(), progress.MofNCompleteColumn()
    return _showing(bar, progress.TimeRemainingColumn(), count, label)


@contextmanager
def _showing(*columns: progress.ProgressColumn | str) -> Iterator[Callable[[int, int], None]]:
    terminal = Terminal(stderr=True)
    line = progress.Progress(*columns, console=terminal, transient=True)
    task = line.add_task("", total=None)
    with line if terminal.is_interactive else nullcontext():
        yield lambda done, total: line.update(task, completed=done, total=total)
