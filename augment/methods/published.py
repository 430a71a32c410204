"""The four EDA operations as the paper defines them, with no guards."""

import random
from collections.abc import Iterator

from augment.lexicon import Lexicon
from augment.methods.drawing import edit_count
from augment.text.candidate import Edit
from augment.text.document import Change, Document, Phrase

# Draws can repeat, so they stop: at several times the largest n, and sooner where each one is long work.
_MOST_DRAWS = 400
_SPARE_WORK = 20_000


def open_words(document: Document) -> list[int]:
    return [
        index
        for index, token in enumerate(document.tokens)
        if token.is_word and index not in document.protected
    ]


def removal(document: Document, phrase: Phrase) -> Edit:
    """Drops a phrase, and with it one of the spaces that set it apart."""
    text, space = document.text, document.grammar.SPACE
    start, end = document.span(phrase)
    if space and text[start - 1 : start] == space and text[end : end + 1] in ("", *" \t\r\n.,;:!?)"):
        start -= 1
    elif space and text[end : end + 1] == space:
        end += 1
    return Edit(start, end, "", "delete")


def _synonyms(document: Document) -> dict[int, list[str]]:
    lexicon = Lexicon(document.language)
    found = {}
    for index in open_words(document):
        token = document.tokens[index]
        if not document.grammar.is_stop_word(token):
            forms = dict.fromkeys((token.surface.lower(), token.lemma))
            if synonyms := [synonym for form in forms for synonym in lexicon.all_synonyms(form)]:
                found[index] = synonyms
    return found


def draws(operation: str, document: Document, alpha: float, n: int, rng: random.Random) -> Iterator[Change]:
    tokens, words = document.tokens, open_words(document)
    count = edit_count(alpha, document.word_count)
    synonyms = _synonyms(document) if operation in ("synonym", "insert") else {}
    sources = list(synonyms)

    def put(index: int, word: str) -> Edit:
        return Edit(tokens[index].start, tokens[index].end, word, operation)

    def replace() -> list[Edit]:
        return [
            put(index, rng.choice(synonyms[index])) for index in rng.sample(sources, min(count, len(sources)))
        ]

    def insert() -> list[Edit]:
        places = [tokens[index].start for index in rng.choices(words, k=count)]
        return [
            Edit(place, place, rng.choice(synonyms[rng.choice(sources)]) + document.grammar.SPACE, operation)
            for place in places
        ]

    def swap() -> list[Edit]:
        moved: dict[int, int] = {}
        for _ in range(count):
            first, second = rng.sample(words, 2)
            moved[first], moved[second] = moved.get(second, second), moved.get(first, first)
        return [put(index, tokens[origin].surface) for index, origin in moved.items() if index != origin]

    def delete() -> list[Edit]:
        dropped = [index for index in words if rng.random() < alpha]
        if len(dropped) == document.word_count:
            dropped.remove(rng.choice(dropped))
        edits: list[Edit] = []
        first = 0
        for index in dropped:
            edit = removal(document, range(index, index + 1))
            # Two neighbours may both claim the space between them, so they go as one.
            if edits and edit.start <= edits[-1].end:
                edits[-1] = removal(document, range(first, index + 1))
            else:
                first = index
                edits.append(edit)
        return edits

    draw, possible = {
        "synonym": (replace, bool(sources)),
        "insert": (insert, bool(sources)),
        "swap": (swap, len(words) > 1),
        "delete": (delete, document.word_count > 1),
    }[operation]
    for _ in range(min(_MOST_DRAWS, 4 * n + _SPARE_WORK // len(words)) if possible and words else 0):
        if (edits := tuple(sorted(draw()))) and document.permits(edits):
            yield edits
