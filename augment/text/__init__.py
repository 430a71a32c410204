"""Parsing: from a text to a `Document`."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from augment.errors import AugmentError
from augment.text.candidate import Entity
from augment.text.document import Document, Grammar
from augment.text.protection import sealed_spans
from augment.text.tokens import Language

LANGUAGES: tuple[Language, ...] = ("ja", "en")

# Far above any sentence or review, and far below the length at which MeCab crashes the process.
MAX_TEXT_LENGTH = 20_000

_JAPANESE_LETTER = re.compile("[ぁ-ゖァ-ヺ一-鿿ｦ-ﾝ]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_LATIN_WORD = re.compile(r"(?<!\S)[A-Za-z][A-Za-z'’]*[,.!?]?(?!\S)")


def detect_language(text: str) -> Language:
    """Japanese, unless it is English that only quotes a few Japanese letters."""
    if text.isascii() or not (letters := len(_JAPANESE_LETTER.findall(text))):
        return "en"
    # Hiragana carry the grammar, so they count for more than a borrowed noun does.
    return "ja" if letters + 2 * len(_HIRAGANA.findall(text)) > 2 * len(_LATIN_WORD.findall(text)) else "en"


@cache
def grammar_of(language: Language) -> Grammar:
    if language == "ja":
        from augment.text import japanese

        return japanese
    from augment.text import english

    return english


def check_length(text: str) -> None:
    if len(text) > MAX_TEXT_LENGTH:
        raise AugmentError("text.too_long", length=len(text), limit=MAX_TEXT_LENGTH)


def words(text: str, language: Language | None = None) -> list[str]:
    check_length(text)
    return grammar_of(language or detect_language(text)).words(text)


def parse(
    text: str,
    language: Language | None = None,
    protect: Iterable[str] = (),
    entities: Sequence[Entity] = (),
    *,
    as_published: bool = False,
) -> Document:
    """With `as_published`, only the user's own phrases and entities are protected."""
    check_length(text)
    language = language or detect_language(text)
    grammar = grammar_of(language)
    tokens = grammar.plain_tokens(text) if as_published else grammar.tokenize(text)
    protected = set() if as_published else grammar.guarded(tokens)
    sealed = sealed_spans(text, protect, patterns=not as_published)
    sealed += [(entity.start, entity.end) for entity in entities]
    if sealed:
        covered = bytearray(len(text))
        for start, end in sealed:
            covered[start:end] = b"\1" * (end - start)
        protected.update(index for index, token in enumerate(tokens) if 1 in covered[token.start : token.end])
    return Document(text, language, grammar, tokens, frozenset(protected), sealed, entities)
