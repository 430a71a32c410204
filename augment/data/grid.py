"""From the rows of a sheet or a delimited file to a table: titles go, and columns get their names."""

from collections.abc import Sequence
from dataclasses import replace

from augment.data import columns
from augment.data.dataset import Dataset, Origin, make_dataset
from augment.data.formats.delimited import usual_width
from augment.data.options import ReadOptions
from augment.data.table import Note, Record, Table, is_blank
from augment.errors import AugmentError


def _fitted(record: Record, width: int, surplus_joins: str | None) -> tuple[str, ...]:
    line, cells = record
    if len(cells) <= width:
        return cells + ("",) * (width - len(cells))
    if surplus_joins is not None:
        return (*cells[: width - 1], surplus_joins.join(cells[width - 1 :]))
    if not all(map(is_blank, cells[width:])):
        raise AugmentError("file.too_many_fields", line=line, found=len(cells), expected=width)
    return cells[:width]


def _name_columns(table: Table, options: ReadOptions) -> tuple[Table, ReadOptions]:
    """Calls the columns of a table without a header `text` and `label`."""
    guess = make_dataset("", table, (), text_column=options.text_column, label_column=options.label_column)
    roles: dict[str | None, str] = {guess.text_column: "text", guess.label_column: "label"}
    if len(table.columns) == 2 and options.label_column is None:
        roles = {name: "text" if name == guess.text_column else "label" for name in table.columns}
    names = tuple(roles.get(name, name) for name in table.columns)
    label = "label" if "label" in names else ""
    return Table(names, table.rows), replace(options, text_column="text", label_column=label)


def _by_position(options: ReadOptions) -> ReadOptions:
    """`text` and `label` are only the names that the guess will give, so they choose nothing."""
    return replace(
        options,
        text_column=None if options.text_column == "text" else options.text_column,
        label_column=None if options.label_column == "label" else options.label_column,
    )


def dataset_of_grid(
    name: str, records: Sequence[Record], delimiter: str | None, origin: Origin, options: ReadOptions
) -> Dataset:
    if not records:
        raise AugmentError("file.no_rows")
    start, has_header = columns.find_table(
        records, header=options.header, header_is_usual=origin.format != "tsv", chosen=options.column_names
    )
    notes = list(origin.notes)
    if start:
        notes.append(Note("file.title_skipped", {"line": records[start].line}))
    body = records[start + has_header :]
    if has_header:
        names = records[start].cells
        if repeats := [record.line for record in body if record.cells == names and len(names) > 1]:
            notes.append(Note("file.header_repeated", {"line": repeats[0]}))
            body = [record for record in body if record.cells != names]
    else:
        names = ("",) * usual_width(record.cells for record in body)
        notes.append(Note("file.no_header", {}))

    # With one column, or a label and then a text, a further delimiter can only be part of the text.
    label_first = len(names) == 2 and delimiter == "\t" and not has_header and _text_is_last(body)
    rows = [
        _fitted(record, len(names), delimiter if len(names) == 1 or label_first else None) for record in body
    ]
    used = [
        index
        for index, column in enumerate(names)
        if column.strip() or any(row[index].strip() for row in rows)
    ]
    if len(used) < len(names):
        rows = [tuple(row[index] for index in used) for row in rows]
    table = Table(columns.unique_names(names[index] for index in used), rows)
    if not has_header:
        table, options = _name_columns(table, _by_position(options))

    dataset = make_dataset(
        name,
        table,
        [record.line for record in body],
        text_column=options.text_column,
        label_column=options.label_column,
        entity_column=options.entity_column,
    )
    # A row that stops short of its text or label is most likely half of a broken line.
    needed = 1 + max(
        used[table.columns.index(role)] for role in (dataset.text_column, dataset.label_column) if role
    )
    if short := next((record for record in body if len(record.cells) < needed), None):
        raise AugmentError(
            "file.too_few_fields", line=short.line, found=len(short.cells), expected=len(names)
        )
    return replace(dataset, origin=replace(origin, has_header=has_header, notes=tuple(notes)))


def _text_is_last(records: Sequence[Record]) -> bool:
    sample = [record.cells for record in records[:200] if len(record.cells) > 1]
    return sum(len(cells[0]) for cells in sample) < sum(len(cells[1]) for cells in sample)
