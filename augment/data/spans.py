"""Entities as annotation tools store them in a cell: a JSON list of spans, in one of several shapes."""

import json
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from augment.data.table import is_blank
from augment.errors import AugmentError
from augment.text.candidate import Entity

_OFFSET_KEYS = (("start", "end"), ("start_offset", "end_offset"), ("begin", "end"))
_TYPE_KEYS = ("label", "type", "tag", "entity", "entity_group", "labels")
_MENTION_KEYS = ("text", "name", "word", "mention", "surface")
_TOKEN_OFFSET_KEYS = ("token_start", "token_end")


def as_list(cell: Any) -> list[Any] | None:
    """The list in a cell. CSV, TSV and Excel hold it as JSON text."""
    if isinstance(cell, str) and cell.startswith("["):
        try:
            cell = json.loads(cell)
        except (ValueError, RecursionError):
            return None
    return list(cell) if isinstance(cell, list | tuple) else None


def holds_spans(cells: Sequence[Any], *, well_formed: bool) -> bool:
    """Whether these are lists of spans, as opposed to labels or lists of labels."""
    first = next((spans[0] for spans in map(as_list, cells) if spans), None)
    return _entity(first) is not None if well_formed else isinstance(first, list | tuple | dict)


def _entity(span: Any) -> Entity | None:
    if isinstance(span, dict):
        pairs = [[span[start], span[end]] for start, end in _OFFSET_KEYS if start in span and end in span]
        offsets = pairs[0] if pairs else span.get("span")
        kind = next((span[key] for key in _TYPE_KEYS if key in span), None)
        span = [*offsets, kind] if isinstance(offsets, list) else None
    match span:
        case [int(start), int(end), str(kind) | int(kind) | [str(kind)]] if str(kind).isprintable():
            return Entity(start, end, str(kind).strip())
    return None


def _mention_key(span: Any) -> str | None:
    return next((key for key in _MENTION_KEYS if key in span), None) if isinstance(span, dict) else None


def read_entities(cell: Any, text: str, line: int) -> tuple[Entity, ...]:
    """The cell's entities in order of position, checked against the text."""
    spans = [] if is_blank(cell) else as_list(cell)
    if spans is None:
        raise AugmentError("file.bad_span", line=line)
    entities = []
    for span in spans:
        entity = _entity(span)
        if entity is None:
            raise AugmentError("file.bad_span", line=line)
        start, end, _ = entity
        if not 0 <= start < end <= len(text):
            raise AugmentError("file.span_outside", line=line, start=start, end=end, length=len(text))
        if (key := _mention_key(span)) and span[key] != text[start:end]:
            raise AugmentError("file.span_mismatch", line=line, stated=span[key], found=text[start:end])
        entities.append(entity)
    entities.sort()
    if any(second.start < first.end for first, second in pairwise(entities)):
        raise AugmentError("file.spans_overlap", line=line)
    return tuple(entities)


def _moved(span: Any, entity: Entity, text: str) -> Any:
    if not isinstance(span, dict):
        return [entity.start, entity.end, span[2]]
    values: dict[str, Any] = {"span": [entity.start, entity.end]}
    for start, end in _OFFSET_KEYS:
        values |= {start: entity.start, end: entity.end}
    if key := _mention_key(span):
        values[key] = text[entity.start : entity.end]
    return {key: values.get(key, value) for key, value in span.items() if key not in _TOKEN_OFFSET_KEYS}


def moved_spans(cell: Any, entities: Sequence[Entity], text: str) -> list[Any]:
    """The cell's spans, in their own shape, at the offsets that `entities` have in a new text."""
    spans = sorted(as_list(cell) or [], key=lambda span: _entity(span) or ())
    return [_moved(span, entity, text) for span, entity in zip(spans, sorted(entities), strict=True)]
