"""Reading .xlsx and .ods within limits.

A few bytes of a workbook can stand for millions of cells, and calamine lays out every one, or
aborts. So it runs in a process of its own, `unpack.py`, with little time and memory.
"""

import json
import subprocess
import sys
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from spades import ParseError, SpadesError

_MIB = 1024 * 1024
MOST_UNPACKED = 16 * _MIB
MOST_TEXT = _MIB
MOST_MEMORY = 200 * _MIB
MOST_SECONDS = 10

_LIMITS = (
    f"a workbook may unpack to {MOST_UNPACKED // _MIB} MiB, hold {MOST_TEXT // _MIB} MiB of text, "
    f"and take {MOST_MEMORY // _MIB} MiB of memory and {MOST_SECONDS} seconds to read"
)
_UNREADABLE = 2


def is_workbook(data: bytes) -> bool:
    """Does a file begin as .xlsx and .ods do, or as .xls and locked workbooks do?"""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def worksheets(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    """Give the numbered rows of each worksheet that is not hidden, by its name."""
    size = len(data)
    with suppress(BadZipFile), ZipFile(BytesIO(data)) as archive:
        size = max(size, sum(part.file_size for part in archive.infolist()))
    program = Path(__file__).with_name("unpack.py")
    command = [sys.executable, "-P", str(program), str(MOST_MEMORY)]
    if size <= MOST_UNPACKED:
        with suppress(subprocess.TimeoutExpired):
            child = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS)
            if child.returncode == _UNREADABLE:
                cause = child.stdout.decode(errors="replace").strip()
                raise ParseError(
                    f"this workbook is damaged, locked or too large ({cause}): save the sheet as "
                    f"CSV; {_LIMITS}"
                )
            if child.returncode == 0 and len(child.stdout) <= MOST_TEXT:
                found: dict[str, list[tuple[int, list[str]]]] = json.loads(child.stdout)
                return found
    raise SpadesError(f"too large: {_LIMITS}")
