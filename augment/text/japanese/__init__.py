"""Japanese, as a `Grammar`."""

from augment.text.japanese.conjugation import read_fill, reword
from augment.text.japanese.parsing import free_words, guarded, is_stop_word, plain_tokens, tokenize, words
from augment.text.japanese.phrases import accompany, asides, boundaries, deletions, emphases, swaps

SPACE = ""
MARKS = "。；？：！、"

__all__ = [
    "accompany",
    "asides",
    "boundaries",
    "deletions",
    "emphases",
    "free_words",
    "guarded",
    "is_stop_word",
    "plain_tokens",
    "read_fill",
    "reword",
    "swaps",
    "tokenize",
    "words",
]
