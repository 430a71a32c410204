"""Telling a text file's format from its name and its first lines."""

import csv
import re
from collections.abc import Collection, Sequence
from itertools import islice
from typing import NamedTuple

from augment.data.columns import HEADER_SEARCH_ROWS, few_values, known_names
from augment.data.formats.conll import looks_like_conll
from augment.data.formats.delimited import usual_width
from augment.data.formats.lines import numbered_lines

SUFFIX_FORMATS = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".xlsx": "xlsx",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".conll": "conll",
    ".bio": "conll",
    ".iob": "conll",
    ".iob2": "conll",
}
_DELIMITERS = "\t,;|"
_JSON_START = re.compile(r'\s*+(\[\s*+)?\{\s*+"')


class Layout(NamedTuple):
    format: str
    delimiter: str = "\t"
    padded: bool = False


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _delimited(delimiter: str, header: str = "") -> Layout:
    padded = delimiter != "\t" and header.count(delimiter + " ") == header.count(delimiter) > 0
    return Layout("tsv" if delimiter == "\t" else "csv", delimiter, padded)


def _by_header(lines: Sequence[str], chosen: Collection[str]) -> Layout | None:
    """The layout under which a line names a text and a label column, or the first wide line one of them."""
    for needed in (2, 1):
        for delimiter in _DELIMITERS:
            wide = [line for line in lines if len(_cells(line, delimiter)) > 1]
            # In prose, a comma after the word "question" makes no table.
            if needed == 1 and 2 * len(wide) <= len(lines):
                continue
            for line in wide if needed == 2 else wide[:1]:
                if known_names(_cells(line, delimiter), chosen) >= needed:
                    return _delimited(delimiter, line)
    return None


def _by_regularity(lines: Sequence[str], delimiters: str) -> Layout | None:
    """The layout that splits most lines into the same number of cells, two or more."""

    def agreement(delimiter: str) -> int:
        rows = [_cells(line.replace('"', "") if delimiter == "\t" else line, delimiter) for line in lines]
        width = usual_width(rows)
        return sum(len(row) == width for row in rows) if width > 1 else 0

    best = max(delimiters, key=agreement)
    return _delimited(best) if 2 * agreement(best) > len(lines) else None


def _by_labels(lines: Sequence[str]) -> Layout | None:
    """Prose has commas too. A table has as many on every line, and labels at one end."""
    for delimiter in ",;":
        rows = [_cells(line, delimiter) for line in lines]
        if len(rows) > 3 and len({len(row) for row in rows}) == 1 and len(rows[0]) > 1:
            ends = ([row[place] for row in rows[1:]] for place in (0, -1))
            if any(
                few_values(cells) and all(cell.isascii() and " " not in cell for cell in cells)
                for cells in ends
            ):
                return _delimited(delimiter, lines[0])
    return None


def sniff(text: str, suffix: str, stated: str | None, chosen: Collection[str]) -> Layout:
    """`stated` is the format that the user named, and `chosen` the columns."""
    filled = (line[:2_000] for _, line in numbered_lines(text[:1_000_000]) if line.strip())
    lines = list(islice(filled, HEADER_SEARCH_ROWS))
    expected = stated or SUFFIX_FORMATS.get(suffix)
    if expected in ("jsonl", "conll", "lines") or stated == "tsv":
        return Layout(expected or "tsv")
    if not stated and _JSON_START.match(text):
        return Layout("jsonl")
    if expected != "csv" and looks_like_conll(lines) and known_names(lines[0].split("\t"), chosen) < 2:
        return Layout("conll")
    if layout := _by_header(lines, chosen):
        return layout
    if expected in ("csv", "tsv") and lines and known_names(_cells(lines[0], ","), chosen) == 1:
        return _delimited("," if expected == "csv" else "\t", lines[0])
    if expected in ("csv", "tsv"):
        return _by_regularity(lines, _DELIMITERS) or _delimited("," if expected == "csv" else "\t")
    return _by_regularity(lines, "\t") or _by_labels(lines) or Layout("lines")
