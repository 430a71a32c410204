"""JSON Lines. A file that holds one JSON array of objects is read too."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from augment.data.formats.lines import numbered_lines
from augment.data.table import ABSENT, Record, Row, records_of_objects
from augment.errors import AugmentError


def _objects(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    is_array = text.lstrip().startswith("[")
    for number, source in [(1, text)] if is_array else numbered_lines(text):
        if not source.strip():
            continue
        try:
            value = json.loads(source)
        except (ValueError, RecursionError) as error:
            line = number + getattr(error, "lineno", 1) - 1
            raise AugmentError("file.bad_json", line=line, column=getattr(error, "colno", 1)) from None
        for line, item in enumerate(value, start=1) if is_array else [(number, value)]:
            if not isinstance(item, dict):
                raise AugmentError("file.not_an_object", line=line)
            yield line, item


def read_jsonl(text: str) -> tuple[tuple[str, ...], list[Record]]:
    return records_of_objects(_objects(text))


def write_jsonl(columns: Sequence[str], rows: Iterable[Row], stream: io.TextIOBase) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    for row in rows:
        line = encode({name: cell for name, cell in zip(columns, row, strict=True) if cell is not ABSENT})
        # Some readers take these for line ends.
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator, f"\\u{ord(separator):04x}")
        stream.write(line + "\n")
