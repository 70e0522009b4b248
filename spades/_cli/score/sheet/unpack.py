"""The program that `workbook.py` runs: a workbook comes in, and its rows go out as JSON.

Its argument is the limit on memory. The exit status is 2 for a workbook that
cannot be read, with the cause as the output, and any other but 0 for one that is too large.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO

from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum, load_workbook


def _limit_memory(size: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (size, size))


def _rows(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    book, found = load_workbook(BytesIO(data)), {}
    for sheet in book.sheets_metadata:
        if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            found[sheet.name] = [
                (line, [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row])
                for line, row in enumerate(rows, 1)
                if row.count("") < len(row)
            ]
    return found


if __name__ == "__main__":
    _limit_memory(int(sys.argv[1]))
    try:
        print(json.dumps(_rows(sys.stdin.buffer.read())))
    except (CalamineError, OSError) as error:
        print(ascii(str(error)[:200]))
        sys.exit(2)
