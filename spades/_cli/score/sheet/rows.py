"""The rows of a CSV file or of a workbook, as text."""

import csv
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO
from typing import NamedTuple

from charset_normalizer import from_bytes

from spades import SpadesError
from spades._cli.score.sheet.workbook import SIGNATURES, worksheets

MOST_BYTES = 256 * 1024
DELIMITERS = ",;\t|"
_MOST_LINES_IN_A_ROW = 100
# A few accents are too little to tell one code page from another. Latin-1 takes any bytes.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]


class Row(NamedTuple):
    """A row that is not empty, and the line on which it starts."""

    line: int
    cells: list[str]
    #: The lines of any cells that have several.
    quoted_lines: tuple[str, ...] = ()

    def cell(self, at: int) -> str:
        """Give the text in a column. A row may stop short of it."""
        return self.cells[at] if at < len(self.cells) else ""


def grids(data: bytes) -> list[tuple[str, list[Row]]]:
    """Give each worksheet with its name, or CSV as each delimiter would divide it, with none."""
    if data.startswith(SIGNATURES):
        return [(name, [*_trimmed(rows)]) for name, rows in worksheets(data).items()]
    if len(data) > MOST_BYTES:
        raise SpadesError(f"too large: a score sheet may have at most {MOST_BYTES:,} bytes")
    lines = StringIO(_decoded(data).rstrip("\x1a\0"), newline=None).readlines()
    return [("", [*_trimmed(_split(lines, each))]) for each in DELIMITERS]


def _decoded(data: bytes) -> str:
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # A sheet is too little like prose to be judged by its letters alone, but it has bids.
    best = max(
        readings, key=lambda each: (str(each).lower().count("bid"), each.encoding == "utf_8")
    )
    return str(best)


def _split(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    at = 0
    while at < len(lines):
        cells, length = lines[at].split(delimiter), 1
        if '"' in lines[at]:
            rest = lines[at : at + _MOST_LINES_IN_A_ROW]
            reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
            with suppress(csv.Error):  # Then the mark was typed by hand, and is part of its cell.
                cells, length = next(reader), reader.line_num
        yield at + 1, cells
        at += length


def _trimmed(rows: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    for line, cells in rows:
        trimmed = [cell.replace("\ufeff", "").replace("\u200b", "").strip() for cell in cells]
        if any(trimmed):
            lines = (each for cell in cells if "\n" in cell for each in cell.split("\n"))
            yield Row(line, trimmed, tuple(lines))
