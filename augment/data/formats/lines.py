"""Plain text with one text a line, and the `label<TAB>text` lines of the EDA paper's tool."""

import io
from collections.abc import Iterable, Iterator

from augment.data.table import Record


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    # Unlike str.splitlines, this does not break at U+2028 or a form feed, which a text may hold.
    return enumerate((line.rstrip("\r\n") for line in io.StringIO(text, newline="")), start=1)


def read_lines(text: str) -> Iterator[Record]:
    return (Record(number, (line,)) for number, line in numbered_lines(text))


def write_lines(rows: Iterable[Iterable[str]], stream: io.TextIOBase) -> None:
    """The format has no quoting, so a tab or a line break inside a cell becomes a space."""
    spaces = str.maketrans("\t\r\n", "   ")
    stream.writelines("\t".join(cell.translate(spaces) for cell in row) + "\n" for row in rows)
