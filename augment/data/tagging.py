"""Between entities as character offsets and entities as tags on tokens."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from augment.text import parse
from augment.text.candidate import Edit, Entity
from augment.text.tokens import Span

_KANA_OR_KANJI = re.compile("[ぁ-ゖァ-ヺ一-鿿ｦ-ﾝ]")
_LATIN_END = re.compile(r"[A-Za-z0-9]\Z")


def locate(tokens: Sequence[str], text: str) -> list[Span] | None:
    """Where the tokens lie, or None unless they spell the text with only white space between them."""
    spans = []
    position = 0
    for token in tokens:
        start = text.find(token, position)
        if not token or start < 0 or text[position:start].strip():
            return None
        position = start + len(token)
        spans.append((start, position))
    return None if text[position:].strip() else spans


def join_tokens(tokens: Sequence[str], stated: str = "") -> tuple[str, list[Span]]:
    """The sentence and its tokens' offsets. Japanese gets a space only between two Latin words."""
    if spans := locate(tokens, stated):
        return stated, spans
    japanese = 4 * sum(bool(_KANA_OR_KANJI.search(token)) for token in tokens) >= len(tokens)
    pieces: list[str] = []
    spans = []
    position = 0
    for before, token in pairwise(["", *tokens]):
        # Data tagged character by character spells a Latin word in single letters.
        latin_words = _LATIN_END.search(before) and _LATIN_END.match(token[0]) and len(before + token) > 2
        gap = " " if before and (latin_words or not japanese) else ""
        pieces += gap, token
        position += len(gap) + len(token)
        spans.append((position - len(token), position))
    return "".join(pieces), spans


def entities_of_tags(tokens: Sequence[Span], tags: Sequence[str]) -> list[Entity]:
    """Reads BIO, IOB1, BIOES and BILOU alike."""
    entities: list[Entity] = []
    open_type = None
    for (start, end), tag in zip(tokens, tags, strict=True):
        place, kind = tag[0], tag[2:]
        if place in "IEL" and kind == open_type:
            entities[-1] = entities[-1]._replace(end=end)
        elif place != "O":
            entities.append(Entity(start, end, kind))
        open_type = kind if place in "BI" else None
    return entities


def bio_tags(tokens: Sequence[Span], entities: Iterable[Entity]) -> list[str]:
    tags = ["O"] * len(tokens)
    index = 0
    for start, end, kind in sorted(entities):
        place = "B"
        while index < len(tokens) and tokens[index][0] < end:
            if tokens[index][0] >= start:
                tags[index] = f"{place}-{kind}" if kind else place
                place = "I"
            index += 1
    return tags


def tokenise(text: str, entities: Sequence[Entity], kept: Sequence[Span] = ()) -> list[Span]:
    """Tokens that never cross an entity's edge. The `kept` ones stay; the parser splits the rest."""
    entity_edges = {edge for start, end, _ in entities for edge in (start, end)}
    covered = {offset for start, end in kept for offset in range(start, end)}
    rest = "".join(" " if offset in covered else character for offset, character in enumerate(text))
    gaps = [match.span() for match in re.finditer(r"\S+", rest)]
    word_edges = set(entity_edges)
    # The parser is slow beside all this, and a lone Latin word needs none.
    if not all(text[start:end].isascii() and text[start:end].isalpha() for start, end in gaps):
        word_edges |= {edge for token in parse(text).tokens for edge in (token.start, token.end)}
    tokens: list[Span] = []
    for (start, end), cuts in [(gap, word_edges) for gap in gaps] + [(token, entity_edges) for token in kept]:
        tokens += pairwise([start, *(cut for cut in range(start + 1, end) if cut in cuts), end])
    return sorted(tokens)


def surviving_tokens(tokens: Sequence[Span], edits: Sequence[Edit]) -> dict[Span, int]:
    """The tokens that no edit touches: each one's new offsets, and its index among `tokens`."""
    survivors = {}
    done = shift = 0
    for index, (start, end) in enumerate(tokens):
        while done < len(edits) and edits[done].end <= start:
            shift += len(edits[done].replacement) - (edits[done].end - edits[done].start)
            done += 1
        if done == len(edits) or edits[done].start >= end:
            survivors[start + shift, end + shift] = index
    return survivors
