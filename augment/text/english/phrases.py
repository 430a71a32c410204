"""Where English words can be added, exchanged or dropped."""

from collections.abc import Iterator
from itertools import pairwise

from augment.text.candidate import Edit
from augment.text.document import Change, Document, Phrase, once_per_document
from augment.text.english.forms import inflections
from augment.text.english.inflection import fits_article, with_article
from augment.text.english.parsing import in_compounds, is_negation
from augment.text.tokens import ADJECTIVE, ADVERB, FUNCTION, NAME, NOUN, SYMBOL, VERB, Token

_NOTHING = Token(0, 0, "", SYMBOL, "", ".")
_BE = ("is", "are", "was", "were", "am", "it's", "that's", "i'm", "they're")
_SUBJECTS = ("i", "we", "you", "they", "he", "she", "it")
_DROPPABLE_ADVERBS = ("very", "just", "really", "also", "even", "quite", "actually", "now", "again", "still")
_SWAP_REACH = 8
_CLAUSE_TAGS = frozenset(["PRP", "MD", "VBZ", "VBP", "VBD", "WP", "WDT", "WRB", "EX"])


def _around(document: Document, index: int) -> tuple[Token, Token]:
    tokens = document.tokens
    return tokens[index - 1] if index else _NOTHING, tokens[index + 1] if index + 1 < len(
        tokens
    ) else _NOTHING


@once_per_document
def _negated(document: Document) -> set[int]:
    """The tokens from each negation to the word that it negates."""
    found = set()
    for index in document.protected:
        if is_negation(document.tokens[index]):
            for following in range(index + 1, min(index + 5, len(document.tokens))):
                found.add(following)
                if document.tokens[following].pos in (NOUN, VERB, ADJECTIVE, SYMBOL):
                    break
    return found


def is_negated(document: Document, index: int) -> bool:
    return index in _negated(document)


@once_per_document
def _movable(document: Document) -> set[int]:
    """Plain words. Moving a capitalised one would mean changing the case of a word that stays."""
    tokens = document.tokens
    shouted = document.text.isupper()
    plain = {
        index
        for index, token in enumerate(tokens)
        if token.surface.isalpha()
        and (token.surface.islower() or shouted)
        and token.pos != NAME
        and len(token.surface) > 1
    }
    return plain - document.protected - in_compounds(document) - _negated(document)


def _joint(document: Document, index: int) -> str | None:
    token = document.tokens[index]
    before, after = _around(document, index)
    # "At best" and "the best" take no second superlative.
    if "CC" in (before.tag, after.tag) or is_negation(before) or token.tag == "JJS":
        return None
    if token.pos == ADJECTIVE and after.tag != "TO" and after.lemma not in ("of", "than", "as", "enough"):
        return ", " if after.pos == NOUN else " and "
    if token.pos == ADVERB and token.lemma.endswith("ly") and before.pos == VERB and after.pos == SYMBOL:
        return " and "
    if token.pos == NOUN and after.pos not in (NOUN, VERB, NAME) and after.tag[0] != "V":
        return " and " if token.tag == "NNS" else " or "
    return None


def takes_company(document: Document, index: int) -> bool:
    return _joint(document, index) is not None


def accompany(document: Document, index: int, lemma: str) -> Change | None:
    token = document.tokens[index]
    joint, word = _joint(document, index), inflections(lemma).get(token.tag)
    if joint is None or word is None:
        return None
    addition = joint + word
    return (Edit(token.end, token.end, addition.upper() if token.surface.isupper() else addition, "insert"),)


def _adverbs_before(token: Token, before: Token, after: Token) -> tuple[str, ...]:
    if before.tag.startswith("RB") or token.tag.startswith("RB"):
        return ()
    if token.tag == "JJ" and token.pos == ADJECTIVE and not before.tag.startswith(("JJ", "W")):
        if before.lemma in _BE:
            return "really", "actually"
        opens_phrase = before.lemma in ("a", "an", ",", "") or after.pos == SYMBOL
        return ("really", "very") if opens_phrase and "JJR" in inflections(token.lemma) else ()
    if token.pos == VERB and token.tag in ("VBD", "VBP", "VBZ"):
        return (
            ("actually",)
            if before.lemma in _SUBJECTS or before.pos in (NOUN, NAME) or before.tag == "WP"
            else ()
        )
    if before.lemma in ("what", "who", "where", "when", "why", "how") and token.lemma in (
        *_BE,
        "do",
        "does",
        "did",
    ):
        return ("exactly",)
    follows_auxiliary = before.tag == "MD" or before.lemma in _BE
    return ("actually",) if follows_auxiliary and token.pos == VERB else ()


def emphases(document: Document) -> list[Change]:
    present = {token.lemma for token in document.tokens}
    changes = []
    for index in sorted(_movable(document)):
        token = document.tokens[index]
        for adverb in _adverbs_before(token, *_around(document, index)):
            if adverb not in present:
                addition = f"{adverb.upper() if token.surface.isupper() else adverb} "
                changes.append(
                    with_article(document, index, Edit(token.start, token.start, addition, "insert"))
                )
    return changes


def asides(document: Document) -> list[Change]:
    """At the end of the text, where they change no capital."""
    last = next((token for token in reversed(document.tokens) if token.is_word), None)
    rest = document.text[last.end :].strip() if last else ""
    if last is None or not any(token.is_content for token in document.tokens) or rest.strip(".!? "):
        return []
    words = ("exactly", "by the way") if "?" in rest else ("actually", "in fact")
    additions = [f", {word.upper() if document.text.isupper() else word}" for word in words]
    return [(Edit(last.end, last.end, addition, "insert"),) for addition in additions]


