"""EDA (Wei and Zou 2019), with care for grammar and meaning.

Each operation yields ranks of possible changes, the most natural first. A lower rank is drawn on only
when those above it have run out.
"""

from collections.abc import Callable, Iterator
from itertools import zip_longest

from augment.lexicon import Lexicon
from augment.methods import published
from augment.methods.drawing import Drawer, combinations, edit_count, interleaved
from augment.methods.request import Request, Settings
from augment.text.candidate import Edit
from augment.text.document import Change, Document, Phrase, once_per_document
from augment.text.tokens import NOUN

Ranks = Iterator[list[Change]]
_GRAMMATICAL_RANKS = 3
_CLOSEST = 3


@once_per_document
def _synonyms(document: Document) -> list[tuple[int, str, bool]]:
    """Each replaceable token's index with each synonym, and whether that is among its closest."""
    lexicon = Lexicon(document.language)
    tokens = document.tokens
    found = []
    for index in document.replaceable:
        if synonyms := lexicon.synonyms(tokens[index].lemma, tokens[index].pos):
            nearby = [token.lemma for token in tokens[max(0, index - 4) : index + 5]]
            # "Noisy" blames where "loud" only describes.
            polarity = lexicon.polarity_of(tokens[index])
            found += [
                (index, word, rank < _CLOSEST and lexicon.polarity(word, word) == polarity)
                for rank, word in enumerate(synonyms)
                if word not in nearby
            ]
    return found


def replacements(document: Document) -> Ranks:
    reword = document.grammar.reword
    for closest in (True, False):
        yield [
            change
            for index, synonym, close in _synonyms(document)
            if close == closest and (change := reword(document, index, synonym, "synonym"))
        ]


def insertions(document: Document) -> Ranks:
    grammar = document.grammar
    qualities: list[Change] = []
    things: list[Change] = []
    for index, synonym, close in _synonyms(document):
        if close and (change := grammar.accompany(document, index, synonym)):
            (things if document.tokens[index].pos == NOUN else qualities).append(change)
    yield qualities
    yield things + grammar.emphases(document)
    yield grammar.asides(document)


def swaps(document: Document) -> Ranks:
    def exchange(first: Phrase, second: Phrase) -> Change:
        (a, b), (c, d) = document.span(first), document.span(second)
        left, right = document.text[a:b], document.text[c:d]
        if left[0].isupper() and right[0].islower():
            left, right = left[0].lower() + left[1:], right[0].upper() + right[1:]
        return Edit(a, b, right, "swap"), Edit(c, d, left, "swap")

    for pairs in document.grammar.swaps(document):
        yield [exchange(first, second) for first, second in pairs]


def deletions(document: Document) -> Ranks:
    lexicon = Lexicon(document.language)

    def judges(phrase: Phrase) -> bool:
        tokens = document.tokens[phrase.start : phrase.stop]
        return any(map(lexicon.polarity_of, tokens))

    for phrases in document.grammar.deletions(document):
        yield [(published.removal(document, phrase),) for phrase in phrases if not judges(phrase)]


OPERATIONS: dict[str, Callable[[Document], Ranks]] = {
    "synonym": replacements,
    "insert": insertions,
    "swap": swaps,
    "delete": deletions,
}


def drawer(*operations: str) -> Drawer:
    """Each candidate comes from one of the operations, which take turns."""

    def draw(request: Request, settings: Settings, _: None) -> Iterator[Change]:
        document, rng = request.document, request.rng
        count = edit_count(settings.alpha, document.word_count)
        order = rng.sample(operations, len(operations))
        if settings.as_published:
            yield from interleaved(
                published.draws(name, document, settings.alpha, request.n, rng) for name in order
            )
            return
        found = False
        for depth, ranks in enumerate(zip_longest(*(OPERATIONS[name](document) for name in order))):
            # An operation chosen alone goes one rank further, and beyond that only if it has nothing yet.
            if depth >= _GRAMMATICAL_RANKS and (
                len(operations) > 1 or (found and depth > _GRAMMATICAL_RANKS)
            ):
                return
            permitted = [list(filter(document.permits, changes or ())) for changes in ranks]
            found = found or any(permitted)
            yield from interleaved(
                # Neighbouring replacements are fine, but other changes rely on the words beside them.
                combinations(changes, count, rng, 0 if name == "synonym" else 2)
                for name, changes in zip(order, permitted, strict=True)
                if changes
            )

    return draw
