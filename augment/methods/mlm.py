"""Masked-LM replacement: hide words, and keep the model's best fills that fit.

Several masks are filled from left to right by beam search, so each fill is chosen knowing those before it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from augment.methods.fills import Slot, Verdict, judge, judge_as_published, slot_at, slot_of
from augment.methods.request import Fill, MaskFills, Outcome, Proposal, Request, Settings
from augment.models import masked_lm
from augment.models.questions import Gap, Guess
from augment.progress import Progress, part_of
from augment.text import LANGUAGES
from augment.text.candidate import apply_edits
from augment.text.document import Change, Document
from augment.text.protection import TYPED_MASK
from augment.text.tokens import Language

if TYPE_CHECKING:
    from augment.models.masked import MaskedLM

_GUESSES = 128
# Below this, a fill is more often nonsense than not.
LEAST_PROBABILITY = 0.001
# A mask's sixth-best fill is worse than another mask's best.
_FILLS_PER_MASKING = 5
_SPARE_MASKINGS = 3
FILLS_SHOWN = 12
_REJECTIONS_SHOWN = 8


class _Beam(NamedTuple):
    probability: float
    edits: Change


@dataclass
class _Search:
    request: Request
    maskings: Iterator[list[Slot]]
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
    order = rng.sample(document.replaceable, len(document.replaceable))
    most = -(-request.n // _FILLS_PER_MASKING) + _SPARE_MASKINGS
    for start in range(min(most, len(order) if len(order) > settings.masks else bool(order))):
        yield [slot_of(document, index) for index in _apart(order[start:] + order[:start], settings.masks)]


def _apart(order: list[int], count: int) -> list[int]:
    """The first few, passing over neighbours while others remain, since a fill is checked against its neighbours."""
    chosen: list[int] = []
    for least_distance in (2, 1):
        for index in order:
            if len(chosen) < count and all(abs(index - other) >= least_distance for other in chosen):
                chosen.append(index)
    return sorted(chosen)


def _gap(document: Document, beam: _Beam, slots: Sequence[Slot], prefix: str) -> Gap:
    text = apply_edits(document.text, beam.edits)
    shift = len(text) - len(document.text)
    return Gap(text, [(slot.start + shift, slot.end + shift) for slot in slots], prefix)


def _extend(search: _Search, step: int, guesses: Sequence[list[Guess]], as_published: bool) -> None:
    request, slot = search.request, search.slots[step]
    document = request.document
    judged: Callable[[Document, Slot, Guess], Verdict] = judge_as_published if as_published else judge
    chosen_freely = not (as_published or request.mask_spans)
    longer: list[_Beam] = []
    for rank, (beam, beam_guesses) in enumerate(zip(search.beams, guesses, strict=True)):
        shown: list[Fill] = []
        found: set[Change] = set()
        used = {edit.replacement for edit in beam.edits if len(edit.replacement) > 2}
        explaining = request.explain and rank == 0
        for guess in beam_guesses:
            wanted = len(found) < search.width and not (
                chosen_freely and guess.probability < LEAST_PROBABILITY
            )
            if not wanted and not (explaining and len(shown) < FILLS_SHOWN):
                break
            change, rejected = judged(document, slot, guess)
            if change in found or (beam.edits and change[0].start < beam.edits[-1].end):
                continue
            if not rejected and not as_published and guess.word in used:
                rejected = "reason.repeats"
            elif not rejected and chosen_freely and guess.probability < LEAST_PROBABILITY:
                rejected = "reason.unlikely"
            if not rejected and wanted:
                found.add(change)
                longer.append(_Beam(beam.probability * guess.probability, beam.edits + change))
            if explaining and len(shown) < FILLS_SHOWN and all(fill.word != guess.word for fill in shown):
                shown.append(Fill(guess.word, guess.probability, rejected))
                if rejected and rejected != "reason.same_word" and len(shown) <= _REJECTIONS_SHOWN:
                    text = apply_edits(document.text, change)
                    search.outcome.rejected.append(
                        Proposal(text, change, {"probability": guess.probability}, rejected)
                    )
        if explaining:
            search.outcome.fills.append(MaskFills(slot.start, slot.end, tuple(shown)))
    # Where nothing fits, the word stays and the other masks go on. A typed mask has no word to stay.
    if longer or document.text[slot.start : slot.end] == TYPED_MASK:
        search.beams = sorted(longer, key=lambda beam: -beam.probability)[: search.width]


def _begin_masking(search: _Search, as_published: bool) -> bool:
    lacking = search.request.n - len(search.outcome.accepted)
    search.slots = next(search.maskings, []) if lacking > 0 else []
    search.beams = [_Beam(1.0, ())]
    search.width = lacking if as_published or search.request.mask_spans else min(lacking, _FILLS_PER_MASKING)
    return bool(search.slots)


def _collect(search: _Search) -> None:
    source, accepted = search.request.document.text, search.outcome.accepted
    for probability, edits in search.beams:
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
    searches = [_Search(request, _maskings(request, settings)) for request in requests]
    pending, done = searches, 0.0
    while pending := [search for search in pending if _begin_masking(search, settings.as_published)]:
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
            guesses = iter(model_for(language).guess(gaps, _GUESSES, part_of(progress, done, done + stride)))
            for search in active:
                _extend(search, step, [next(guesses) for _ in search.beams], settings.as_published)
            done += stride
        for search in pending:
            _collect(search)
    return [search.outcome for search in searches]


def propose(
    requests: Sequence[Request], settings: Settings, fitted: None, progress: Progress
) -> list[Outcome]:
    return fill_masks(requests, settings, lambda language: masked_lm(language, settings.model), progress)