def _listed(document: Document) -> list[tuple[Phrase, Phrase]]:
    """Neighbouring items of a text that is only a list: "Small size, good screen, price"."""
    tokens = document.tokens
    stop = len(tokens) - (bool(tokens) and tokens[-1].surface in ".!")
    commas = [index for index in range(stop) if tokens[index].surface in ",;"]
    items = [range(before + 1, after) for before, after in pairwise([-1, *commas, stop])]
    # After an article, commas part the adjectives of one noun.
    if (
        len(items) < 2
        or tokens[0].lemma in ("a", "an")
        or any(
            token.pos == SYMBOL or token.tag in _CLAUSE_TAGS
            for item in items
            for token in tokens[item.start : item.stop]
        )
    ):
        return []

    def is_free(item: Phrase) -> bool:
        if not item or not document.protected.isdisjoint(item):
            return False
        # The "and" that closes a list has to stay in its last item.
        if item.stop == stop and any(tokens[index].tag == "CC" for index in item):
            return False
        first = tokens[item[0]]
        return first.pos != FUNCTION or first.lemma == "very"

    def case_can_move(first: Token, second: Token) -> bool:
        if first.surface[0].isupper() == second.surface[0].isupper():
            return True
        return (
            first is tokens[0] and first.pos != NAME and first.surface.istitle() and second.surface.islower()
        )

    return [
        (first, second)
        for first, second in pairwise(items)
        if is_free(first) and is_free(second) and case_can_move(tokens[first[0]], tokens[second[0]])
    ]


def swaps(document: Document) -> Iterator[list[tuple[Phrase, Phrase]]]:
    tokens = document.tokens
    movable = _movable(document)
    ordered = sorted(movable)

    def exchanges(pairs: Iterator[tuple[int, int]]) -> list[tuple[Phrase, Phrase]]:
        return [
            (range(first, first + 1), range(second, second + 1))
            for first, second in pairs
            if second in movable
            and fits_article(document, first, tokens[second].surface)
            and fits_article(document, second, tokens[first].surface)
        ]

    def equals() -> Iterator[tuple[int, int]]:
        for index in ordered:
            token = tokens[index]
            before, after = _around(document, index)
            if after.lemma in ("and", "or", ",") and token.is_content and index + 2 < len(tokens):
                beyond = _around(document, index + 2)[1]
                if token.pos == NOUN:
                    whole = (
                        before.pos not in (NOUN, ADJECTIVE) and beyond.pos != NOUN and beyond.lemma != "of"
                    )
                else:
                    whole = token.pos == ADJECTIVE and beyond.tag not in ("TO", "IN") and before.tag != "RB"
                # In "it is handy, great price" and "for a month and yesterday it broke", a new clause begins.
                joins_clauses = beyond.tag == "PRP" or (before.lemma in _BE and beyond.pos == NOUN)
                if whole and not joins_clauses and tokens[index + 2].tag == token.tag:
                    yield index, index + 2
            elif (
                token.pos == VERB
                and after.pos == ADVERB
                and after.lemma.endswith("ly")
                and _around(document, index + 1)[1].pos == SYMBOL
                and before.tag != "RB"
            ):
                yield index, index + 1

    def in_one_clause() -> Iterator[tuple[int, int]]:
        for index in ordered:
            for other in range(index + 1, min(index + _SWAP_REACH, len(tokens))):
                if tokens[other].pos == SYMBOL or other in document.protected:
                    break
                yield index, other

    yield from (_listed(document) or exchanges(equals()), [], [])
    yield exchanges(
        (first, second)
        for first, second in in_one_clause()
        if tokens[first].is_content and tokens[first].tag == tokens[second].tag
    )
    yield exchanges((first, second) for first, second in in_one_clause() if second == first + 1)


def deletions(document: Document) -> Iterator[list[Phrase]]:
    tokens = document.tokens
    optional, telegraphic, others = [], [], []
    for index in sorted(_movable(document)):
        token = tokens[index]
        before, after = _around(document, index)
        if not fits_article(document, index, after.surface) or before.pos == SYMBOL == after.pos:
            continue
        alone = "CC" not in (before.tag, after.tag) and "," not in (before.lemma, after.lemma)
        unmodified = not before.tag.startswith(("RB", "W")) and before.lemma not in ("as", "so", "than")
        if token.tag == "RB" and (token.lemma.endswith("ly") or token.lemma in _DROPPABLE_ADVERBS):
            if alone and unmodified and after.lemma != "much":
                optional.append(index)
        elif token.tag == "JJ" and token.pos == ADJECTIVE and after.pos in (NOUN, ADJECTIVE):
            if alone and unmodified:
                optional.append(index)
        elif token.lemma == "that" and token.tag == "IN" and before.pos == VERB and after.tag == "PRP":
            optional.append(index)
        elif token.tag == "NN" and token.pos == NOUN == after.pos and before.tag in ("DT", "PRP$", "JJ"):
            telegraphic.append(index)
        else:
            others.append(index)
    articles = [index for index in others if tokens[index].lemma in ("the", "an")]
    for rank in (optional, [], [], telegraphic + articles, others):
        yield [range(index, index + 1) for index in rank]


def boundaries(document: Document) -> list[int]:
    tokens = document.tokens
    bound = _negated(document) | in_compounds(document)
    return [
        first.end
        for index, (first, second) in enumerate(pairwise(tokens), start=1)
        if first.is_word and second.is_word and index not in bound and not first.pos == NAME == second.pos
    ]
