"""The cells of a CSV, .xlsx or .ods file as text, within limits on its size."""

import csv
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO, StringIO
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

import chardet
from defusedxml.ElementTree import fromstring

from spades import ParseError

MOST_CSV_BYTES, MOST_UNPACKED, MOST_TAGS, MOST_TEXT = 256 * 1024, 16 * 2**20, 250_000, 2**20
MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 5_000, 256, 5_000_000
DELIMITERS = ";\t|,"  # The comma loses a tie, because headings and decimals have commas too.
#: Stands for a formula that was saved without its value.
NO_VALUE = "formula with no stored value"
#: An error as spreadsheets show it in any language, such as `#REF!`.
ERROR = re.compile(rf"#\S+[!?]|#N/[AV]|Err:\d+|{NO_VALUE}")

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# On so little text, chardet mistakes cp1252 for cp1250, and for cp1251 unless cp1254 competes.
_ENCODINGS += ["cp1251", "cp1252", "cp1254", "cp932", "gb18030"]
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:"
_TABLE, _OFFICE = _ODF + "table:1.0}", _ODF + "office:1.0}"


class Row(NamedTuple):
    """The line on which a row starts, the text of its cells by column, and its length."""

    line: int
    cells: dict[int, str]
    width: int = MOST_COLUMNS


def read_worksheets(data: bytes, fit: Callable[[list[Row]], int]) -> dict[str, list[Row]]:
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


def _csv(data: bytes, fit: Callable[[list[Row]], int]) -> list[Row]:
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
            if filled := [at for at, source in enumerate(sources) if source is not None]:
                # A formula whose stored value is the empty text has the type "str".
                stored = {at: row[at].value for at in filled if row[at].data_type != "str"}
                cells = {at: NO_VALUE if each is None else str(each) for at, each in stored.items()}
                yield values.title, Row(line, cells)


def _ods(content: bytes) -> Iterator[tuple[str, Row]]:
    root = fromstring(content)
    hiding = root.iterfind(f".//{{*}}style/*[@{_TABLE}display='false']/..")
    hidden = {each.get(_ODF + "style:1.0}name") for each in hiding}
    for table in root.iterfind(f"*/*/{_TABLE}table"):
        is_shown = table.get(f"{_TABLE}style-name") not in hidden
        for lines, row in _runs(table.iter(f"{_TABLE}table-row") if is_shown else (), "rows"):
            texts = ((places, _ods_text(cell)) for places, cell in _runs(row, "columns"))
            filled = ((at, text) for places, text in texts if text for at in places)
            if cells := dict(islice(filled, MOST_COLUMNS + 1)):
                yield from ((table.get(f"{_TABLE}name", ""), Row(n + 1, cells)) for n in lines)


def _runs(elements: Iterable[Element], axis: str) -> Iterator[tuple[range, Element]]:
    """Give the places of each row or cell. An .ods stores a run of equal ones only once."""
    end = 0
    for element in elements:
        start, end = end, end + int(element.get(f"{_TABLE}number-{axis}-repeated", 1))
        yield range(start, end), element


def _ods_text(cell: Element) -> str:
    shown = ["".join(line.itertext()) for line in cell.iterfind("{*}p")]
    stored = cell.get(f"{_OFFICE}value") or cell.get(f"{_OFFICE}boolean-value")
    if cell.get(f"{_TABLE}formula") and not (shown or cell.get(f"{_OFFICE}value-type")):
        return NO_VALUE
    return stored if stored and not ERROR.match("".join(shown)) else "\n".join(shown)
