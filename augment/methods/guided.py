"""Label-aware masked-LM augmentation.

A classifier gains from words that it has not seen and that carry the label. So the word that decides a
row's label stays and is given a companion ("great" → "great, charming"), other words are replaced, and
every fill is steered towards the label. The teacher then turns down candidates that have drifted.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from augment.methods import steering
from augment.methods.drawing import distinct, interleaved
from augment.methods.fills import slot_at, slot_of
from augment.methods.guide import Guide, Matrix
from augment.methods.request import Outcome, Proposal, Request, Settings, check_labels
from augment.methods.sites import apart, guesses_for, stretches
from augment.methods.steering import Plan
from augment.models import masked_lm
from augment.models.questions import Gap
from augment.progress import Progress, part_of
from augment.text import LANGUAGES
from augment.text.document import Document
from augment.text.tokens import ADVERB, VERB, Language

_GUESSES = 256
_EXTRA_MASKS = 2
# In standard deviations of a word's tie to the label.
_DECIDING = 1.0
_MOST_CONFIDENCE_LOST = 0.15


def fit(
    documents: Sequence[Document], labels: Sequence[str], settings: Settings, progress: Progress
) -> Guide:
    return Guide(documents, labels, settings.model, progress)


def _plans(row: int, request: Request, tie: dict[int, float], masks: int) -> Iterator[Plan]:
    document = request.document
    if request.mask_spans:
        yield Plan(row, request, [slot_at(document, span) for span in request.mask_spans], set())
        return
    for stretch in stretches(request):
        # Under a negation a word speaks for the opposite label, which its tie does not show.
        words = [index for index in stretch if not document.grammar.is_negated(document, index)] or stretch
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
        yield Plan(row, request, slots, {slot for slot in slots if slot.token in hosts})


def _gap(plan: Plan) -> Gap:
    document = plan.request.document
    masks = [slot[:2] for slot in plan.slots]
    return Gap(document.text, masks, asked=len(masks), top=guesses_for(document, _GUESSES))


def _answered_plans(
    requests: dict[int, Request],
    language: Language,
    columns: Sequence[int],
    settings: Settings,
    guide: Guide,
    progress: Progress,
) -> list[Plan]:
    """The plans for one language's rows, with each slot's guesses and their ties to the row's label."""
    ties = guide.ties.get(language)
    model = masked_lm(language, ties.model if ties else settings.model)

    def weigh(words: Sequence[str], vectors: Matrix) -> Matrix:
        # In a language that the training rows lack, the teacher alone keeps to the label.
        return ties.of(words, vectors) if ties else np.zeros((len(words), len(guide.classes)))

    surfaces = {
        row: {index: request.document.tokens[index].surface.lower() for index in request.document.replaceable}
        for row, request in requests.items()
    }
    words = list({word: None for own in surfaces.values() for word in own.values()})
    word_ties = dict(zip(words, weigh(words, model.space.of_words(words)), strict=True))
    plans = [
        plan
        for row, own in surfaces.items()
        for plan in _plans(
            row,
            requests[row],
            {index: word_ties[word][columns[row]] for index, word in own.items()},
            settings.masks,
        )
    ]
    answers = model.guess(list(map(_gap, plans)), progress)
    if not answers:
        return []
    pieces = np.unique(np.concatenate([guesses.pieces for answer in answers for guesses in answer]))
    piece_ties = weigh(
        [model.pieces.spelling(piece)[0] for piece in pieces.tolist()],
        model.space.of_pieces(pieces[:, None].tolist()),
    )
    for plan, answer in zip(plans, answers, strict=True):
        plan.answers = [
            (guesses, piece_ties[np.searchsorted(pieces, guesses.pieces), columns[plan.row]])
            for guesses in answer
        ]
    return plans


def propose(
    requests: Sequence[Request], settings: Settings, guide: Guide, progress: Progress
) -> list[Outcome]:
    check_labels(requests, guide.classes)
    texts = [request.document.text for request in requests]
    before = guide.teacher.probabilities(texts, part_of(progress, 0, 0.1))
    columns = [
        int(row.argmax()) if request.label is None else guide.classes.index(request.label)
        for request, row in zip(requests, before, strict=True)
    ]
    outcomes = [Outcome() for _ in requests]
    streams: list[list[Iterator[Proposal]]] = [[] for _ in requests]
    done = 0.1
    for language in LANGUAGES:
        if own := {
            row: request for row, request in enumerate(requests) if request.document.language == language
        }:
            start, done = done, done + 0.35 * len(own) / len(requests)
            for plan in _answered_plans(
                own, language, columns, settings, guide, part_of(progress, start, done)
            ):
                streams[plan.row].append(steering.proposals(plan, outcomes[plan.row]))
    supply = [distinct(interleaved(row), text) for row, text in zip(streams, texts, strict=True)]
    # A second round stands in for those that the teacher turned down.
    for start, end in ((done, 0.95), (0.95, 1.0)):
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
