"""Makes an English replacement agree with its place: tense, number, case and a/an."""

import re

from augment.text.candidate import Edit
from augment.text.document import Change, Document
from augment.text.english import tagger
from augment.text.english.forms import inflections, readings
from augment.text.english.parsing import STOP_WORDS, guarded
from augment.text.tokens import NOUN, VERB, Token

_VOWEL_SOUND = re.compile(
    r"hour|honest|hono|heir|8|1[18]\b|un(?:i[dmn]|a(?!nim))"
    r"|(?!eu|ewe|onc?e\b|u[bcfklrstv][aeiou]|uni|unanim|ukr)[aeiou]"
)


def article_for(word: str) -> str:
    return "an" if _VOWEL_SOUND.match(word.lower()) else "a"


def fits_article(document: Document, index: int, word: str) -> bool:
    """Whether `word` can stand at a token's place with the a/an before it unchanged."""
    before = document.tokens[index - 1].lemma if index else ""
    return before not in ("a", "an") or before == article_for(word)


def in_case_of(model: str, word: str) -> str:
    if model.islower():
        return word
    return word.upper() if model.isupper() and len(model) > 1 else word.capitalize()


def with_article(document: Document, index: int, edit: Edit) -> Change:
    """An edit at the start of a token, with the a/an before it put right."""
    if fits_article(document, index, edit.replacement):
        return (edit,)
    old = document.tokens[index - 1]
    article = article_for(edit.replacement)
    article = article.upper() if edit.replacement.isupper() else in_case_of(old.surface, article)
    return Edit(old.start, old.end, article, edit.operation), edit


def reword(document: Document, index: int, lemma: str, operation: str) -> Change | None:
    token = document.tokens[index]
    word = inflections(lemma).get(token.tag)
    if word is None or word == token.surface.lower():
        return None
    # Where one spelling has two readings, the tagger may have the wrong one, so both must be served.
    if token.tag in ("VBD", "VBN"):
        old, new = inflections(token.lemma), inflections(lemma)
        ambiguous = old.get("VBD") == old.get("VBN") and new.get("VBD") != new.get("VBN")
        if ambiguous and not _past_form_is_certain(document, index):
            return None
    return with_article(
        document, index, Edit(token.start, token.end, in_case_of(token.surface, word), operation)
    )


def _past_form_is_certain(document: Document, index: int) -> bool:
    before = document.tokens[index - 1].lemma if index else ""
    if document.tokens[index].tag == "VBD":
        return before in ("i", "you", "he", "she", "we", "they")
    return before in ("has", "have", "had", "is", "are", "was", "were", "be", "been")


def may_fill(token: Token, word: str) -> bool:
    lower = word.lower()
    # A capital that the source lacks makes a name.
    named = word != lower and token.surface.islower()
    return token.tag in readings(lower) and lower not in STOP_WORDS and len(word) > 2 and not named


def read_fill(document: Document, index: int, word: str) -> str | None:
    tokens = document.tokens
    token, lower = tokens[index], word.lower()
    if not may_fill(token, word) or guarded([token._replace(surface=lower)]):
        return None
    lemma = readings(lower)[token.tag]
    before = [other.surface for other in tokens[max(0, index - tagger.REACH) : index]]
    after = [other.surface for other in tokens[index + 1 : index + 1 + tagger.REACH]]
    tag = tagger.tag([*before, lower, *after])[len(before)]
    same = tag == token.tag or (
        token.pos in (NOUN, VERB) and readings(lower).get(tag) == lemma and tag[0] == token.tag[0]
    )
    return lemma if same and inflections(lemma).get(token.tag) == lower else None
