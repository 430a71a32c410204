"""The one writer, behind the pages, the command line and the library."""

import io
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import IO, NamedTuple

from augment.data.formats import conll
from augment.data.formats.delimited import write_csv, write_tsv
from augment.data.formats.excel import write_excel
from augment.data.formats.jsonl import write_jsonl
from augment.data.formats.lines import write_lines
from augment.data.spans import as_list, read_entities
from augment.data.table import Row, Table, cell_text
from augment.data.tagging import locate, tokenise
from augment.errors import AugmentError

TABLE_FORMATS = ("csv", "tsv", "xlsx", "jsonl")
CONLL_FORMATS = ("conll", "conll-bare")
OUTPUT_FORMATS = (*TABLE_FORMATS, *CONLL_FORMATS, "lines")


@dataclass(frozen=True)
class Roles:
    """Which columns mean what, for the formats that are not tables."""

    text: str = "text"
    label: str | None = None
    entities: str | None = None


class Encoded(NamedTuple):
    data: bytes
    neutralised: int
    """How many CSV cells a spreadsheet would have run as formulas."""


def _write_conll(
    columns: Sequence[str], rows: Iterable[Row], stream: io.TextIOBase, roles: Roles, commented: bool
) -> None:
    if roles.entities is None:
        raise AugmentError("file.no_entities")
    for line, row in enumerate(rows, start=1):
        cells = dict(zip(columns, row, strict=True))
        text = cell_text(cells.pop(roles.text))
        entities = read_entities(cells.pop(roles.entities), text, line)
        given = locate(list(map(cell_text, as_list(cells.pop(conll.TOKENS, None)) or ())), text) or []
        on_one_line = [(start, end) for start, end in given if not re.search("[\t\r\n]", text[start:end])]
        tokens = tokenise(text, entities, on_one_line)
        features = as_list(cells.get(conll.FEATURES))
        if features and len(features) == len(tokens) and all(isinstance(each, list) for each in features):
            features = [list(map(cell_text, each)) for each in features]
            del cells[conll.FEATURES]
        else:
            features = None
        conll.write_sentence(stream, text, tokens, entities, features, cells if commented else None)


def write_rows(
    stream: IO[bytes],
    columns: Sequence[str],
    rows: Iterable[Row],
    format: str,
    roles: Roles | None = None,
    *,
    for_pipe: bool = False,
) -> int:
    """Writes rows as they come, in UTF-8. Returns how many cells were neutralised."""
    roles = roles or Roles()
    if format == "xlsx":
        write_excel(columns, rows, stream)
        return 0
    # Excel reads a CSV as UTF-8 only after a byte-order mark, which would puzzle the next command in a pipe.
    encoding = "utf-8-sig" if format == "csv" and not for_pipe else "utf-8"
    # Half of an emoji, which JSON can hold, is written as JSON spells it.
    text = io.TextIOWrapper(stream, encoding, errors="backslashreplace", newline="")
    try:
        if format == "csv":
            return write_csv(columns, rows, text)
        if format == "tsv":
            write_tsv(columns, rows, text)
        elif format == "jsonl":
            write_jsonl(columns, rows, text)
        elif format in CONLL_FORMATS:
            _write_conll(columns, rows, text, roles, commented=format == "conll")
        elif format == "lines":
            places = [columns.index(name) for name in (roles.label, roles.text) if name is not None]
            write_lines(([cell_text(row[place]) for place in places] for row in rows), text)
        else:
            raise AugmentError("file.no_such_format", name=format, names=", ".join(OUTPUT_FORMATS))
    finally:
        text.detach()
    return 0


def encode(table: Table, format: str, roles: Roles | None = None) -> Encoded:
    buffer = io.BytesIO()
    neutralised = write_rows(buffer, table.columns, table.rows, format, roles)
    return Encoded(buffer.getvalue(), neutralised)


@contextmanager
def replacing(path: str | PathLike[str]) -> Iterator[IO[bytes]]:
    """A stream whose bytes become the file only if the block finishes. Until then the old file stands."""
    if Path(path).exists() and not Path(path).is_file():
        # A device or a named pipe must be written to, never replaced.
        with Path(path).open("wb") as stream:
            yield stream
        return
    target = Path(path).resolve()
    draft = target.with_name(f".augment-{secrets.token_hex(4)}.part")
    try:
        try:
            stream = draft.open("xb")
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        with stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
        draft.replace(target)
    finally:
        if draft.exists():
            draft.unlink()


def write_file(path: str | PathLike[str], data: bytes) -> None:
    with replacing(path) as stream:
        stream.write(data)
