"""Which of a masked LM's guesses may stand in a gap, and why the others may not."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from augment.lexicon import Lexicon
from augment.methods.request import Fill, MaskFills, Outcome, Proposal
from augment.models.questions import Guess, Guesses
from augment.text.candidate import Edit, apply_edits
from augment.text.document import Change, Document
from augment.text.protection import TYPED_MASK
from augment.text.tokens import ADJECTIVE, Span

_NEARBY_WORDS = 3
# Below this, a fill is more often nonsense than not.
_LEAST_PROBABILITY = 0.0002
# A close relative of the hidden word may be far less likely.
_CLOSE = 0.3
_LEAST_PROBABILITY_IF_CLOSE = 1e-5
# A word of judgement, an adjective, or any word of a very short text, may give way only to one like it.
_SHORT_TEXT = 4
_LEAST_RELATEDNESS = 0.25


class Slot(NamedTuple):
    start: int
    end: int
    token: int | None = None
    """The index of the content word that a fill must resemble. None where the user chose another place."""


class Verdict(NamedTuple):
    change: Change
    rejected: str | None = None
    lemma: str = ""


def slot_of(document: Document, index: int) -> Slot:
    return Slot(document.tokens[index].start, document.tokens[index].end, index)


def slot_at(document: Document, span: Span) -> Slot:
    return next(
        (slot for index in document.replaceable if (slot := slot_of(document, index))[:2] == span),
        Slot(*span),
    )


def is_unlikely(probability: Any, relatedness: Any) -> Any:
    """Of one guess, or of arrays of them."""
    return (probability < _LEAST_PROBABILITY_IF_CLOSE) | (
        (probability < _LEAST_PROBABILITY) & (relatedness < _CLOSE)
    )


def _least_relatedness(document: Document, index: int) -> float:
    token = document.tokens[index]
    judges = Lexicon(document.language).polarity_of(token) or token.pos == ADJECTIVE
    return _LEAST_RELATEDNESS if judges or document.word_count <= _SHORT_TEXT else -1


def hopeful(
    document: Document, slot: Slot, guesses: Guesses, merits: NDArray[np.floating], *, strict: bool
) -> Iterator[Guess]:
    """The guesses by falling merit, less those that `judge` would reject at a glance."""
    if strict:
        merits = np.where(is_unlikely(guesses.probabilities, guesses.relatedness), -np.inf, merits)
    if slot.token is None:
        return guesses.ranked(merits)
    if strict:
        merits = np.where(guesses.relatedness < _least_relatedness(document, slot.token), -np.inf, merits)
    token, may_fill = document.tokens[slot.token], document.grammar.may_fill
    lexicon = Lexicon(document.language)
    allowed = ("", lexicon.polarity_of(token))
    return (
        guess
        for guess in guesses.ranked(merits)
        if may_fill(token, guess.word) and lexicon.polarity("", guess.word) in allowed
    )


def judge_as_published(document: Document, slot: Slot, guess: Guess) -> Verdict:
    same = guess.word == document.text[slot.start : slot.end]
    return Verdict((Edit(slot.start, slot.end, guess.word, "mlm"),), "reason.same_word" if same else None)


def judge(
    document: Document,
    slot: Slot,
    guess: Guess,
    *,
    strict: bool,
    sentiment: Literal["same", "may_add", "free"] = "same",
) -> Verdict:
    """With `strict`, as for a word that the user did not choose, doubtful fills are rejected too."""
    word, original = guess.word, document.text[slot.start : slot.end]

    def reject(reason: str) -> Verdict:
        return Verdict((Edit(slot.start, slot.end, word, "mlm"),), reason)

    if word.lower() == original.lower():
        return reject("reason.same_word")
    if guess.continues_word or not re.fullmatch(r"\w+", word):
        return reject("reason.not_a_word")
    if strict and is_unlikely(guess.probability, guess.relatedness):
        return reject("reason.unlikely")
    lexicon = Lexicon(document.language)
    if lexicon.is_offensive(word):
        return reject("reason.offensive")
    if slot.token is None:
        if not _is_whole_word(document, slot, word):
            return reject("reason.not_a_word")
        if original != TYPED_MASK and word.lower() in lexicon.antonyms(original.lower()):
            return reject("reason.antonym")
        return Verdict((Edit(slot.start, slot.end, word, "mlm"),))

    token = document.tokens[slot.token]
    lemma = document.grammar.read_fill(document, slot.token, word)
    change = lemma and document.grammar.reword(document, slot.token, lemma, "mlm")
    if not lemma or not change or not document.permits(change):
        return reject("reason.does_not_fit")
    if lemma in lexicon.antonyms(token.lemma) or token.lemma in lexicon.antonyms(lemma):
        return Verdict(change, "reason.antonym")
    polarity = lexicon.polarity_of(token)
    must_match = sentiment == "same" or (sentiment == "may_add" and polarity)
    if must_match and lexicon.polarity(lemma, word) != polarity:
        return Verdict(change, "reason.sentiment")
    if strict and guess.relatedness < _least_relatedness(document, slot.token):
        return Verdict(change, "reason.unrelated")
    nearby = document.tokens[max(0, slot.token - _NEARBY_WORDS) : slot.token + _NEARBY_WORDS + 1]
    repeats = original.startswith(word) or any(other.lemma == lemma for other in nearby)
    return Verdict(change, "reason.repeats" if repeats else None, lemma)


def explain(
    outcome: Outcome,
    document: Document,
    slot: Slot,
    verdicts: Iterable[tuple[Guess, Verdict]],
    *,
    beside: bool = False,
) -> None:
    """Keeps a mask's fills, and the rejected ones as proposals, for the user to inspect."""
    fills: dict[str, Fill] = {}
    for guess, (change, rejected, _) in verdicts:
        if guess.word in fills or rejected == "reason.offensive":
            continue
        fills[guess.word] = Fill(guess.word, guess.probability, rejected)
        if rejected and rejected != "reason.same_word":
            scores = {"probability": guess.probability}
            outcome.rejected.append(Proposal(apply_edits(document.text, change), change, scores, rejected))
    outcome.fills.append(MaskFills(slot.start, slot.end, tuple(fills.values()), beside))


def _is_whole_word(document: Document, slot: Slot, word: str) -> bool:
    before = document.text[max(0, slot.start - 20) : slot.start].replace(TYPED_MASK, " ")
    after = document.text[slot.end : slot.end + 20].replace(TYPED_MASK, " ")
    tokens = document.grammar.plain_tokens(before + word + after)
    starts, ends = {token.start for token in tokens}, {token.end for token in tokens}
    return len(before) in starts and len(before) + len(word) in ends
