"""Keeping a person's work in a file, however they leave."""

import re
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import list2cmdline

from spades import SpadesError, State, View, records
from spades._cli.terminal.console import Terminal
from spades._show.names import printable
from spades.records._documents import located
from spades.records._files import RECORD_LIMIT, read, write_atomically
from spades.records._reading import tags_in


class SaveFile:
    """A file that is written again and again, unless another program changes it meanwhile."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.last_seen = self._read()

    def write(self, data: bytes) -> None:
        """Make the file hold these bytes."""
        found = self._read()
        if found not in (self.last_seen, None):
            raise SpadesError(f"another program has changed {self.path}, so it is left alone")
        if found != data:
            write_atomically(self.path, data)
        self.last_seen = data

    def _read(self) -> bytes | None:
        return read(self.path, RECORD_LIMIT) if self.path.is_file() else None


def write_anew(suffix: str, data: bytes) -> Path:
    """Write to the first of `spades-1`, `spades-2` and so on that does not exist."""
    number = 0
    while True:
        number += 1
        path = Path(f"spades-{number}{suffix}")
        with suppress(FileExistsError):
            write_atomically(path, data, overwrite=False)
            return path


def load_with_tags(path: str | Path) -> tuple[State | View, dict[str, str]]:
    """Read a record and its tags at one go, since a pipe cannot be read twice."""
    data = read(path, RECORD_LIMIT)
    with located(str(path)):
        return records.loads(data), tags_in(data)


def save_anew(game: State | View, tags: Mapping[str, str] | None = None) -> Path:
    """Save the record of a game that has no file of its own."""
    return write_anew(".json", records.dumps(game, tags=tags).encode())


@contextmanager
def kept_on_leaving(terminal: Terminal, keep: Callable[[], Sequence[str] | None]) -> Iterator[None]:
    """Call `keep` if the person quits or anything fails, and say how to resume.

    `keep` saves the work and gives the command that resumes it, or `None` if there is no work.
    """
    try:
        yield
    except EOFError:
        if command := keep():
            terminal.verbatim(printable(f"Saved; to resume: {command_line(command)}"))
    except BaseException as error:
        try:
            if command := keep():
                error.add_note(f"to resume: {command_line(command)}")
        except OSError as failure:
            error.add_note(f"no new file could be saved ({failure.strerror})")
        raise


def command_line(words: Sequence[str]) -> str:
    """Quote a command for this platform's shell."""
    quote = _windows_quote if sys.platform == "win32" else shlex.quote
    return " ".join(map(quote, words))


def _windows_quote(word: str) -> str:
    if re.fullmatch(r"[\w./\\:=-]+", word):
        return word
    # Only a space makes list2cmdline add quotes, but cmd.exe also needs them around & and |.
    return list2cmdline([f" {word}"]).replace(" ", "", 1)
