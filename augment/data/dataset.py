"""A table together with what its columns mean."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from augment.data import columns
from augment.data.labelled import LabelledData, TaggedData
from augment.data.options import FORMAT_NAMES, encoding_name
from augment.data.provenance import CORRECTED, ORIGINAL, TEACHER, generations
from augment.data.spans import read_entities
from augment.data.table import Note, Table, cell_text, listing
from augment.errors import AugmentError
from augment.text.candidate import Entity


@dataclass(frozen=True)
class Origin:
    """How a file was read."""

    format: str = "csv"
    encoding: str | None = None
    has_header: bool = True
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


def class_name(cell: Any) -> str:
    return unicodedata.normalize("NFC", cell_text(cell).strip())


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    table: Table
    lines: Sequence[int]
    """Where each row starts in its file, for messages."""
    text_column: str
    label_column: str | None
    entities: Sequence[tuple[Entity, ...]] | None = None
    entity_column: str | None = None
    origin: Origin = field(default_factory=Origin)

    @cached_property
    def texts(self) -> list[str]:
        return list(map(cell_text, self.table.column(self.text_column)))

    @cached_property
    def labels(self) -> list[str]:
        """Each row's class, or "" where it has none."""
        if self.label_column is None:
            return [""] * len(self.texts)
        return list(map(class_name, self.table.column(self.label_column)))

    @cached_property
    def labelled_rows(self) -> list[int]:
        return [row for row, label in enumerate(self.labels) if label and self.texts[row].strip()]

    @cached_property
    def class_sizes(self) -> Counter[str]:
        return Counter(self.labels[row] for row in self.labelled_rows)

    @cached_property
    def description(self) -> list[Note]:
        """What was read and how, so that a wrong guess shows."""
        format = ", ".join(
            filter(None, [FORMAT_NAMES[self.origin.format], encoding_name(self.origin.encoding)])
        )
        said = [Note("file.read_as", {"rows": len(self.texts), "format": format, "text": self.text_column})]
        if self.label_column is not None:
            said.append(
                Note("file.read_labels", {"name": self.label_column, "count": len({*self.labels} - {""})})
            )
        elif self.entities is None and len(self.table.columns) > 1:
            said.append(Note("file.read_no_labels", {}))
        if self.entities is not None:
            said.append(Note("file.read_entities", {"count": sum(map(len, self.entities))}))
        return said

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        return (*self.origin.notes, *self._doubts())

    def _doubts(self) -> Iterator[Note]:
        empty = [line for line, text in zip(self.lines, self.texts, strict=True) if not text.strip()]
        if empty:
            yield Note("file.empty_texts", {"count": len(empty), "line": empty[0]})
        if self.label_column is None:
            return
        missing = [line for line, label in zip(self.lines, self.labels, strict=True) if not label]
        if missing:
            yield Note("file.empty_labels", {"count": len(missing), "line": missing[0]})
        spellings = defaultdict(list)
        for label in dict.fromkeys(filter(None, self.labels)):
            spellings[columns.fold(label).removesuffix(".0").rstrip(".。")].append(label)
        if alike := next((names for names in spellings.values() if len(names) > 1), None):
            line = self.lines[self.labels.index(min(alike, key=self.labels.count))]
            yield Note("file.labels_alike", {"names": listing(alike), "line": line})

    def require_labels(self) -> None:
        if not self.labelled_rows:
            raise AugmentError("file.no_labels", names=listing(self.table.columns))

    @cached_property
    def _lineage(self) -> list[tuple[str, set[str]]]:
        """Each row's first source, and the methods that led from there to it: none for an original."""
        history = generations(self.table.columns)
        if not history or ORIGINAL not in self.table.column(history[0][1]):
            return [(str(row), set()) for row in range(len(self.texts))]
        sources = map(cell_text, self.table.column(history[-1][0]))
        steps = zip(*(map(cell_text, self.table.column(method)) for _, method in history), strict=True)
        return [
            (source, {method.removesuffix(CORRECTED) for method in methods} - {ORIGINAL})
            for source, methods in zip(sources, steps, strict=True)
        ]

    @cached_property
    def original_rows(self) -> list[int]:
        """The labelled rows that no earlier run made."""
        return [row for row in self.labelled_rows if not self._lineage[row][1]]

    def labelled(self) -> LabelledData:
        """The rows that have a text and a label.

        In an augmented file those are the originals. New rows come as their variants, so that none can
        land among the test rows; rows that the teacher labelled are left out.
        """
        self.require_labels()
        lineage, originals = self._lineage, self.original_rows
        variants = defaultdict(list)
        used: set[str] = set()
        for row in self.labelled_rows:
            source, methods = lineage[row]
            if methods and TEACHER not in methods:
                variants[source, self.labels[row]].append(self.texts[row])
                used |= methods
        return LabelledData(
            self.name,
            [self.texts[row] for row in originals],
            [self.labels[row] for row in originals],
            variants=[variants[lineage[row][0], self.labels[row]] for row in originals] if used else None,
            variant_methods=frozenset(used),
        )

    def tagged(self) -> TaggedData:
        """The rows that have a text; in an augmented file, the originals."""
        if self.entities is None:
            raise AugmentError("file.no_entities")
        rows = [
            row for row, (_, methods) in enumerate(self._lineage) if not methods and self.texts[row].strip()
        ]
        return TaggedData(self.name, [self.texts[row] for row in rows], [self.entities[row] for row in rows])


def make_dataset(
    name: str,
    table: Table,
    lines: Sequence[int],
    *,
    text_column: str | None = None,
    label_column: str | None = None,
    entity_column: str | None = None,
) -> Dataset:
    """A column left as None is found by its name, or failing that by what it holds; "" means none."""
    if not table.rows:
        raise AugmentError("file.no_rows")
    text, label, entity = (
        columns.named_column(table, chosen) if chosen else None
        for chosen in (text_column, label_column, entity_column)
    )
    bookkeeping = [column for pair in generations(table.columns) for column in pair]
    if entity_column is None:
        entity = columns.guess_entity_column(table)
    if text is None:
        text = columns.guess_text_column(table, [label, entity, *bookkeeping])
    if label_column is None:
        label = columns.guess_label_column(table, [text, entity, *bookkeeping])
    if text in (label, entity):
        raise AugmentError("file.same_column", name=text)
    dataset = Dataset(name, table, lines, text, label)
    if entity is None:
        return dataset
    entities = list(map(read_entities, table.column(entity), dataset.texts, lines))
    return replace(dataset, entities=entities, entity_column=entity)
