"""The cells of a CSV, .xlsx or .ods file as text, within limits on its size."""

import csv
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO, StringIO
from itertools import islice
from typing import NamedTuple, TypeVar
from xml.etree.ElementTree import Element
from zipfile import ZipFile

import chardet
from defusedxml.ElementTree import fromstring

from spades import ParseError

T = TypeVar("T")

MOST_CSV_BYTES, MOST_UNPACKED, MOST_TAGS, MOST_TEXT = 256 * 1024, 16 * 2**20, 250_000, 2**20
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 5_000, 256, 5_000_000
DELIMITERS = ";\t|,"  # The comma loses a tie, because headings and decimals have commas too.
#: Stands for a formula that was saved without its value.
NO_VALUE = "#FORMULA!"
#: An error as spreadsheets show it in any language, such as `#REF!`.
ERROR = re.compile(r"#\S+[!?]|#N/[AV]|Err:\d+")

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_ENCODINGS += ["cp1250", "cp1251", "cp1252", "cp932", "gb18030"]
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:"
_TABLE, _OFFICE = _ODF + "table:1.0}", _ODF + "office:1.0}"


class Row(NamedTuple):
    """The line on which a row starts, the text of its cells by column, and its length."""

    line: int
    cells: dict[int, str]
    width: int = MOST_COLUMNS


def read_worksheets(
    data: bytes, fit: Callable[[list[Row]], tuple[int, int]]
) -> dict[str, list[Row]]:
    """Give the rows of each visible worksheet. CSV is divided by the delimiter that fits best."""
    if not data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # A zip file, or an .xls.
        return {"": _csv(data, fit)}
    try:
        with ZipFile(BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            parts = archive.infolist()
            _limit(sum(part.file_size for part in parts), MOST_UNPACKED, "bytes when unpacked")
            tags = sum(archive.open(part).read(MOST_UNPACKED).count(b"<") for part in parts)
            _limit(tags, MOST_TAGS, "XML tags")
            is_ods = "content.xml" in archive.namelist()
            return _collect(_ods(archive.read("content.xml")) if is_ods else _xlsx(data))
    except (ParseError, ImportError):
        raise
    except Exception as error:  # A damaged file can make its parsers raise anything.
        message = "this workbook is damaged, locked or not .xlsx or .ods: save the sheet as CSV"
        raise ParseError(message) from error


def _limit(count: int, most: int, what: str) -> None:
    if count > most:
        raise ParseError(f"too large: a score sheet may have at most {most:,} {what}")


def _collect(rows: Iterable[tuple[str, Row]]) -> dict[str, list[Row]]:
    worksheets: dict[str, list[Row]] = {}
    size = 0
    for count, (name, row) in enumerate((each for each in rows if each[1].cells), 1):
        size += sum(len(text) + 1 for text in row.cells.values())
        _limit(size, MOST_TEXT, "characters")
        _limit(count, MOST_ROWS, "rows")
        _limit(max(row.cells) + 1, MOST_COLUMNS, "columns")
        worksheets.setdefault(name, []).append(row)
    return worksheets


def _csv(data: bytes, fit: Callable[[list[Row]], tuple[int, int]]) -> list[Row]:
    _limit(len(data), MOST_CSV_BYTES, "bytes")
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MOST_CSV_BYTES)
    text = data.decode(found["encoding"] or "utf-8", "replace").rstrip("\x1a\0")
    # Our own sheets begin so, and their names may be full of other delimiters.
    choices = "," if text.startswith("Round,") else DELIMITERS
    delimiter = max(choices, key=lambda each: fit([*islice(_split(text, each, strict=False), 100)]))
    return _collect(("", row) for row in _split(text, delimiter, strict=True)).get("", [])


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[Row]:
    lines, line = StringIO(text, newline=None), 1
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            if filled := {at: cell for at, cell in enumerate(cells) if cell.strip()}:
                yield Row(line, filled, len(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ParseError(f"line {line}: check the quotation marks ({error})") from None


def _xlsx(data: bytes) -> Iterator[tuple[str, Row]]:
    from openpyxl import load_workbook  # It is slow to import, and most sheets are CSV.

    # A workbook gives either its stored values or its formulas, so it is opened twice.
    books = [load_workbook(BytesIO(data), read_only=True, data_only=only) for only in (True, False)]
    seen = 0
    for values, formulas in zip(*(book.worksheets for book in books), strict=True):
        values.reset_dimensions()  # The size that a file states may be wrong.
        formulas.reset_dimensions()
        rows = zip(values.rows, formulas.values, strict=True)
        for line, (row, sources) in enumerate(rows if values.sheet_state == "visible" else (), 1):
            _limit(seen := seen + len(row) + 1, MOST_CELLS, "cells, with the empty ones")
            if any(source is not None for source in sources):
                # A formula whose stored value is the empty text has the type "str".
                cells = {
                    at: _xlsx_text(cell.value)
                    for at, cell in enumerate(row)
                    if sources[at] is not None and cell.data_type != "str"
                }
                yield values.title, Row(line, cells)


def _xlsx_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # As spreadsheets round it.
    return NO_VALUE if value is None else str(value)


def _ods(content: bytes) -> Iterator[tuple[str, Row]]:
    root = fromstring(content)
    hiding = root.iterfind(f".//{{*}}style/*[@{_TABLE}display='false']/..")
    hidden = {each.get(_ODF + "style:1.0}name") for each in hiding}
    for table in root.iterfind(f"*/*/{_TABLE}table"):
        name, style = table.get(f"{_TABLE}name", ""), table.get(f"{_TABLE}style-name")
        rows = () if style in hidden else table.iter(f"{_TABLE}table-row")
        yield from ((name, Row(at + 1, cells)) for at, cells in _repeated(rows, "rows", _ods_cells))


def _repeated(
    elements: Iterable[Element], axis: str, read: Callable[[Element], T]
) -> Iterator[tuple[int, T]]:
    """Number the rows or cells that hold something. An .ods stores a run of equal ones once."""
    at = 0
    for element in elements:
        times, value = int(element.get(f"{_TABLE}number-{axis}-repeated", 1)), read(element)
        yield from ((at + n, value) for n in range(times if value else 0))
        at += times


def _ods_cells(row: Element) -> dict[int, str]:
    return dict(islice(_repeated(row, "columns", _ods_text), MOST_COLUMNS + 1))


def _ods_text(cell: Element) -> str:
    shown = ["".join(line.itertext()) for line in cell.iterfind("{*}p")]
    stored = cell.get(f"{_OFFICE}value") or cell.get(f"{_OFFICE}boolean-value")
    if cell.get(f"{_TABLE}formula") and not (shown or cell.get(f"{_OFFICE}value-type")):
        return NO_VALUE
    return stored if stored and not ERROR.match("".join(shown)) else "\n".join(shown)
