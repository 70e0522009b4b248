"""Reading a file up to a size limit, and writing one atomically."""

import errno
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from spades import SpadesError

# A game of 1,000 rounds takes a little over one megabyte.
RECORD_LIMIT = 16 * 1024 * 1024
RULES_LIMIT = TEXT_LIMIT = 64 * 1024


def printable_name(path: str | os.PathLike[str]) -> str:
    """Name a file in a message, with any control characters escaped."""
    text = os.fspath(path)
    return text if text.isprintable() else repr(text)


def check_size(data: str | bytes, limit: int, what: str) -> None:
    """Refuse data that is over the limit, before any work is spent on it."""
    if len(data) > limit:
        raise SpadesError(f"too large: {what} may have at most {limit:,} bytes")


def read(path: str | os.PathLike[str], limit: int) -> bytes:
    """Read a file, stopping one byte past the limit so that `check_size` can refuse it."""
    with Path(path).open("rb") as file:
        return file.read(limit + 1)


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Write a file so that a crash or a full disk leaves either the old content or the new.

    A file that is replaced keeps its permissions, and a symbolic link is followed.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise OSError(errno.EINVAL, "Not a regular file", os.fspath(path))
    try:
        # A file in a temporary folder gets the usual permissions. A temporary file is private.
        with TemporaryDirectory(prefix=".spades-", dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        # The error should name the user's file, not the temporary one.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
