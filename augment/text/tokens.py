from typing import Literal, NamedTuple

Language = Literal["ja", "en"]
Span = tuple[int, int]

NOUN = "noun"
VERB = "verb"
ADJECTIVE = "adjective"
ADVERB = "adverb"
VERBAL_NOUN = "verbal_noun"
"""A Japanese noun that する makes a verb, as in 勉強する."""
ADJECTIVAL_NOUN = "adjectival_noun"
"""A Japanese adjective that takes な, as in 静かな."""
NAME = "name"
FUNCTION = "function"
SYMBOL = "symbol"

CONTENT = frozenset({NOUN, VERB, ADJECTIVE, ADVERB, VERBAL_NOUN, ADJECTIVAL_NOUN})


class Token(NamedTuple):
    start: int
    end: int
    surface: str
    pos: str
    lemma: str
    """The dictionary form, by which the lexicon knows the word."""
    tag: str
    """The language's own finer class: a Penn tag, or UniDic's first three levels."""
    form: str = ""
    """The Japanese conjugated form."""

    @property
    def is_word(self) -> bool:
        return self.pos != SYMBOL

    @property
    def is_content(self) -> bool:
        return self.pos in CONTENT
