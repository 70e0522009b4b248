"""The program that `workbook.py` runs: a workbook comes in, and its rows go out as JSON."""

import json
import sys
from contextlib import suppress
from io import BytesIO

from python_calamine import SheetTypeEnum, SheetVisibleEnum, load_workbook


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
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[1]),) * 2)
    print(json.dumps(_rows(sys.stdin.buffer.read())))
