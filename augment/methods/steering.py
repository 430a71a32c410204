"""Turns a masked LM's guesses into proposals that lean towards a label."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile

import numpy as np

from augment.methods.drawing import interleaved
from augment.methods.fills import Slot, Verdict, explain, is_unlikely, judge
from augment.methods.guide import Matrix
from augment.methods.request import Outcome, Proposal, Request
from augment.models.questions import Guess, Guesses
from augment.text.candidate import apply_edits
from augment.text.document import Change
from augment.text.protection import TYPED_MASK
from augment.text.tokens import NOUN

_STEERING = 3.0
_RELATEDNESS_WEIGHT = 10.0
# In standard deviations of a word's tie to the label.
_LEAST_TIE = 0.5
_MOST_TIE = 2.5
# Two nouns side by side read well only if they are of a kind: "a pain or headache".
_LEAST_NOUN_RELATEDNESS = 0.2
_FILLS_SHOWN = 10

Fitting = Iterator[tuple[Guess, Change]]


@dataclass
class Plan:
    """One pass of the masked LM over one stretch of a text."""

    row: int
    request: Request
    slots: list[Slot]
    accompanied: set[Slot]
    answers: list[tuple[Guesses, Matrix]] = field(default_factory=list)
    """For each slot, the guesses and their ties to the label."""


def _merits(plan: Plan, slot: Slot, guesses: Guesses, ties: Matrix) -> Matrix:
    document, chosen_by_user = plan.request.document, bool(plan.request.mask_spans)
    # We avoid negated words, but the user may choose one, and "not good" speaks for the other label.
    negated = chosen_by_user and any(
        document.grammar.is_negated(document, index)
        for index, token in enumerate(document.tokens)
        if token.start == slot.start
    )
    merits = np.log(guesses.probabilities + 1e-30) + _STEERING * np.minimum(
        -ties if negated else ties, _MOST_TIE
    )
    if not chosen_by_user:
        # Some chance, or every row of a label would get the same few words.
        chance = np.random.default_rng(plan.request.rng.getrandbits(64)).normal(size=len(merits))
        merits += _RELATEDNESS_WEIGHT * guesses.relatedness + chance
    if slot in plan.accompanied and slot.token is not None and document.tokens[slot.token].pos == NOUN:
        merits[guesses.relatedness < _LEAST_NOUN_RELATEDNESS] = -np.inf
    merits[is_unlikely(guesses.probabilities, guesses.relatedness)] = -np.inf
    return merits


def _verdict(plan: Plan, slot: Slot, guess: Guess) -> Verdict:
    document = plan.request.document
    verdict = judge(
        document, slot, guess, strict=False, sentiment="free" if plan.request.mask_spans else "may_add"
    )
    if verdict.rejected or slot.token is None or slot not in plan.accompanied:
        return verdict
    change = document.grammar.accompany(document, slot.token, verdict.lemma)
    return (
        Verdict(change)
        if change and document.permits(change)
        else verdict._replace(rejected="reason.does_not_fit")
    )


def _verdicts(plan: Plan, slot: Slot, guesses: Guesses, merits: Matrix) -> Iterator[tuple[Guess, Verdict]]:
    document = plan.request.document
    for guess in guesses.ranked(merits):
        if slot.token is None or document.grammar.may_fill(document.tokens[slot.token], guess.word):
            yield guess, _verdict(plan, slot, guess)


def _combined(text: str, streams: Sequence[Fitting]) -> Iterator[Proposal]:
    """The first has each slot's best fill, the second each slot's next best, and so on."""
    while True:
        edits: Change = ()
        probability, words = 1.0, set()
        for stream in streams:
            for guess, change in stream:
                if guess.word.lower() not in words and not (edits and change[0].start < edits[-1].end):
                    edits, probability = edits + change, probability * guess.probability
                    words.add(guess.word.lower())
                    break
        if not edits:
            return
        yield Proposal(apply_edits(text, edits), edits, {"probability": probability})


def proposals(plan: Plan, outcome: Outcome) -> Iterator[Proposal]:
    """The best first. If the request asks for it, each slot's fills are noted in `outcome`."""
    request, text = plan.request, plan.request.document.text
    answers = dict(zip(plan.slots, plan.answers, strict=True))
    merits = {slot: _merits(plan, slot, *answer) for slot, answer in answers.items()}
    if request.explain:
        for slot, (guesses, _) in answers.items():
            shown = islice(_verdicts(plan, slot, guesses, merits[slot]), _FILLS_SHOWN)
            explain(outcome, request.document, slot, shown, beside=slot in plan.accompanied)

    def fitting(slot: Slot, least: float, most: float) -> Fitting:
        guesses, ties = answers[slot]
        within = np.where((least <= ties) & (ties < most), merits[slot], -np.inf)
        for guess, verdict in _verdicts(plan, slot, guesses, within):
            if not verdict.rejected:
                yield guess, tuple(edit._replace(operation="guided") for edit in verdict.change)

    if request.mask_spans:
        combined = _combined(text, [fitting(slot, -np.inf, np.inf) for slot in answers])
        return takewhile(lambda proposal: TYPED_MASK not in proposal.text, combined)
    # A fill that says little of the label costs sense and gains nothing, so those come last, and singly.
    mild = (_combined(text, [fitting(slot, -_LEAST_TIE, _LEAST_TIE)]) for slot in answers)
    return chain(_combined(text, [fitting(slot, _LEAST_TIE, np.inf) for slot in answers]), interleaved(mild))
