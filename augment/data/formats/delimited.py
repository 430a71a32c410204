"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from augment.data.formats.lines import numbered_lines
from augment.data.limits import MAX_CELL_LENGTH
from augment.data.table import Record, Row, cell_text, filled_records
from augment.errors import AugmentError

# Apostrophes are skipped so that a text which already starts with one survives the round trip.
# Japanese Excel takes the full-width signs for their ASCII twins. A plain number is no formula.
_FORMULA = re.compile(
    r"'*+(?![-+]?(?:[0-9]*+\.)?[0-9]++(?:[eE][-+]?[0-9]++)?\Z)(?:[\t\r]|\s*+[-=+@＝＋－＠])"
)
_QUOTED_CELL = r'"(?:[^"]++|"")*+"'
_EVERY_QUOTE_IS_SYNTAX = re.compile(rf'(?:(?:{_QUOTED_CELL}|[^"\t\r\n]*+)[\t\r\n])*+')


def restore_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def usual_width(rows: Iterable[Sequence[str]]) -> int:
    """The most common number of cells; the larger on a tie, since a title is narrower than its table."""
    widths = Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _quoted_records(text: str, delimiter: str, padded: bool) -> Iterator[Record]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, strict=True, skipinitialspace=padded
    )
    line = 1
    try:
        for cells in reader:
            yield Record(line, tuple(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error) and reader.line_num == line:
            raise AugmentError("file.cell_too_long", line=line, limit=MAX_CELL_LENGTH) from None
        raise AugmentError("file.unclosed_quote", line=line) from None


def _literal_records(text: str, delimiter: str) -> Iterator[Record]:
    return (Record(number, tuple(line.split(delimiter))) for number, line in numbered_lines(text))


def _misfits(records: list[Record]) -> int:
    """How many records are narrower than the table, not counting a title above it."""
    width = usual_width(record.cells for record in records)
    narrow = [len(record.cells) < width for record in records]
    return sum(narrow[narrow.index(False) :]) if records else 0


def _is_wrapped(cell: str) -> bool:
    return len(cell) > 1 and cell[0] == cell[-1] == '"'


def _either_reading(text: str, delimiter: str, padded: bool) -> list[Record]:
    """Spreadsheets quote their cells. Scripts often do not, and then a quote belongs to the text."""
    literal = list(filled_records(_literal_records(text, delimiter)))
    cells = chain.from_iterable(record.cells for record in literal)
    try:
        quoted = list(filled_records(_quoted_records(text, delimiter, padded)))
    except AugmentError:
        # A comma-separated file with commas or quotes around its texts was meant to be quoted.
        uneven = len({len(record.cells) for record in literal}) > 1
        if _misfits(literal) or (delimiter != "\t" and (uneven or any(map(_is_wrapped, cells)))):
            raise
        return literal
    if _misfits(literal) > _misfits(quoted):
        return quoted
    if len(quoted) < len(literal):
        if delimiter == "\t" and not _EVERY_QUOTE_IS_SYNTAX.fullmatch(text + "\n"):
            return literal
        starts = {record.line for record in quoted}
        swallowed = next(index for index, record in enumerate(literal) if record.line not in starts)
        widths = {len(record.cells) for record in literal[max(swallowed - 1, 0) :]}
        if swallowed and widths == {len(quoted[-1].cells)} != {1}:
            raise AugmentError("file.ambiguous_quote", line=literal[swallowed - 1].line)
        return quoted
    if delimiter != "\t" or [len(record.cells) for record in quoted] != [
        len(record.cells) for record in literal
    ]:
        return quoted
    # A writer that quotes either quotes the header too, or only cells that need it.
    needed = any(re.search('[",]', cell[1:-1]) for cell in cells if _is_wrapped(cell))
    quoting = needed or all(map(_is_wrapped, literal[0].cells)) or '"' in literal[0].cells[-1][:1]
    return quoted if quoting and _EVERY_QUOTE_IS_SYNTAX.fullmatch(text + "\n") else literal


def read_delimited(text: str, delimiter: str, *, quotes: bool | None, padded: bool) -> list[Record]:
    """`padded` says that a space follows each delimiter, as when a table is typed."""
    if quotes or (padded and '"' not in text):
        return list(filled_records(_quoted_records(text, delimiter, padded)))
    if quotes is False or '"' not in text:
        return list(filled_records(_literal_records(text, delimiter)))
    return _either_reading(text, delimiter, padded)


def write_tsv(columns: Sequence[str], rows: Iterable[Row], stream: io.TextIOBase) -> None:
    # The csv module leaves a lone carriage return unquoted unless it ends its lines with one.
    special = re.compile('["\t\r\n]').search
    for row in chain([columns], rows):
        cells = (
            '"' + cell.replace('"', '""') + '"' if special(cell) else cell for cell in map(cell_text, row)
        )
        stream.write("\t".join(cells) + "\n")


def write_csv(columns: Sequence[str], rows: Iterable[Row], stream: io.TextIOBase) -> int:
    """Returns how many cells got an apostrophe, so that a spreadsheet will not run them."""
    writer = csv.writer(stream)
    neutralised = 0
    for row in chain([columns], rows):
        cells = list(map(cell_text, row))
        for index, cell in enumerate(cells):
            if _FORMULA.match(cell):
                cells[index] = "'" + cell
                neutralised += 1
        writer.writerow(cells)
    return neutralised
