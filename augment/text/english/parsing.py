"""Splits English into tagged tokens, and says which of them may be replaced."""

import re
from collections.abc import Sequence
from functools import lru_cache

from augment.text.document import Document, once_per_document
from augment.text.english import tagger
from augment.text.english.forms import COMPOUNDS, readings
from augment.text.tables import read_table, word_set
from augment.text.tokens import ADJECTIVE, ADVERB, CONTENT, FUNCTION, NAME, NOUN, SYMBOL, VERB, Token

# Contractions, hyphenated words and abbreviations are one token each.
_TOKEN = re.compile(r"\w[\w\u0300-\u036f]*(?:[-'’.&]\w[\w\u0300-\u036f]*)*|\S")
_POS = {"NN": NOUN, "VB": VERB, "JJ": ADJECTIVE, "RB": ADVERB}


# Corpora often come with the apostrophe dropped or split off.
NEGATIONS = word_set("""
    no not nor never none nothing nobody nowhere neither without cannot hardly barely scarcely rarely
    seldom t nt dont doesnt didnt isnt arent wasnt werent cant wont couldnt wouldnt shouldnt hasnt havent
    hadnt aint don doesn didn isn aren wasn weren couldn wouldn shouldn hasn haven hadn ain""")
_QUESTION_WORDS = word_set("who whom whose what which when where why how whether")
_NUMERALS = word_set("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
    million billion dozen half first second third fourth fifth sixth seventh eighth ninth tenth twice
    hundreds thousands millions billions dozens""")
# These turn or limit a judgement as surely as a negation does.
_PIVOTS = word_set(
    "but however although though yet despite except unless too only less least few little enough"
)
_GUARDED = NEGATIONS | _QUESTION_WORDS | _NUMERALS | _PIVOTS
STOP_WORDS = (
    NEGATIONS
    | _QUESTION_WORDS
    | word_set("""
    a about above after again against all am an and any are as at be because been before being below between
    both but by can could did do does doing done down during each few for from further had has have having he
    her here hers herself him himself his i if in into is it its itself just may me might more most must my
    myself now of off on once only or other our ours ourselves out over own s same shall she should so some
    such than that the their theirs them themselves then there these they this those through to too under
    until up very was we were while will with would you your yours yourself yourselves
    something anything everything someone anyone everyone much many else etc ll ve re please""")
)


def words(text: str) -> list[str]:
    return _TOKEN.findall(text)


@lru_cache(maxsize=100_000)
def _read(surface: str, tag: str) -> tuple[str, str, str]:
    """The part of speech, lemma and tag of a word that the tagger has tagged."""
    lower = surface.lower().replace("’", "'")
    if not surface[0].isalnum():
        return SYMBOL, lower, tag
    if tag.startswith("NNP"):
        return NAME, lower, tag
    if tag[:2] not in _POS or lower in STOP_WORDS or "'" in lower:
        return FUNCTION, lower, tag
    return _POS[tag[:2]], readings(lower).get(tag, lower), tag


def _as_in_running_text(text: str, surfaces: list[str]) -> list[str]:
    """Without the capitals that do not mark a name: those of shouting, and of a sentence's first word."""
    if text.isupper():
        return [surface.lower() for surface in surfaces]
    return [
        surface.lower()
        if before in ".!?" and surface.istitle() and not after[0].isupper() and readings(surface.lower())
        else surface
        for before, surface, after in zip([".", *surfaces], surfaces, [*surfaces[1:], "."], strict=False)
    ]


def tokenize(text: str) -> list[Token]:
    matches = list(_TOKEN.finditer(text))
    surfaces = [match[0] for match in matches]
    tags = tagger.tag(_as_in_running_text(text, surfaces), cased=not (text.islower() or text.isupper()))
    return [
        Token(*match.span(), surface, *_read(surface, tag))
        for match, surface, tag in zip(matches, surfaces, tags, strict=True)
    ]


def is_stop_word(token: Token) -> bool:
    return token.surface.lower() in STOP_WORDS


def is_negation(token: Token) -> bool:
    return token.lemma in NEGATIONS or token.lemma.endswith("n't")


@lru_cache(maxsize=100_000)
def _is_guarded(surface: str) -> bool:
    lower = surface.lower().replace("’", "'")
    return lower.endswith("n't") or not _GUARDED.isdisjoint(re.split("[-']", lower))


def guarded(tokens: Sequence[Token]) -> set[int]:
    return {index for index, token in enumerate(tokens) if _is_guarded(token.surface)}


@once_per_document
def in_compounds(document: Document) -> set[int]:
    """The tokens of fixed expressions: ice cream, give up, of course."""
    compounds = read_table(COMPOUNDS)
    lemmas = [token.lemma for token in document.tokens] + [""]
    found: set[int] = set()
    for index, token in enumerate(document.tokens):
        second = lemmas[index + 1]
        # The table gives, for the first two words, the possible third ones, or "." where two suffice.
        if endings := compounds.get(f"{token.lemma} {second}") or compounds.get(
            f"{token.surface.lower()} {second}"
        ):
            if lemmas[index + 2] != "." and lemmas[index + 2] in endings.split():
                found.update((index, index + 1, index + 2))
            elif "." in endings:
                found.update((index, index + 1))
    return found


def free_words(document: Document) -> list[int]:
    tokens, text = document.tokens, document.text
    fixed = in_compounds(document)
    shouted = text.isupper()
    return [
        index
        for index, (start, _, surface, pos, _, tag, _) in enumerate(tokens)
        if pos in CONTENT
        and index not in fixed
        and len(surface) > 1
        and tag in readings(surface.lower())
        # Away from the start of a sentence, a capital marks a name or an acronym.
        and (surface.islower() or shouted or (surface.istitle() and starts_sentence(document, index)))
        and not (index + 1 < len(tokens) and tokens[index + 1].tag == "RP")
        # A unit belongs to its number, and "how long" is one question word.
        and not (
            index and ((tokens[index - 1].tag == "CD" and pos == NOUN) or tokens[index - 1].lemma == "how")
        )
    ]


def starts_sentence(document: Document, index: int) -> bool:
    if index == 0:
        return True
    before = document.tokens[index - 1]
    return before.surface in '.!?"“' or "\n" in document.text[before.end : document.tokens[index].start]
