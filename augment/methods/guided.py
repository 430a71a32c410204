"""Label-aware masked-LM augmentation.

A classifier gains from words that it has not seen and that carry the label. So the word that decides a
row's label stays and is given a companion ("great" → "great, charming"), other words are replaced, and
every fill is steered towards the label. The teacher then turns down candidates that have drifted.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, takewhile

from augment.methods.drawing import distinct, interleaved
from augment.methods.fills import Slot, Verdict, explain, judge, slot_at, slot_of
from augment.methods.guide import Guide
from augment.methods.request import Outcome, Proposal, Request, Settings, check_labels
from augment.methods.sites import apart, stretches
from augment.models import masked_lm
from augment.models.questions import Gap, Guess
from augment.progress import Progress, part_of
from augment.text import LANGUAGES
from augment.text.candidate import apply_edits
from augment.text.document import Change, Document
from augment.text.protection import TYPED_MASK
from augment.text.tokens import ADVERB, VERB

_GUESSES = 256
_LEAST_PROBABILITY = 5e-5
_STEERING = 3.0
_RELATEDNESS_WEIGHT = 10.0
_EXTRA_MASKS = 4
# In standard deviations of a word's tie to the label.
_DECIDING = 1.0
_LEAST_TIE = 0.8
_MOST_TIE = 2.5
_MOST_CONFIDENCE_LOST = 0.15
_FILLS_SHOWN = 10

Ties = dict[str, float]


@dataclass
class _Plan:
    """One pass of the masked LM over one stretch of a text."""

    row: int
    request: Request
    label: str
    slots: list[Slot]
    accompanied: set[Slot]
    guesses: list[list[Guess]] = field(default_factory=list)


def fit(
    documents: Sequence[Document], labels: Sequence[str], settings: Settings, progress: Progress
) -> Guide:
    return Guide(documents, labels, progress)


def _plans(row: int, request: Request, label: str, ties: Ties, masks: int) -> Iterator[_Plan]:
    document = request.document
    if request.mask_spans:
        yield _Plan(row, request, label, [slot_at(document, span) for span in request.mask_spans], set())
        return
    for stretch in stretches(request):
        # Under a negation a word speaks for the opposite label, which its tie does not show.
        words = [index for index in stretch if not document.grammar.is_negated(document, index)] or stretch
        tie = {index: ties[document.tokens[index].surface.lower()] for index in words}
        strongest = sorted(words, key=lambda index: -tie[index])
        hosts = [index for index in strongest if document.grammar.takes_company(document, index)][:1]
        spared = {*hosts, *(index for index in strongest[:1] if tie[index] > _DECIDING)}
        others = sorted(
            (index for index in words if index not in spared),
            key=lambda index: request.rng.random() + (document.tokens[index].pos in (VERB, ADVERB)),
        )
        count = min(masks + _EXTRA_MASKS, max(2, (len(words) + 1) // 2))
        chosen = apart(hosts + others, count) or strongest[:1]
        slots = [slot_of(document, index) for index in sorted(chosen)]
        yield _Plan(row, request, label, slots, {slot for slot in slots if slot.token in hosts})


def _guess(plans: Sequence[_Plan], settings: Settings, progress: Progress) -> None:
    for language in LANGUAGES:
        if own := [plan for plan in plans if plan.request.document.language == language]:
            gaps = [
                Gap(plan.request.document.text, [slot[:2] for slot in plan.slots], len(plan.slots))
                for plan in own
            ]
            for plan, guesses in zip(
                own, masked_lm(language, settings.model).guess(gaps, _GUESSES, progress), strict=True
            ):
                document = plan.request.document
                plan.guesses = [
                    [
                        guess
                        for guess in slot_guesses
                        if guess.probability >= _LEAST_PROBABILITY
                        and (
                            slot.token is None
                            or document.grammar.may_fill(document.tokens[slot.token], guess.word)
                        )
                    ]
                    for slot, slot_guesses in zip(plan.slots, guesses, strict=True)
                ]


def _steered(plan: _Plan, slot: Slot, guesses: list[Guess], ties: Ties) -> list[Guess]:
    document, chosen_by_user = plan.request.document, bool(plan.request.mask_spans)
    # We avoid negated words, but the user may choose one, and "not good" speaks for the other label.
    negated = chosen_by_user and any(
        document.grammar.is_negated(document, index)
        for index, token in enumerate(document.tokens)
        if token.start == slot.start
    )
    sign = -1 if negated else 1

    def merit(guess: Guess) -> float:
        steered = math.log(guess.probability) + _STEERING * min(sign * ties[guess.word.lower()], _MOST_TIE)
        if chosen_by_user:
            return steered
        # Some chance, or every row of a label would get the same few words.
        return steered + _RELATEDNESS_WEIGHT * guess.relatedness + plan.request.rng.gauss(0, 1)

    return sorted(guesses, key=merit, reverse=True)


def _verdict(plan: _Plan, slot: Slot, guess: Guess) -> Verdict:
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


def _fitting(plan: _Plan, slot: Slot, guesses: Iterable[Guess]) -> Iterator[tuple[Guess, Change]]:
    for guess in guesses:
        verdict = _verdict(plan, slot, guess)
        if not verdict.rejected:
            yield guess, tuple(edit._replace(operation="guided") for edit in verdict.change)


def _combined(text: str, streams: Sequence[Iterator[tuple[Guess, Change]]]) -> Iterator[Proposal]:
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


def _proposals(plan: _Plan, ties: Ties, outcome: Outcome) -> Iterator[Proposal]:
    request, text = plan.request, plan.request.document.text
    ranked = {
        slot: _steered(plan, slot, guesses, ties)
        for slot, guesses in zip(plan.slots, plan.guesses, strict=True)
    }
    if request.explain:
        for slot, guesses in ranked.items():
            verdicts = [(guess, _verdict(plan, slot, guess)) for guess in guesses[:_FILLS_SHOWN]]
            explain(outcome, request.document, slot, verdicts)

    def tied(slot: Slot, least: float, most: float) -> Iterator[tuple[Guess, Change]]:
        return _fitting(
            plan, slot, (guess for guess in ranked[slot] if least <= ties[guess.word.lower()] < most)
        )

    if request.mask_spans:
        proposals = _combined(text, [_fitting(plan, slot, ranked[slot]) for slot in ranked])
        return takewhile(lambda proposal: TYPED_MASK not in proposal.text, proposals)
    # A fill that says little of the label costs sense and gains nothing, so those come last, and singly.
    mild = (_combined(text, [tied(slot, -_LEAST_TIE, _LEAST_TIE)]) for slot in ranked)
    return chain(_combined(text, [tied(slot, _LEAST_TIE, math.inf) for slot in ranked]), interleaved(mild))


def propose(
    requests: Sequence[Request], settings: Settings, guide: Guide, progress: Progress
) -> list[Outcome]:
    check_labels(requests, guide.classes)
    documents = [request.document for request in requests]
    before = guide.teacher.probabilities([document.text for document in documents], part_of(progress, 0, 0.1))
    columns = [
        int(row.argmax()) if request.label is None else guide.classes.index(request.label)
        for request, row in zip(requests, before, strict=True)
    ]
    words = (
        document.tokens[index].surface.lower() for document in documents for index in document.replaceable
    )
    ties = guide.ties(words, part_of(progress, 0.1, 0.15))
    plans = [
        plan
        for row, (request, label) in enumerate(
            zip(requests, (guide.classes[column] for column in columns), strict=True)
        )
        for plan in _plans(row, request, label, ties[label], settings.masks)
    ]
    _guess(plans, settings, part_of(progress, 0.15, 0.45))
    fills = (guess.word.lower() for plan in plans for guesses in plan.guesses for guess in guesses)
    ties = guide.ties(fills, part_of(progress, 0.45, 0.65))

    outcomes = [Outcome() for _ in requests]
    streams: list[list[Iterator[Proposal]]] = [[] for _ in requests]
    for plan in plans:
        streams[plan.row].append(_proposals(plan, ties[plan.label], outcomes[plan.row]))
    supply = [
        distinct(interleaved(row), document.text) for row, document in zip(streams, documents, strict=True)
    ]
    # A second round stands in for those that the teacher turned down.
    for start, end in ((0.65, 0.95), (0.95, 1.0)):
        drawn = [
            (row, proposal)
            for row, request in enumerate(requests)
            for proposal in islice(supply[row], request.n - len(outcomes[row].accepted))
        ]
        after = guide.teacher.probabilities(
            [proposal.text for _, proposal in drawn], part_of(progress, start, end)
        )
        for (row, proposal), probabilities in zip(drawn, after, strict=True):
            column = columns[row]
            lost = before[row, column] - probabilities[column]
            scored = proposal._replace(scores={**proposal.scores, "label": float(probabilities[column])})
            if lost > _MOST_CONFIDENCE_LOST or (lost > 0 and probabilities.argmax() != column):
                outcomes[row].rejected.append(scored._replace(rejected="reason.drifts"))
            else:
                outcomes[row].accepted.append(scored)
    return outcomes
