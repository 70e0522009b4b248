"""Bytes on disk, and the text in them."""

import errno
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from spades import SpadesError

# A game of 1,000 rounds takes a little over one megabyte.
RECORD_LIMIT = 16 * 1024 * 1024
RULES_LIMIT = 64 * 1024
# The seconds between tries to replace a file that is in use.
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def name(path: str | os.PathLike[str]) -> str:
    """Name a file in a message, with any control characters escaped."""
    text = os.fspath(path)
    return text if text.isprintable() else repr(text)


def check_size(data: str | bytes, limit: int, what: str) -> None:
    """Refuse what is past a limit, before any work is spent on it."""
    if len(data) > limit:
        raise SpadesError(f"too large: {what} may have at most {limit:,} bytes")


def read(path: str | os.PathLike[str], limit: int) -> bytes:
    """Read a file, but no more of it than shows that it is past the limit."""
    with Path(path).open("rb") as file:
        return file.read(limit + 1)


def write_atomically(path: str | os.PathLike[str], data: bytes, *, overwrite: bool = True) -> None:
    """Write a draft beside the file, and give it the file's name only when it is safe on disk.

    Without `overwrite`, a name that is taken raises `FileExistsError`.
    """
    if not overwrite and os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), os.fspath(path))
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "Not a regular file", os.fspath(path))
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        (_replace if overwrite else _create)(draft, target)
    except OSError as error:
        error.filename = os.fspath(path)
        del error.filename2
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(target.parent)


def _replace(draft: Path, target: Path) -> None:
    """Rename, with patience: on Windows a virus scanner may hold either file for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def _create(draft: Path, target: Path) -> None:
    """Use a link, which unlike a rename fails if another program has just taken the name."""
    try:
        os.link(draft, target)
    except FileExistsError:
        raise
    except OSError:  # Some disks, such as memory sticks, have no links.
        _replace(draft, target)


def _sync_folder(path: Path) -> None:
    with suppress(OSError):  # Some systems cannot open a folder, and the file is whole anyway.
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
