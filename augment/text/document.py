"""A parsed text, and the protocol behind which the two languages differ."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Protocol, TypeVar

from augment.text.candidate import Edit, Entity
from augment.text.tokens import Language, Span, Token

Change = tuple[Edit, ...]
"""The edits that make one alteration, such as a new noun and its a/an."""

Phrase = range
"""A run of tokens, by index."""


@dataclass(frozen=True)
class Document:
    text: str
    language: Language
    grammar: "Grammar"
    tokens: Sequence[Token]
    protected: frozenset[int]
    """Tokens that no edit may touch."""
    sealed: Sequence[Span]
    """Stretches such as URLs and protected phrases, into which nothing may be inserted."""
    entities: Sequence[Entity] = ()
    analyses: dict[object, Any] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def replaceable(self) -> list[int]:
        """The content words that stand on their own, outside names, idioms and protected stretches."""
        return [index for index in self.grammar.free_words(self) if index not in self.protected]

    @cached_property
    def word_count(self) -> int:
        return len([token for token in self.tokens if token.is_word])

    def span(self, phrase: Phrase) -> Span:
        return self.tokens[phrase[0]].start, self.tokens[phrase[-1]].end

    @cached_property
    def _sealed_halves(self) -> bytearray:
        # Even places stand for the gaps between characters, and odd ones for the characters.
        halves = bytearray(2 * len(self.text) + 1)
        for start, end in self.sealed:
            halves[2 * start + 1 : 2 * end] = b"\1" * (2 * (end - start) - 1)
        return halves

    def permits(self, change: Change) -> bool:
        return not self.sealed or not any(
            1 in self._sealed_halves[2 * start : 2 * end + 1] for start, end, _, _ in change
        )


Analysis = TypeVar("Analysis")


def once_per_document(analyse: Callable[[Document], Analysis]) -> Callable[[Document], Analysis]:
    @wraps(analyse)
    def remembered(document: Document) -> Analysis:
        if remembered not in document.analyses:
            document.analyses[remembered] = analyse(document)
        return document.analyses[remembered]

    return remembered


class Grammar(Protocol):
    """What a language knows about its own words and phrases.

    `swaps` and `deletions` yield ranks of options, each worked out only when those before it run short.
    The first three ranks leave a grammatical sentence, and any later ones may not.
    """

    @property
    def SPACE(self) -> str:
        """What stands between words."""

    @property
    def MARKS(self) -> str:
        """The punctuation that AEDA inserts."""

    def words(self, text: str) -> list[str]: ...

    def tokenize(self, text: str) -> list[Token]: ...

    def plain_tokens(self, text: str) -> list[Token]:
        """Words as the published methods see them, with no compounds joined."""

    def is_stop_word(self, token: Token) -> bool: ...

    def guarded(self, tokens: Sequence[Token]) -> set[int]:
        """Negation, question words and numerals."""

    def is_negated(self, document: Document, index: int) -> bool: ...

    def free_words(self, document: Document) -> list[int]: ...

    def reword(self, document: Document, index: int, lemma: str, operation: str) -> Change | None:
        """Put `lemma`, inflected to fit, in place of a token."""

    def may_fill(self, token: Token, word: str) -> bool:
        """A quick look at the word alone, which lets through all that `read_fill` would."""

    def read_fill(self, document: Document, index: int, word: str) -> str | None:
        """The lemma of `word`, if it can stand as it is in place of a token."""

    def takes_company(self, document: Document, index: int) -> bool:
        """Whether a second word of the same role can stand beside a token."""

    def accompany(self, document: Document, index: int, lemma: str) -> Change | None:
        """Insert `lemma` as a second word of the same role beside a token."""

    def emphases(self, document: Document) -> list[Change]:
        """Insertions of an adverb that leaves the meaning as it is."""

    def asides(self, document: Document) -> list[Change]:
        """Insertions of a word such as "incidentally", which fits almost any sentence."""

    def swaps(self, document: Document) -> Iterator[list[tuple[Phrase, Phrase]]]: ...

    def deletions(self, document: Document) -> Iterator[list[Phrase]]: ...

    def boundaries(self, document: Document) -> list[int]:
        """The offsets between phrases, at which a punctuation mark may go."""
