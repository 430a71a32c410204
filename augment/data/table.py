"""A table as a file holds it. Cells are text, except in JSON Lines, whose values keep their types."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from augment.data.limits import MAX_CELL_LENGTH, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from augment.errors import AugmentError
from augment.messages import message

Row = tuple[Any, ...]


class Absent(Enum):
    """A key that a JSON object lacks, which is not the same as null."""

    KEY = "absent"


ABSENT = Absent.KEY


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: Sequence[Row]

    def column(self, name: str) -> list[Any]:
        index = self.columns.index(name)
        return [row[index] for row in self.rows]


class Record(NamedTuple):
    """The cells that start on one line of a file."""

    line: int
    cells: Row


class Note(NamedTuple):
    """Something that the user should know about a file, as a key of the message catalogue."""

    key: str
    values: dict[str, object]

    def __str__(self) -> str:
        return message(self.key, **self.values)


def cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if cell is None or cell is ABSENT:
        return ""
    if type(cell) in (int, float):
        return str(cell)
    return json.dumps(cell, ensure_ascii=False, default=str)


def is_blank(cell: Any) -> bool:
    return not cell.strip() if isinstance(cell, str) else cell is None or cell is ABSENT


def listing(names: Iterable[object], most: int = 8) -> str:
    """Names for a message, cut short where there are many or they are long."""
    quoted = [f'"{text if len(text) <= 30 else text[:30] + "…"}"' for text in map(str, names)]
    return ", ".join(quoted[:most]) + (", …" if len(quoted) > most else "")


def check_size(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise AugmentError("file.too_many_rows", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise AugmentError("file.too_many_columns", limit=MAX_COLUMNS)
    if rows * columns > MAX_CELLS:
        raise AugmentError("file.too_many_cells", limit=MAX_CELLS)


def filled_records(records: Iterable[Record]) -> Iterator[Record]:
    """Leaves out blank records, and stops at the first one past a limit."""
    widest = 0
    # Counting from 0 leaves room for a header.
    for count, record in enumerate(record for record in records if not all(map(is_blank, record.cells))):
        widest = max(widest, len(record.cells))
        check_size(count, widest)
        for cell in record.cells:
            if isinstance(cell, str) and len(cell) > MAX_CELL_LENGTH:
                raise AugmentError("file.cell_too_long", line=record.line, limit=MAX_CELL_LENGTH)
        yield record


def records_of_objects(objects: Iterable[tuple[int, dict[str, Any]]]) -> tuple[tuple[str, ...], list[Record]]:
    """Every name that occurs, and each object's cells in that order."""
    seen = []
    names: dict[str, Any] = {}
    for line, cells in objects:
        names |= cells
        seen.append((line, cells))
        check_size(len(seen), len(names))
    records = (Record(line, tuple(cells.get(name, ABSENT) for name in names)) for line, cells in seen)
    return tuple(names), list(filled_records(records))
