"""Excel workbooks (.xlsx)."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import datetime, time
from itertools import chain, zip_longest
from typing import IO, Any

from augment.data.limits import MAX_CELLS, MAX_FILE_MEGABYTES, MEGABYTE
from augment.data.table import Record, Row, cell_text, filled_records, listing
from augment.errors import AugmentError

SHEET_ROWS = 1_048_576
SHEET_CELL_LENGTH = 32_767

# Excel spells the characters that XML cannot hold as _x000D_, and a look-alike's underscore as _x005F_.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")

# Cells are all that is read, so lost styles and extensions are no news.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def _shown(cell: Any) -> str | None:
    """The value much as the sheet shows it, or None for a cell without one."""
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        # A formula whose result is the empty text is saved with this type and no value.
        return "" if cell.data_type == "str" else None
    if cell.data_type == "f":
        return value if isinstance(value, str) else "="
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, int | float) and value == int(value) and abs(value) < 1e15:
        # A code such as 007 is often the number 7 with the format 000.
        digits = len(cell.number_format) if set(cell.number_format) == {"0"} else 1
        return f"{int(value):0{digits}d}"
    return str(value)


def _records(sheet: Any) -> Iterator[Record]:
    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    seen = 0
    for line, row in enumerate(sheet.iter_rows(), start=1):
        seen += len(row)
        if seen > MAX_CELLS or line > SHEET_ROWS:
            raise AugmentError("file.too_many_cells", limit=MAX_CELLS)
        cells = [_shown(cell) for cell in row]
        while cells and cells[-1] is None:
            cells.pop()
        yield Record(line, tuple(cells))


def _open(data: bytes, *, results: bool) -> Any:
    from openpyxl import load_workbook

    return closing(load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False))


def _with_results(data: bytes, sheet: str, records: list[Record]) -> list[Record]:
    """Formulas give way to their saved results.

    A script that saves the text "=1+1" makes it a formula with no result, and that stays as it is.
    """
    if not any(cell and cell[0] == "=" for record in records for cell in record.cells):
        return records
    with _open(data, results=True) as book:
        results = dict(_records(book[sheet]))
    return [
        Record(
            line,
            tuple(cell if result is None else result for cell, result in zip_longest(cells, results[line])),
        )
        for line, cells in records
    ]


def _read_sheets(data: bytes, chosen: str | None) -> tuple[tuple[str, ...], str, list[Record]]:
    unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if unpacked > MAX_FILE_MEGABYTES * MEGABYTE:
        raise AugmentError("file.unpacks_too_large", limit=MAX_FILE_MEGABYTES)
    with _open(data, results=False) as book:
        names = tuple(sheet.title for sheet in book.worksheets)
        if chosen is not None and chosen not in names:
            raise AugmentError("file.no_such_sheet", name=chosen, names=listing(names))
        visible = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheets = (
            (name, list(filled_records(_records(book[name])))) for name in ([chosen] if chosen else visible)
        )
        name, records = max(sheets, key=lambda sheet: len(sheet[1]))
    return names, name, _with_results(data, name, records)


def read_excel(data: bytes, sheet: str | None) -> tuple[tuple[str, ...], str, list[Record]]:
    """Every sheet's name, the one read (unless named, the longest visible one), and its rows."""
    try:
        names, name, records = _read_sheets(data, sheet)
    except AugmentError:
        raise
    except Exception as error:
        # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl, each in its own ways.
        raise AugmentError("file.bad_workbook") from error
    width = max((len(record.cells) for record in records), default=0)
    padded = (
        Record(line, (*(cell or "" for cell in cells), *[""] * (width - len(cells))))
        for line, cells in records
    )
    return names, name, list(filled_records(padded))


def write_excel(columns: Sequence[str], rows: Iterable[Row], stream: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("data")
    sheet.freeze_panes = "A2"

    # Styling a cell is slow, so each column has one that serves every row.
    cells = [WriteOnlyCell(sheet) for _ in columns]
    for cell in cells:
        # Without the text format, editing a cell in Excel would turn "=1+1" into a formula after all.
        cell.number_format = "@"

    def filled(cell: Any, value: Any, line: int) -> Any:
        text = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", cell_text(value))
        if len(text) > SHEET_CELL_LENGTH or line > SHEET_ROWS:
            raise AugmentError(
                "file.too_large_for_excel", line=line, rows=SHEET_ROWS, length=SHEET_CELL_LENGTH
            )
        cell.value, cell.data_type = text, "s"
        return cell if text else None

    try:
        for line, row in enumerate(chain([columns], rows), start=1):
            sheet.append([filled(cell, value, line) for cell, value in zip(cells, row, strict=True)])
    finally:
        sheet.close()
    book.save(stream)
