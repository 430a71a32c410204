"""Which words of a text to hide from a masked LM."""

from collections.abc import Iterable

from augment.lexicon import Lexicon
from augment.methods.request import Request
from augment.text.document import Document
from augment.text.tokens import ADJECTIVE, ADVERB, VERB

_LONG_TEXT_WORDS = 100
_SHORT_TEXT_WORDS = 8
_GUESSES_IF_SHORT = 1_024
_BINDING_REACH = 3


def stretches(request: Request) -> list[list[int]]:
    """The replaceable words. A long text has a stretch for each candidate, so edits reach all of it."""
    words = request.document.replaceable
    count = min(len(words), request.n if request.document.word_count > _LONG_TEXT_WORDS else 1)
    return [words[part * len(words) // count : (part + 1) * len(words) // count] for part in range(count)]


def guesses_for(document: Document, usual: int) -> int:
    """A short text tells the model little, so the words like the hidden one lie far down its list."""
    return _GUESSES_IF_SHORT if document.word_count <= _SHORT_TEXT_WORDS else usual


def risk(document: Document, index: int) -> float:
    """How much likelier than a plain noun this word is to take the label or the sense with it."""
    token = document.tokens[index]
    judges = bool(Lexicon(document.language).polarity_of(token))
    # Negations, numbers and other protected words tend to bind their neighbours.
    bound = not document.protected.isdisjoint(range(index - _BINDING_REACH, index + _BINDING_REACH))
    # Whether "small" or "high" is praise depends on its noun, so no lexicon can guard its replacement.
    unguarded = token.pos == ADJECTIVE and not judges
    # A verb governs particles and objects that the checks cannot see, and adverbs often hedge.
    return 0.5 * judges + unguarded + 0.5 * bound + 0.6 * (token.pos == VERB) + (token.pos == ADVERB)


def apart(order: Iterable[int], count: int, least_distance: int = 2) -> list[int]:
    """The first few that are not neighbours, since a fill is checked against the words beside it."""
    chosen: list[int] = []
    for index in order:
        if len(chosen) < count and all(abs(index - other) >= least_distance for other in chosen):
            chosen.append(index)
    return chosen
