"""The one reader, behind the pages, the command line and the library."""

import codecs
from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePath
from typing import IO, Any

from augment.data.dataset import Dataset, Origin, make_dataset
from augment.data.decoding import decode
from augment.data.formats.conll import ENTITIES, read_conll
from augment.data.formats.delimited import read_delimited, restore_formula
from augment.data.formats.excel import read_excel
from augment.data.formats.jsonl import read_jsonl
from augment.data.formats.lines import read_lines
from augment.data.grid import dataset_of_grid
from augment.data.limits import MAX_CELLS, MAX_CONLL_LINES, MAX_FILE_MEGABYTES, MAX_ROWS, MEGABYTE
from augment.data.options import ReadOptions
from augment.data.provenance import generations
from augment.data.sniffing import Layout, sniff
from augment.data.table import Note, Record, Table, filled_records, listing
from augment.errors import AugmentError

_ZIP = b"PK\x03\x04"
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "file.old_excel",
    b"%PDF-": "file.not_text",
    b"\x89PNG": "file.not_text",
    b"\xff\xd8\xff": "file.not_text",
    b"\x1f\x8b": "file.not_text",
    b"PAR1\x15": "file.not_text",
    b"{\\rtf": "file.not_text",
}


def _check_counts(text: str, layout: Layout) -> None:
    """Counting characters refuses in a moment what parsing would take many seconds to find too large."""
    most_lines = MAX_CONLL_LINES if layout.format == "conll" else MAX_ROWS
    if max(text.count("\n"), text.count("\r")) > most_lines + 1:
        raise AugmentError("file.too_many_lines", limit=most_lines)
    if layout.format in ("csv", "tsv") and text.count(layout.delimiter) > MAX_CELLS:
        raise AugmentError("file.too_many_cells", limit=MAX_CELLS)


def _delimited_records(data: bytes, text: str, layout: Layout, options: ReadOptions) -> list[Record]:
    records = read_delimited(text, layout.delimiter, quotes=options.quotes, padded=layout.padded)
    # In a file from elsewhere, a leading apostrophe is the author's own.
    ours = records and (data.startswith(codecs.BOM_UTF8) or generations(records[0].cells))
    if layout.format == "csv" and ours and "'" in text:
        return [Record(line, tuple(map(restore_formula, cells))) for line, cells in records]
    return records


def read_dataset(data: bytes, name: str = "", options: ReadOptions | None = None) -> Dataset:
    """Reads a file's bytes. Its name hints at the format; the content has the last word."""
    options = options or ReadOptions()
    if len(data) > MAX_FILE_MEGABYTES * MEGABYTE:
        raise AugmentError("file.too_large", limit=MAX_FILE_MEGABYTES)
    for signature, key in _OTHER_KINDS.items():
        if data.startswith(signature):
            raise AugmentError(key)
    if data.startswith(_ZIP) or options.format == "xlsx":
        sheets, sheet, records = read_excel(data, options.sheet)
        note = Note("file.sheet_chosen", {"name": sheet, "names": listing(sheets)})
        notes = (note,) if len(sheets) > 1 and options.sheet is None else ()
        return dataset_of_grid(name, records, None, Origin("xlsx", None, True, sheet, sheets, notes), options)

    text, encoding = decode(data, options.encoding)
    layout = sniff(text, PurePath(name).suffix.lower(), options.format, options.column_names)
    _check_counts(text, layout)
    origin = Origin(layout.format, encoding)
    entity_column = options.entity_column
    if layout.format == "jsonl":
        columns, records = read_jsonl(text)
    elif layout.format == "conll":
        columns, records = read_conll(text)
        entity_column = ENTITIES if entity_column is None else entity_column
    elif layout.format == "lines":
        columns, records = ("text",), list(filled_records(read_lines(text)))[bool(options.header) :]
        origin = replace(origin, has_header=bool(options.header))
    else:
        return dataset_of_grid(
            name, _delimited_records(data, text, layout, options), layout.delimiter, origin, options
        )
    dataset = make_dataset(
        name,
        Table(columns, [record.cells for record in records]),
        [record.line for record in records],
        text_column=options.text_column,
        label_column=options.label_column,
        entity_column=entity_column,
    )
    return replace(dataset, origin=origin)


def read_stream(stream: IO[bytes], name: str, options: ReadOptions | None = None) -> Dataset:
    # One byte past the limit is enough to refuse an endless pipe.
    return read_dataset(stream.read(MAX_FILE_MEGABYTES * MEGABYTE + 1), name, options)


def read_file(path: str | PathLike[str], **options: Any) -> Dataset:
    """`options` are the fields of `ReadOptions`."""
    with Path(path).open("rb") as stream:
        return read_stream(stream, Path(path).name, ReadOptions(**options))
