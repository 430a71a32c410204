"""Masked-LM replacement: hide words, and keep the model's best fills that fit.

Several masks are filled from left to right by beam search, so each fill is chosen knowing those before it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from augment.methods.fills import Slot, Verdict, explain, hopeful, judge, judge_as_published, slot_at, slot_of
from augment.methods.request import Outcome, Proposal, Request, Settings
from augment.methods.sites import apart, guesses_for, risk, stretches
from augment.models import masked_lm
from augment.models.questions import Gap, Guess, Guesses
from augment.progress import Progress, part_of
from augment.text import LANGUAGES
from augment.text.candidate import apply_edits
from augment.text.document import Change, Document
from augment.text.protection import TYPED_MASK
from augment.text.tokens import Language

if TYPE_CHECKING:
    from augment.models.masked import MaskedLM

_GUESSES = 128
_RELATEDNESS_WEIGHT = 20.0
# A mask's sixth-best fill is worse than another mask's best.
_FILLS_PER_MASKING = 5
_SPARE_MASKINGS = 3
_LIKELIEST_SHOWN = 8


class _Beam(NamedTuple):
    merit: float
    probability: float
    edits: Change


@dataclass
class _Search:
    request: Request
    maskings: Iterator[list[Slot]]
    as_published: bool
    outcome: Outcome = field(default_factory=Outcome)
    slots: list[Slot] = field(default_factory=list)
    beams: list[_Beam] = field(default_factory=list)
    width: int = 0


def _maskings(request: Request, settings: Settings) -> Iterator[list[Slot]]:
    """The sets of words to hide, one set after another for as long as candidates are lacking."""
    document, rng = request.document, request.rng
    if request.mask_spans:
        yield [slot_at(document, span) for span in request.mask_spans]
        return
    if settings.as_published:
        open_tokens = [index for index in range(len(document.tokens)) if index not in document.protected]
        if chosen := rng.sample(open_tokens, min(settings.masks, len(open_tokens))):
            yield [slot_of(document, index) for index in sorted(chosen)]
        return
    orders = [
        sorted(words, key=lambda index: rng.random() + risk(document, index)) for words in stretches(request)
    ]
    for start in range(-(-request.n // _FILLS_PER_MASKING) + _SPARE_MASKINGS):
        for order in orders:
            if start < (len(order) if len(order) > settings.masks else 1):
                turned = order[start:] + order[:start]
                chosen = apart(apart(turned, settings.masks) + turned, settings.masks, least_distance=1)
                yield [slot_of(document, index) for index in sorted(chosen)]


def _gap(document: Document, beam: _Beam, slots: Sequence[Slot], prefix: str) -> Gap:
    text = apply_edits(document.text, beam.edits)
    shift = len(text) - len(document.text)
    top = guesses_for(document, _GUESSES)
    return Gap(text, [(slot.start + shift, slot.end + shift) for slot in slots], top=top, prefix=prefix)


def _merit(search: _Search, slot: Slot, probability: Any, relatedness: Any) -> Any:
    """Of one guess, or of arrays of them."""
    # The model never sees the hidden word, so by probability alone "bought this movie" becomes "this guy".
    weight = 0 if search.as_published or slot.token is None else _RELATEDNESS_WEIGHT
    return np.log(probability + 1e-30) + weight * relatedness


def _choose(search: _Search, slot: Slot, beam: _Beam, guesses: Guesses) -> dict[Change, Guess]:
    """The best guesses that may stand, up to the width of the search."""
    document = search.request.document
    merits = _merit(search, slot, guesses.probabilities, guesses.relatedness)
    if search.as_published:
        ranked = guesses.ranked(merits)
    else:
        ranked = hopeful(document, slot, guesses, merits, strict=not search.request.mask_spans)
    chosen: dict[Change, Guess] = {}
    for guess in ranked:
        change, rejected, _ = _verdict(search, slot, beam, guess)
        if not rejected:
            chosen.setdefault(change, guess)
            if len(chosen) == search.width:
                break
    return chosen


def _verdict(search: _Search, slot: Slot, beam: _Beam, guess: Guess) -> Verdict:
    document = search.request.document
    if search.as_published:
        return judge_as_published(document, slot, guess)
    verdict = judge(document, slot, guess, strict=not search.request.mask_spans)
    if verdict.rejected or not beam.edits:
        return verdict
    if verdict.change[0].start < beam.edits[-1].end:
        return verdict._replace(rejected="reason.does_not_fit")
    repeated = slot.token is not None and any(edit.replacement == guess.word for edit in beam.edits)
    return verdict._replace(rejected="reason.repeats") if repeated else verdict


def _extend(search: _Search, slot: Slot, guesses: Sequence[Guesses]) -> None:
    document = search.request.document
    choices = [_choose(search, slot, *pair) for pair in zip(search.beams, guesses, strict=True)]
    if search.request.explain:
        shown = sorted(
            {*islice(guesses[0].ranked(guesses[0].probabilities), _LIKELIEST_SHOWN), *choices[0].values()},
            key=lambda guess: (-guess.probability, guess.word),
        )
        explain(
            search.outcome,
            document,
            slot,
            [(guess, _verdict(search, slot, search.beams[0], guess)) for guess in shown],
        )
    longer = [
        _Beam(
            beam.merit + _merit(search, slot, guess.probability, guess.relatedness),
            beam.probability * guess.probability,
            beam.edits + change,
        )
        for beam, chosen in zip(search.beams, choices, strict=True)
        for change, guess in chosen.items()
    ]
    # Where nothing fits, the word stays and the other masks go on. A typed mask has no word to stay.
    if longer or document.text[slot.start : slot.end] == TYPED_MASK:
        search.beams = sorted(longer, reverse=True)[: search.width]


def _begin_masking(search: _Search) -> bool:
    lacking = search.request.n - len(search.outcome.accepted)
    search.slots = next(search.maskings, []) if lacking > 0 else []
    search.beams = [_Beam(0.0, 1.0, ())]
    if search.as_published or search.request.mask_spans:
        search.width = lacking
    else:
        search.width = min(lacking, _FILLS_PER_MASKING if len(stretches(search.request)) == 1 else 1)
    return bool(search.slots)


def _collect(search: _Search) -> None:
    source, accepted = search.request.document.text, search.outcome.accepted
    for _, probability, edits in search.beams:
        text = apply_edits(source, edits)
        if text != source and all(text != other.text for other in accepted):
            accepted.append(Proposal(text, edits, {"probability": probability}))
    accepted.sort(key=lambda proposal: -proposal.scores["probability"])


def fill_masks(
    requests: Sequence[Request],
    settings: Settings,
    model_for: Callable[[Language], "MaskedLM"],
    progress: Progress,
    prefix_for: Callable[[Request], str] = lambda request: "",
) -> list[Outcome]:
    searches = [_Search(request, _maskings(request, settings), settings.as_published) for request in requests]
    pending, done = searches, 0.0
    while pending := [search for search in pending if _begin_masking(search)]:
        passes = [
            (step, language, active)
            for step in range(max(len(search.slots) for search in pending))
            for language in LANGUAGES
            if (
                active := [
                    s for s in pending if s.request.document.language == language and step < len(s.slots)
                ]
            )
        ]
        # Most rows are done after one masking, so each takes most of what remains of the bar.
        stride = 0.75 * (1 - done) / len(passes)
        for step, language, active in passes:
            gaps = [
                _gap(search.request.document, beam, search.slots[step:], prefix_for(search.request))
                for search in active
                for beam in search.beams
            ]
            guesses = iter(model_for(language).guess(gaps, part_of(progress, done, done + stride)))
            for search in active:
                _extend(search, search.slots[step], [next(guesses)[0] for _ in search.beams])
            done += stride
        for search in pending:
            _collect(search)
    return [search.outcome for search in searches]


def propose(
    requests: Sequence[Request], settings: Settings, fitted: None, progress: Progress
) -> list[Outcome]:
    return fill_masks(requests, settings, lambda language: masked_lm(language, settings.model), progress)
