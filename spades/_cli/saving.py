"""Loading a game, and saving it after every answer so that it survives however the program ends."""

import re
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import list2cmdline
from typing import Self

from spades import Rules, SpadesError, State, View, deal, new_game, records
from spades._cli import options
from spades._cli.terminal import notify
from spades.records._documents import decoded
from spades.records._files import RECORD_LIMIT, TEXT_LIMIT, check_size, read, write_atomically
from spades.records._reading import tags_in
from spades.records._typed import Typed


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


def load_game(file: str, rules_name: str | None) -> tuple[State | View, dict[str, str]]:
    """Load a record or a typed round, with any tags. `-` is standard input."""
    if file != "-":
        data = read(file, RECORD_LIMIT)
    else:
        if sys.stdin and sys.stdin.isatty():
            end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
            notify(f"Type or paste the round, and then press {end} on an empty line.")
        data = sys.stdin.buffer.read(RECORD_LIMIT + 1) if sys.stdin else b""
    return read_game(data, file_called(file), rules_name, may_be_typed=True)


def read_game(
    data: bytes, name: str, rules_name: str | None, *, may_be_typed: bool = False
) -> tuple[State | View, dict[str, str]]:
    """Read a file's game and tags. `--rules` gives its custom rules, and must match the rest."""
    rules = options.rules_named(rules_name)
    try:
        with options.asking_for_custom_rules():
            if may_be_typed and not (text := decoded(data)).lstrip().startswith("{"):
                game, tags = _typed_round(text, rules), {}
            else:
                game, tags = records.loads(data, custom=rules.custom), tags_in(data)
    except SpadesError as error:
        raise SpadesError(f"{name}: {error}") from None
    options.check_rules(rules_name, game.rules, name)
    return game, tags


def _typed_round(text: str, rules: Rules) -> State | View:
    """Read a typed round, which is under these rules unless it names its own."""
    check_size(text, TEXT_LIMIT, "a typed round")
    given = Typed(text).lines
    for line in records.to_text(deal(new_game(rules), seed=0)).splitlines():
        if (key := line.partition(":")[0]) in ("Rules", "Custom") and key not in given:
            text += f"\n{line}"
    return records.from_text(text, custom=rules.custom)


def file_called(file: str) -> str:
    """Name a file of the command line in a message."""
    return "standard input" if file == "-" else file


def command_line(words: Sequence[str]) -> str:
    """Quote a command for this platform's shell."""
    return " ".join(map(_quote_for_cmd, words)) if sys.platform == "win32" else shlex.join(words)


def _quote_for_cmd(word: str) -> str:
    if re.fullmatch(r"[\w./\\:=-]+", word):
        return word
    # Only a space makes list2cmdline add quotes, but cmd.exe also needs them around & and |.
    return list2cmdline([f" {word}"]).replace(" ", "", 1)
