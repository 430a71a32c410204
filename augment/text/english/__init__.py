"""English, as a `Grammar`."""

from augment.text.english.inflection import read_fill, reword
from augment.text.english.parsing import free_words, guarded, is_stop_word, tokenize, words
from augment.text.english.phrases import accompany, asides, boundaries, deletions, emphases, swaps

SPACE = " "
MARKS = ".;?:!,"
plain_tokens = tokenize

__all__ = [
    "accompany",
    "asides",
    "boundaries",
    "deletions",
    "emphases",
    "free_words",
    "guarded",
    "is_stop_word",
    "read_fill",
    "reword",
    "swaps",
    "tokenize",
    "words",
]
