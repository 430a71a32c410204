"""CoNLL: a token and its tag on each line, and a blank line after each sentence.

A sentence becomes a row with the columns `text`, `entities` and `tokens`. Columns between token and tag
are kept as `features`, and `# name = value` comments above a sentence as further columns.
"""

import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from augment.data.formats.lines import numbered_lines
from augment.data.table import Record, cell_text, is_blank, records_of_objects
from augment.data.tagging import bio_tags, entities_of_tags, join_tokens
from augment.errors import AugmentError
from augment.text.candidate import Entity
from augment.text.tokens import Span

TEXT, ENTITIES, TOKENS, FEATURES = "text", "entities", "tokens", "features"

_TAG = re.compile(r"O|[BIESLU](-.+)?")
_COMMENT = re.compile(r"# ([^=\t]+) = ?(.*)")


def _fields(line: str) -> list[str]:
    # Only spaces and tabs separate: a full-width space is a token in Japanese data.
    if "\t" in line.strip(" \t"):
        return [field.strip(" ") for field in line.rstrip(" \t").split("\t")]
    return [field for field in line.strip("\t").split(" ") if field]


def _is_token_line(line: str) -> bool:
    fields = _fields(line)
    return len(fields) > 1 and _TAG.fullmatch(fields[-1]) is not None and not _COMMENT.fullmatch(line)


def looks_like_conll(lines: Sequence[str]) -> bool:
    content = [line for line in lines if line.strip() and not line.startswith("#")]
    tags = [_fields(line)[-1] for line in content if _is_token_line(line) and " " not in _fields(line)[0]]
    return len(tags) > 0.8 * len(content) and any(tag == "O" or "-" in tag for tag in tags)


def _comment_value(value: str) -> str:
    try:
        return str(json.loads(value)) if value.startswith('"') else value
    except ValueError:
        return value


def _sentence(lines: Iterable[tuple[int, str]]) -> dict[str, Any] | None:
    comments: dict[str, Any] = {}
    rows = []
    for number, line in lines:
        if line.startswith("-DOCSTART-"):
            continue
        if _is_token_line(line) and _fields(line)[0]:
            rows.append(_fields(line))
        elif comment := _COMMENT.fullmatch(line):
            comments[comment[1]] = _comment_value(comment[2])
        elif rows or not line.startswith("#"):
            raise AugmentError("file.bad_conll_line", line=number)
    if not rows:
        return None
    tokens = [row[0] for row in rows]
    text, spans = join_tokens(tokens, comments.pop(TEXT, ""))
    entities = [list(entity) for entity in entities_of_tags(spans, [row[-1] for row in rows])]
    cells: dict[str, Any] = {TEXT: text, ENTITIES: entities, TOKENS: tokens}
    if any(len(row) > 2 for row in rows):
        cells[FEATURES] = [row[1:-1] for row in rows]
    return cells | {
        name: value for name, value in comments.items() if name not in (ENTITIES, TOKENS, FEATURES)
    }


def _sentences(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for blank, group in groupby(numbered_lines(text), key=lambda item: not item[1].strip()):
        lines = list(group)
        if not blank and (sentence := _sentence(lines)):
            yield lines[0][0], sentence


def read_conll(text: str) -> tuple[tuple[str, ...], list[Record]]:
    return records_of_objects(_sentences(text))


def _one_line(cell: Any) -> str:
    text = cell_text(cell)
    return json.dumps(text, ensure_ascii=False) if re.search(r'^"|[\t\r\n]', text) else text


def write_sentence(
    stream: io.TextIOBase,
    text: str,
    tokens: Sequence[Span],
    entities: Sequence[Entity],
    features: Sequence[Sequence[str]] | None,
    comments: Mapping[str, Any] | None,
) -> None:
    if not tokens:
        return
    words = [text[start:end] for start, end in tokens]
    if comments is not None:
        # The spacing is stated only where the tokens alone would not give it back.
        spacing = {} if join_tokens(words)[0] == text else {TEXT: text}
        for name, cell in {**comments, **spacing}.items():
            if not is_blank(cell):
                key = re.sub(r"[=\t\r\n]", "_", name)
                stream.write(f"# {key} = {_one_line(cell)}\n")
    for index, (word, tag) in enumerate(zip(words, bio_tags(tokens, entities), strict=True)):
        stream.write("\t".join([word, *(features[index] if features else ()), tag]) + "\n")
    stream.write("\n")
