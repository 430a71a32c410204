"""What a visitor types, as separate texts. An entity is written like this: [Kyoto](Place)."""

import re
from typing import NamedTuple

from augment.errors import AugmentError
from augment.text import MAX_TEXT_LENGTH
from augment.text.candidate import Entity

MAX_LINES = 20


# The type starts with a capital or is Japanese, and has no dot or slash, so that a Markdown link stays text.
_TAGGED = re.compile(r"\[(?!MASK\])([^\[\]\s](?:[^\[\]]{0,98}[^\[\]\s])?)\]\(([A-Zァ-ヶ一-龥][\w-]{0,23})\)")


class Line(NamedTuple):
    text: str
    entities: tuple[Entity, ...] = ()


def read_line(typed: str) -> Line:
    text, *tagged = _TAGGED.split(typed)
    entities = []
    for mention, kind, after in zip(tagged[::3], tagged[1::3], tagged[2::3], strict=True):
        entities.append(Entity(len(text), len(text) + len(mention), kind))
        text += mention + after
    return Line(text, tuple(entities))


def read_lines(typed: str) -> list[Line]:
    if len(typed) > MAX_TEXT_LENGTH:
        raise AugmentError("playground.too_long", length=len(typed), limit=MAX_TEXT_LENGTH)
    lines = [line for line in re.split(r"\r\n?|\n", typed) if line.strip()]
    if len(lines) > MAX_LINES:
        raise AugmentError("playground.too_many_lines", count=len(lines), limit=MAX_LINES)
    return [read_line(line) for line in lines]
