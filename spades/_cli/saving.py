"""Saving a game after every answer, so that it survives however the program ends."""

import re
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import list2cmdline
from typing import Self

from spades import SpadesError, State, View, records
from spades._cli.terminal import notify
from spades.records._files import RECORD_LIMIT, read, write_atomically
from spades.records._reading import tags_in


class Autosave:
    """The file that holds a game in progress: the one named by `--save`, or else a new one.

    Play the game inside a `with` block. `EOFError` there means that the person quit, and leaving
    an unfinished game prints how to resume it. `command` is that command, without `--save`.
    """

    def __init__(self, name: str | None, suffix: str, command: Sequence[str]) -> None:
        self.path = None if name is None else Path(name)
        #: What the file held when it was last read or written here. Empty if there is no file.
        self.contents = self._read()
        self._suffix, self._command = suffix, command
        self._is_temporary, self._is_finished = name is None, False
        self._unsaved: bytes | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        if self._unsaved is not None:
            self.save(self._unsaved)
        if self._unsaved is not None:
            raise SpadesError("the game could not be saved")
        if self.path and not self._is_finished:
            notify(f"Saved; to resume: {self._resume_command()}")
        return kind is EOFError

    def start(self, data: bytes) -> None:
        """Create the file of `--save` now, so that a bad name is an error before the game."""
        if self.path and not self.contents:
            self._write(self.path, data)

    def save(self, data: bytes) -> None:
        """Save the game. If its file cannot be used, say so and move to a new file."""
        if self.path:
            try:
                self._write(self.path, data)
                return
            except (OSError, SpadesError) as error:
                notify(f"Cannot save to {self.path}: {getattr(error, 'strerror', error)}.")
                self.path = None
        try:
            self.path = write_numbered_file(self._suffix, data)
        except OSError as error:
            self._unsaved = data
            notify(f"THE GAME IS NOT SAVED: {error.strerror}. Every move will try again.")
        else:
            self.contents, self._unsaved = data, None
            notify(f"Saving as you go; to resume: {self._resume_command()}")

    def finish(self) -> None:
        """Note that the game is over, and remove its file unless the person asked for one."""
        self._is_finished = True
        if self._is_temporary:
            self._unsaved = None
            with suppress(OSError):
                if self.path and self._read() == self.contents:
                    self.path.unlink()

    def _read(self) -> bytes:
        return read(self.path, RECORD_LIMIT) if self.path and self.path.is_file() else b""

    def _write(self, path: Path, data: bytes) -> None:
        if path.exists() and self._read() != self.contents:
            raise SpadesError("another program has changed it")
        write_atomically(path, data)
        self.contents = data

    def _resume_command(self) -> str:
        return command_line([*self._command, "--save", str(self.path)])


def write_new_file(path: Path, data: bytes) -> None:
    """Write a file, or raise `FileExistsError`. Two programs cannot both get the same name."""
    path.touch(exist_ok=False)
    try:
        write_atomically(path, data)
    except BaseException:
        path.unlink()
        raise


def write_numbered_file(suffix: str, data: bytes) -> Path:
    """Write `spades-1`, or the next free number, in the current folder or else the home folder."""
    try:
        return _write_numbered_in(Path(), suffix, data)
    except OSError:
        return _write_numbered_in(Path.home(), suffix, data)


def _write_numbered_in(folder: Path, suffix: str, data: bytes) -> Path:
    number = 1
    while True:
        path = folder / f"spades-{number}{suffix}"
        with suppress(FileExistsError):
            write_new_file(path, data)
            return path
        number += 1


def load_with_tags(path: str | Path) -> tuple[State | View, dict[str, str]]:
    """Load a record and its tags from one read, since a pipe cannot be read twice."""
    data = read(path, RECORD_LIMIT)
    try:
        return records.loads(data), tags_in(data)
    except SpadesError as error:
        raise SpadesError(f"{path}: {error}") from None


def command_line(words: Sequence[str]) -> str:
    """Quote a command for this platform's shell."""
    return " ".join(map(_quote_for_cmd, words)) if sys.platform == "win32" else shlex.join(words)


def _quote_for_cmd(word: str) -> str:
    if re.fullmatch(r"[\w./\\:=-]+", word):
        return word
    # Only a space makes list2cmdline add quotes, but cmd.exe also needs them around & and |.
    return list2cmdline([f" {word}"]).replace(" ", "", 1)
