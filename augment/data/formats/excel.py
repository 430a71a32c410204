"""Excel workbooks (.xlsx)."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import datetime, time
from itertools import chain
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


def _shown(cell: Any) -> str:
    """The value much as the sheet shows it."""
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        return ""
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
        while cells and not cells[-1]:
            cells.pop()
        yield Record(line, tuple(cells))


def _read_sheets(data: bytes, chosen: str | None) -> tuple[tuple[str, ...], str, list[Record]]:
    from openpyxl import load_workbook

    unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if unpacked > MAX_FILE_MEGABYTES * MEGABYTE:
        raise AugmentError("file.unpacks_too_large", limit=MAX_FILE_MEGABYTES)
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        names = tuple(sheet.title for sheet in book.worksheets)
        if chosen is not None and chosen not in names:
            raise AugmentError("file.no_such_sheet", name=chosen, names=listing(names))
        visible = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        best: tuple[str, list[Record]] = (names[0], [])
        for name in visible if chosen is None else [chosen]:
            records = list(filled_records(_records(book[name])))
            if len(records) > len(best[1]):
                best = (name, records)
        return names, *best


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
    padded = (Record(line, cells + ("",) * (width - len(cells))) for line, cells in records)
    return names, name, list(filled_records(padded))


def write_excel(columns: Sequence[str], rows: Iterable[Row], stream: IO[bytes]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet("data")
    sheet.freeze_panes = "A2"

    def text_cell(value: Any, line: int) -> Any:
        text = _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", cell_text(value))
        if len(text) > SHEET_CELL_LENGTH or line > SHEET_ROWS:
            raise AugmentError(
                "file.too_large_for_excel", line=line, rows=SHEET_ROWS, length=SHEET_CELL_LENGTH
            )
        cell = WriteOnlyCell(sheet, text)
        cell.data_type = "s"
        # Without the text format, editing the cell in Excel would turn "=1+1" into a formula after all.
        cell.number_format = "@"
        return cell if text else None

    try:
        for line, row in enumerate(chain([columns], rows), start=1):
            sheet.append([text_cell(value, line) for value in row])
    finally:
        sheet.close()
    book.save(stream)
