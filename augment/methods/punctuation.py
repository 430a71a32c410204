"""AEDA (Karimi et al. 2021): insert between 1 and l/3 punctuation marks."""

from collections.abc import Iterator

from augment.methods.request import Request, Settings
from augment.text.candidate import Edit
from augment.text.document import Change

_DRAWS_PER_CANDIDATE = 10


def draw(request: Request, settings: Settings, _: None) -> Iterator[Change]:
    document, rng = request.document, request.rng
    grammar = document.grammar
    if settings.as_published:
        places = [token.start for token in document.tokens if token.is_word]
        marks = [mark + grammar.SPACE for mark in grammar.MARKS]
    else:
        places, marks = grammar.boundaries(document), list(grammar.MARKS)
    places = [place for place in places if document.permits((Edit(place, place, "", ""),))]
    most = min(len(places), max(1, document.word_count // 3))
    for _draw in range(_DRAWS_PER_CANDIDATE * request.n if places else 0):
        chosen = sorted(rng.sample(places, rng.randint(1, most)))
        yield tuple(Edit(place, place, rng.choice(marks), "punctuation") for place in chosen)
