"""The augmented table: each original with its new rows after it, and a summary of what it holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from augment.data.formats.conll import FEATURES, TOKENS
from augment.data.new_rows import NewRow
from augment.data.provenance import METHOD, ORIGINAL, SCORE_PREFIX, SOURCE_ROW, UNLABELLED_ROW, make_room
from augment.data.run import Run
from augment.data.spans import as_list, moved_spans
from augment.data.table import ABSENT, Note, Row, cell_text, listing
from augment.data.tagging import locate, surviving_tokens, tokenise
from augment.data.writing import Roles, write_rows
from augment.models import masked_lm
from augment.text import detect_language
from augment.text.tokens import Language

_SCORE_DIGITS = 4


@dataclass
class Summary:
    originals: int = 0
    new: int = 0
    without_candidates: int = 0
    """Originals that got no new row."""
    teacher_labelled: int = 0
    neutralised: int = 0
    """CSV cells that got an apostrophe, so that a spreadsheet will not run them."""
    before: Counter[str] = field(default_factory=Counter)
    """Rows by class."""
    after: Counter[str] = field(default_factory=Counter)
    notes: list[Note] = field(default_factory=list)
    """All of this in words."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.notes))


class Tally:
    """Counts new rows as they pass, so that a run of any size can be summed up."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._sources: set[int] = set()
        self._model_languages: set[Language] = set()
        self._made: Counter[str] = Counter()
        self._taught: Counter[str] = Counter()

    def add(self, row: NewRow) -> NewRow:
        if row.label is None:
            self._sources.add(row.source)
            if "probability" in row.scores or "fluency" in row.scores:
                source = self._run.dataset.texts[row.source]
                self._model_languages.add(self._run.recipe.language or detect_language(source))
            self._made[self._run.dataset.labels[row.source]] += 1
        else:
            self._taught[row.label] += 1
        return row

    def summary(self, neutralised: int = 0) -> Summary:
        dataset, recipe, unlabelled = self._run.dataset, self._run.recipe, self._run.unlabelled
        before = dataset.class_sizes.copy()
        after = Counter(
            {label: count + self._made[label] + self._taught[label] for label, count in before.items()}
        )
        originals, taught = len(dataset.texts), self._taught.total()
        new, without = self._made.total() + taught, originals - len(self._sources)
        largest = max(before.values(), default=0)
        short = [label for label in before if before[label] + self._made[label] < largest]
        left_out = len(unlabelled.texts) - taught if unlabelled else 0
        renamed = [
            old
            for old, name in zip(dataset.table.columns, Output(self._run).columns, strict=False)
            if old != name
        ]
        models = sorted({masked_lm(language, recipe.model).name for language in self._model_languages})
        notes = [
            (True, Note("file.wrote", {"originals": originals, "new": new})),
            (without and recipe.methods, Note("file.without_candidates", {"count": without})),
            (short and recipe.balance, Note("file.still_short", {"names": listing(short)})),
            (taught, Note("file.teacher_labelled", {"count": taught})),
            (left_out, Note("file.unlabelled_left_out", {"count": left_out})),
            (models, Note("file.models_used", {"names": ", ".join(models)})),
            (renamed, Note("file.columns_renamed", {"names": listing(renamed)})),
            (neutralised, Note("file.neutralised", {"count": neutralised})),
        ]
        said = [note for applies, note in notes if applies]
        return Summary(originals, new, without, taught, neutralised, before, after, said)


class Output:
    def __init__(self, run: Run) -> None:
        self._run = run
        dataset, unlabelled = run.dataset, run.unlabelled
        extra = (
            [name for name in unlabelled.table.columns if name != unlabelled.text_column]
            if unlabelled
            else []
        )
        self._inputs = tuple(dict.fromkeys([*dataset.table.columns, *extra]))
        self._place = {name: place for place, name in enumerate(self._inputs)}
        self._padding = (ABSENT,) * (len(self._inputs) - len(dataset.table.columns))
        self._label_cells: dict[str, Any] = {}
        if unlabelled and dataset.label_column is not None:
            self._label_cells = dict(
                zip(dataset.labels, dataset.table.column(dataset.label_column), strict=True)
            )
        added = [SOURCE_ROW, METHOD, *(SCORE_PREFIX + name for name in run.score_names)]
        added += [UNLABELLED_ROW] if unlabelled else []
        self._no_scores = (ABSENT,) * (len(added) - 2)
        self.columns = (*make_room(self._inputs, added), *added)

    def rows(self, new_rows: Iterable[NewRow]) -> Iterator[Row]:
        """`new_rows` come in the run's order. Rows are numbered from 1."""
        originals = self._run.dataset.table.rows
        written = 0

        def originals_up_to(count: int) -> Iterator[Row]:
            nonlocal written
            for index in range(written, count):
                yield (*originals[index], *self._padding, index + 1, ORIGINAL, *self._no_scores)
            written = max(written, count)

        for row in new_rows:
            yield from originals_up_to(row.source + 1 if row.label is None else len(originals))
            scores = [
                round(row.scores[name], _SCORE_DIGITS) if name in row.scores else ABSENT
                for name in self._run.score_names
            ]
            if row.label is None:
                place = (ABSENT,) if self._run.unlabelled else ()
                yield (*self._variant(row), *self._padding, row.source + 1, row.method, *scores, *place)
            else:
                yield (*self._taught(row, row.label), ABSENT, row.method, *scores, row.source + 1)
        yield from originals_up_to(len(originals))

    def write(
        self, stream: IO[bytes], new_rows: Iterable[NewRow], format: str, *, for_pipe: bool = False
    ) -> Summary:
        dataset = self._run.dataset
        names = dict(zip(self._inputs, self.columns, strict=False))
        label, entities = (names.get(name or "") for name in (dataset.label_column, dataset.entity_column))
        roles = Roles(names[dataset.text_column], label, entities)
        tally = Tally(self._run)
        rows = self.rows(map(tally.add, new_rows))
        return tally.summary(write_rows(stream, self.columns, rows, format, roles, for_pipe=for_pipe))

    def _variant(self, row: NewRow) -> list[Any]:
        dataset = self._run.dataset
        cells = list(dataset.table.rows[row.source])
        cells[self._place[dataset.text_column]] = row.text
        if dataset.entity_column is not None:
            place = self._place[dataset.entity_column]
            if row.entities:
                cells[place] = moved_spans(cells[place], row.entities, row.text)
            if TOKENS in dataset.table.columns:
                self._retokenise(cells, row)
        return cells

    def _retokenise(self, cells: list[Any], row: NewRow) -> None:
        """Tokens that no edit touched keep their edges and their features."""
        words = list(map(cell_text, as_list(cells[self._place[TOKENS]]) or ()))
        source_tokens = locate(words, self._run.dataset.texts[row.source])
        if source_tokens is None:
            # They are in a tool's own shape, and would describe the original.
            cells[self._place[TOKENS]] = ABSENT
            return
        kept = surviving_tokens(source_tokens, row.edits)
        tokens = tokenise(row.text, row.entities, list(kept))
        cells[self._place[TOKENS]] = [row.text[start:end] for start, end in tokens]
        features = (
            as_list(cells[self._place[FEATURES]]) if FEATURES in self._run.dataset.table.columns else None
        )
        if features and len(features) == len(words) and isinstance(features[0], list):
            unknown = ["_"] * len(features[0])
            cells[self._place[FEATURES]] = [
                features[kept[token]] if token in kept else unknown for token in tokens
            ]

    def _taught(self, row: NewRow, label: str) -> list[Any]:
        dataset, unlabelled = self._run.dataset, self._run.unlabelled
        assert unlabelled is not None and dataset.label_column is not None
        cells = dict(zip(unlabelled.table.columns, unlabelled.table.rows[row.source], strict=True))
        del cells[unlabelled.text_column]
        cells |= {dataset.text_column: row.text, dataset.label_column: self._label_cells[label]}
        return [cells.get(name, ABSENT) for name in self._inputs]
