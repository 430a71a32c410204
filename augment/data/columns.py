"""Finding a table's header, and which of its columns hold the text, the label and the entities."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from statistics import fmean

from augment.data.spans import holds_spans
from augment.data.table import Record, Table, cell_text, is_blank, listing
from augment.errors import AugmentError

# The first name of each list beats the others, which are as good as one another.
TEXT_NAMES = (
    "text", "texts", "sentence", "sentences", "review", "reviews", "review_text", "review_body", "comment",
    "comments", "content", "body", "message", "tweet", "utterance", "question", "document", "feedback",
    "本文", "テキスト", "文", "文章", "レビュー", "レビュー本文", "コメント", "内容", "投稿", "投稿本文",
    "発話", "感想", "口コミ", "質問", "例文", "ツイート",
)  # fmt: skip
LABEL_NAMES = (
    "label", "labels", "class", "category", "sentiment", "target", "intent", "polarity", "topic", "emotion",
    "ラベル", "正解", "正解ラベル", "分類", "クラス", "カテゴリ", "カテゴリー", "極性", "感情", "評価",
    "意図",
)  # fmt: skip
ENTITY_NAMES = ("entities", "spans", "ents", "label", "labels", "固有表現")

HEADER_SEARCH_ROWS = 50
_SAMPLE_ROWS = 1_000
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_PLAIN_NAME = re.compile(r"[A-Za-z_][\w.]{0,30}", re.ASCII)


def fold(name: str) -> str:
    """The name without what typing it another way changes: case, width and spacing."""
    return "_".join(unicodedata.normalize("NFKC", name).casefold().replace("\ufeff", "").split())


def known_names(cells: Iterable[str], chosen: Collection[str] = ()) -> int:
    """0, 1 or 2: whether the cells name a text column, and whether they name a label column."""
    names = {fold(cell[:100]) for cell in cells}
    has_text = not names.isdisjoint([*TEXT_NAMES, *map(fold, chosen)])
    return has_text + (not names.isdisjoint(LABEL_NAMES))


def _filled(record: Record) -> int:
    return sum(not is_blank(cell) for cell in record.cells)


def _recurs(record: Record, below: Sequence[Record]) -> bool:
    """Whether a cell comes again in its column, as a label does and a column's name does not."""
    return any(
        cell == other and cell.strip()
        for row in below
        if row.cells != record.cells
        for cell, other in zip(record.cells, row.cells, strict=False)
    )


def _reads_as_names(record: Record, below: Sequence[Record], header_is_usual: bool) -> bool:
    cells = [cell.strip() for cell in record.cells if cell.strip()]
    if not below or _recurs(record, below) or any(_NUMBER.fullmatch(cell) for cell in cells):
        return False
    if all(_PLAIN_NAME.fullmatch(cell) for cell in cells) and len(cells) > 1:
        return True
    # Otherwise it takes a column of labels or numbers below, to which this row's cell is a stranger.
    columns = zip(*(row.cells for row in below if len(row.cells) == len(record.cells)), strict=True)
    regular = any(
        all(map(_NUMBER.fullmatch, cells_below)) or 2 * len(set(cells_below)) <= len(cells_below)
        for cells_below in columns
        if any(cells_below)
    )
    short = max(map(len, cells)) <= 12
    return regular if header_is_usual else short and regular


def find_table(
    records: Sequence[Record], *, header: bool | None, header_is_usual: bool, chosen: Collection[str]
) -> tuple[int, bool]:
    """The index of the record where the table starts, past any title, and whether that one is a header."""
    top = records[:HEADER_SEARCH_ROWS]
    sample = records[:_SAMPLE_ROWS]
    widths = sorted(map(_filled, top))
    least = min(2, widths[len(widths) // 2])
    first = next(index for index, record in enumerate(top) if _filled(record) >= least)
    if header is False:
        return 0, False
    for index, record in enumerate(top):
        known = known_names(record.cells, chosen)
        # One familiar word further down is more likely a short text than a header.
        at_top = index == first or (index > first and max(map(_filled, top[:index])) < _filled(record))
        if known == 2 or (known and at_top and not _recurs(record, sample[index + 1 :])):
            return index, True
    if header or _reads_as_names(top[first], sample[first + 1 :], header_is_usual):
        return first, True
    return 0, False


def unique_names(names: Iterable[str]) -> tuple[str, ...]:
    taken: dict[str, None] = {}
    for position, name in enumerate(names, start=1):
        name = name.strip() or f"column_{position}"
        while name in taken:
            name += f"_{position}"
        taken[name] = None
    return tuple(taken)


def named_column(table: Table, name: str) -> str:
    """The column that the user means: by its name, loosely spelt, or by its position from 1."""
    positions = {str(position): column for position, column in enumerate(table.columns, start=1)}
    spellings = positions | {fold(column): column for column in reversed(table.columns)}
    found = name if name in table.columns else spellings.get(fold(name))
    if found is None:
        raise AugmentError("file.no_such_column", name=name, names=listing(table.columns))
    return found


def _sample(table: Table, column: str) -> list[object]:
    """Cells from all over the column, since a file is often sorted by label."""
    index = table.columns.index(column)
    step = len(table.rows) // _SAMPLE_ROWS | 1
    return [row[index] for row in table.rows[::step] if not is_blank(row[index])]


def _with_names(columns: Iterable[str], names: Sequence[str]) -> list[str]:
    matches = sorted(
        (name for name in columns if fold(name) in names), key=lambda name: names.index(fold(name))
    )
    return [name for name in matches if fold(name) == names[0]] or matches


def guess_entity_column(table: Table) -> str | None:
    """A column of spans under any name: copied unchanged to a new row, its offsets would be wrong."""
    named = [column for name in ENTITY_NAMES for column in table.columns if fold(column) == name]
    found = chain(
        (column for column in named if holds_spans(table.column(column), well_formed=False)),
        (column for column in table.columns if holds_spans(_sample(table, column), well_formed=True)),
    )
    return next(found, None)


def guess_text_column(table: Table, taken: Collection[str | None]) -> str:
    """A column with a text's name; among several, or with none, the one with the most words."""

    def wordiness(column: str) -> float:
        cells = [cell for cell in _sample(table, column) if isinstance(cell, str)]
        # An address or an id is long too, but has no spaces and no Japanese.
        weights = [
            sum(map(str.isalpha, cell[:200])) * (0.1 if cell.isascii() and " " not in cell else 1)
            for cell in cells
        ]
        return fmean(weights) * len(set(cells)) / len(cells) if cells else 0

    free = [column for column in table.columns if column not in taken]
    named = _with_names(free, TEXT_NAMES)
    best = max(
        named or [column for column in free if fold(column) not in LABEL_NAMES], key=wordiness, default=None
    )
    if best is None or not (named or len(table.columns) == 1 or wordiness(best)):
        raise AugmentError("file.no_text_column", names=listing(table.columns))
    return best


def few_values(cells: Sequence[str]) -> bool:
    """Whether the cells repeat a few values, as labels do."""
    return 2 <= len({fold(cell).rstrip(".。") for cell in cells}) <= min((len(cells) + 1) // 2, 100)


def guess_label_column(table: Table, taken: Collection[str | None]) -> str | None:
    """A column with a label's name, or else the only one whose few values repeat."""
    free = [column for column in table.columns if column not in taken]
    if named := _with_names(free, LABEL_NAMES):
        return named[0]
    repeating = [column for column in free if few_values(list(map(cell_text, _sample(table, column))))]
    return repeating[0] if len(repeating) == 1 else None
