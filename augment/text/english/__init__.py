"""English, as a `Grammar`."""

from augment.text.english.inflection import may_fill, read_fill, reword
from augment.text.english.parsing import free_words, guarded, is_stop_word, tokenize, words
from augment.text.english.phrases import (
    accompany,
    asides,
    boundaries,
    deletions,
    emphases,
    is_negated,
    swaps,
    takes_company,
)

SPACE: str = " "
MARKS: str = ".;?:!,"
plain_tokens = tokenize

__all__ = [
    "MARKS",
    "SPACE",
    "accompany",
    "asides",
    "boundaries",
    "deletions",
    "emphases",
    "free_words",
    "guarded",
    "is_negated",
    "is_stop_word",
    "may_fill",
    "plain_tokens",
    "read_fill",
    "reword",
    "swaps",
    "takes_company",
    "tokenize",
    "words",
]
