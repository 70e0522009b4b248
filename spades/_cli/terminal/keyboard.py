"""Reading a line that a person types, or that a pipe sends."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import IO

_LONGEST_ANSWER = 200


def edited_line(prompt: str, screen: IO[str]) -> str:
    """Ask at a terminal, where the arrow keys move in the line and bring back earlier answers."""
    # Python edits a line only on standard output, which may be on its way to a file.
    sys.stdout.flush()
    output = sys.stdout.fileno()
    kept = os.dup(output)
    try:
        os.dup2(screen.fileno(), output)
        with suppress(ImportError):  # Windows lacks it, but its console edits lines itself.
            import_module("readline")
        return _cut(input(prompt))
    finally:
        os.dup2(kept, output)
        os.close(kept)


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
