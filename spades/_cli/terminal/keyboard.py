"""Reading a line that a person types, or that a pipe sends."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import IO

_LONGEST_ANSWER = 200
_WAKE_SECONDS = 0.25


def edited_line(prompt: str, screen: IO[str]) -> str:
    """Ask at a terminal, where the arrow keys move in the line and bring back earlier answers."""
    with _output_on(screen), _editor():
        return _cut(input(prompt))


def piped_line() -> str:
    """Read a line, however long, in little memory. Raise `EOFError` if there is none."""
    line = rest = sys.stdin.readline(_LONGEST_ANSWER + 1) if sys.stdin else ""
    if not line:
        raise EOFError
    while len(rest) > _LONGEST_ANSWER and not rest.endswith("\n"):
        rest = sys.stdin.readline(_LONGEST_ANSWER + 1)
    return _cut(line.removesuffix("\n"))


def _cut(line: str) -> str:
    """Mark a line that is cut short, so that its start cannot pass for an answer."""
    return line if len(line) <= _LONGEST_ANSWER else f"{line[:_LONGEST_ANSWER]}..."


@contextmanager
def _output_on(screen: IO[str]) -> Iterator[None]:
    """Python edits a line only on standard output, which may be on its way to a file."""
    sys.stdout.flush()
    output = sys.stdout.fileno()
    kept = os.dup(output)
    try:
        os.dup2(screen.fileno(), output)
        yield
    finally:
        os.dup2(kept, output)
        os.close(kept)


@contextmanager
def _editor() -> Iterator[None]:
    if sys.platform == "win32":  # Its console edits lines itself.
        yield
        return
    with suppress(ImportError):
        import_module("readline")
    # Readline misses a Ctrl-C that comes while it writes the prompt, until another signal wakes it.
    handler = signal.signal(signal.SIGALRM, lambda *_: None)
    try:
        signal.setitimer(signal.ITIMER_REAL, _WAKE_SECONDS, _WAKE_SECONDS)
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
