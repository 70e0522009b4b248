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

from spades import ParseError

_MIB = 1024 * 1024
MOST_UNPACKED, MOST_TEXT, MOST_MEMORY, MOST_SECONDS = 16 * _MIB, _MIB, 200 * _MIB, 10
#: How .xlsx and .ods begin, and how .xls and locked workbooks do.
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def worksheets(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    """Give the numbered rows of each worksheet that is not hidden, by its name."""
    size = len(data)
    with suppress(BadZipFile), ZipFile(BytesIO(data)) as archive:
        size = max(size, sum(part.file_size for part in archive.infolist()))
    command = [sys.executable, "-P", str(Path(__file__).with_name("unpack.py")), str(MOST_MEMORY)]
    if size <= MOST_UNPACKED:
        with suppress(subprocess.TimeoutExpired):
            child = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS)
            if child.returncode == 0 and len(child.stdout) <= MOST_TEXT:
                found: dict[str, list[tuple[int, list[str]]]] = json.loads(child.stdout)
                return found
    raise ParseError(
        "this workbook is damaged, locked or too large: save the sheet as CSV. A workbook may "
        f"unpack to {MOST_UNPACKED // _MIB} MiB, hold {MOST_TEXT // _MIB} MiB of text, and take "
        f"{MOST_MEMORY // _MIB} MiB of memory and {MOST_SECONDS} seconds to read"
    )
