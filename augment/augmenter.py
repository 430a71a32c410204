"""The public class: text → parse → protect → propose → score → select."""

import copy
import random
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from augment import arguments
from augment.errors import AugmentError
from augment.methods import METHODS
from augment.methods.request import MaskFills, Outcome, Proposal, Request, Settings
from augment.models import masked_lm
from augment.progress import Progress, part_of, silent
from augment.scoring import MODEL_SCORES, share_changed, with_model_scores
from augment.text import parse
from augment.text.candidate import Candidate, Entity, shift_entities
from augment.text.document import Document
from augment.text.protection import TYPED_MASK
from augment.text.tokens import Language, Span

# Enough rows to fill a model's batches with texts of like length, and few enough to report progress often.
_ROWS_PER_CHUNK = 512
_CHARACTERS_PER_CHUNK = 100_000


@dataclass(frozen=True)
class Inspection:
    """All that happened to one text."""

    document: Document
    candidates: list[Candidate]
    rejected: list[Candidate]
    fills: tuple[MaskFills, ...]
    model: str | None
    shortfall: str | None
    """Why there are fewer candidates than were asked for, as a key of the message catalogue."""


class Augmenter:
    """Makes variants of Japanese and English texts. See docs/library.md."""

    def __init__(
        self,
        method: str,
        *,
        language: Language | None = None,
        alpha: float = 0.1,
        masks: int = 1,
        model: str | None = None,
        protect: Iterable[str] = (),
        seed: int = 0,
        score: bool = False,
        as_published: bool = False,
        thresholds: Mapping[str, float] | None = None,
    ) -> None:
        phrases = (protect,) if isinstance(protect, str) else tuple(protect)
        self.method = method
        self.settings = Settings(
            language, alpha, masks, str(model) if model else None, phrases, seed, as_published
        )
        self.score = score
        self.thresholds = dict(thresholds or {})
        self._fitted: Any = None
        arguments.check_options(method, self.settings, self.thresholds)

    def with_settings(self, **options: Any) -> Self:
        """A copy with other options, which shares what this one was fitted on."""
        current = {**vars(self.settings), "score": self.score, "thresholds": self.thresholds}
        other = copy.copy(self)
        Augmenter.__init__(other, self.method, **(current | options))
        other._fitted = self._fitted
        return other

    def model_name(self, language: Language) -> str | None:
        """The masked LM that this method uses for a language, which is loaded if need be."""
        return masked_lm(language, self.settings.model).name if METHODS[self.method].needs_model else None

    def fit(
        self,
        texts: Iterable[str],
        labels: Iterable[object] | None = None,
        *,
        entities: Iterable[Iterable[Entity]] | None = None,
        progress: Progress = silent,
    ) -> Self:
        """Learn from training rows. Only `guided`, `finetuned` and `mention` have anything to learn."""
        self._fitted = self._learn(arguments.rows(texts, labels, entities), progress)
        return self

    def augment(
        self,
        texts: Iterable[str],
        n: int = 4,
        labels: Iterable[object] | None = None,
        *,
        entities: Iterable[Iterable[Entity]] | None = None,
        progress: Progress = silent,
    ) -> list[list[Candidate]]:
        """At most `n` candidates for each text. A method that is not yet fitted learns from these rows."""
        arguments.check_count(n)
        rows = arguments.rows(texts, labels, entities)
        if not rows or not n:
            return [[] for _ in rows]
        fitted = self._fitted
        if fitted is None and METHODS[self.method].fit:
            fitted = self._learn(rows, part_of(progress, 0, 0.4))
            progress = part_of(progress, 0.4, 1)
        size = max(
            1,
            min(
                _ROWS_PER_CHUNK, _CHARACTERS_PER_CHUNK * len(rows) // (sum(len(row.text) for row in rows) + 1)
            ),
        )
        results = []
        for start in range(0, len(rows), size):
            requests = [self._request(row, n) for row in rows[start : start + size]]
            end = (start + len(requests)) / len(rows)
            _, candidates = self._run(requests, fitted, part_of(progress, start / len(rows), end))
            results += [[candidate for candidate in row if not candidate.rejected][:n] for row in candidates]
            progress(end)
        return results

    def inspect(
        self,
        text: str,
        n: int = 4,
        *,
        label: object = None,
        mask_spans: Iterable[Span] = (),
        entities: Iterable[Entity] = (),
    ) -> Inspection:
        """One text's candidates with what was rejected and why. Here a typed `[MASK]` is a mask."""
        arguments.check_count(n, least=1)
        method = METHODS[self.method]
        if method.fit and self._fitted is None:
            raise AugmentError("method.not_fitted", method=self.method)
        [row] = arguments.rows([text], None if label is None else [label], [entities])
        request = self._request(row, n)._replace(explain=True)
        if method.needs_model:
            typed = [match.span() for match in re.finditer(re.escape(TYPED_MASK), row.text)]
            request = request._replace(mask_spans=arguments.masks(row, typed, mask_spans))
        [outcome], [candidates] = self._run([request], self._fitted, silent)
        accepted = [candidate for candidate in candidates if not candidate.rejected][:n]
        rejected = [candidate for candidate in candidates if candidate.rejected]
        rejected += [_candidate(request.document, proposal) for proposal in outcome.rejected]
        return Inspection(
            request.document,
            accepted,
            rejected,
            tuple(outcome.fills),
            self.model_name(request.document.language) if request.document.word_count else None,
            self._shortfall(request.document, bool(rejected)) if len(accepted) < n else None,
        )

    def _parse(self, row: arguments.Row) -> Document:
        settings = self.settings
        return parse(
            row.text, settings.language, settings.protect, row.entities, as_published=settings.as_published
        )

    def _learn(self, rows: Sequence[arguments.Row], progress: Progress) -> Any:
        method = METHODS[self.method]
        if method.fit is None:
            return None
        if method.needs_labels:
            rows = [row for row in rows if row.label is not None and row.text.strip()]
            if len({row.label for row in rows}) < 2:
                raise AugmentError("method.needs_labels", method=self.method)
        return method.fit(
            [self._parse(row) for row in rows], [row.label or "" for row in rows], self.settings, progress
        )

    def _request(self, row: arguments.Row, n: int) -> Request:
        rng = random.Random(f"{self.settings.seed} {row.text}".encode(errors="surrogatepass"))
        # Blank rows are not learnt from, so their label may be unknown.
        label = row.label if row.text.strip() else None
        # Spares, to stand in for those that a threshold turns down.
        return Request(self._parse(row), 2 * n if self.thresholds else n, rng, label)

    def _run(
        self, requests: Sequence[Request], fitted: Any, progress: Progress
    ) -> tuple[list[Outcome], list[list[Candidate]]]:
        scored = self.score or not MODEL_SCORES.isdisjoint(self.thresholds)
        proposing = 0.2 if scored else 1.0
        outcomes = METHODS[self.method].propose(
            requests, self.settings, fitted, part_of(progress, 0, proposing)
        )
        candidates = [
            [_candidate(request.document, proposal) for proposal in outcome.accepted]
            for request, outcome in zip(requests, outcomes, strict=True)
        ]
        if scored:
            flat = iter(
                with_model_scores(
                    [candidate for row in candidates for candidate in row],
                    language=self.settings.language,
                    model=self.settings.model,
                    progress=part_of(progress, proposing, 1),
                )
            )
            candidates = [[next(flat) for _ in row] for row in candidates]
        if self.thresholds:
            candidates = [[self._judged(candidate) for candidate in row] for row in candidates]
        return outcomes, candidates

    def _judged(self, candidate: Candidate) -> Candidate:
        low = any(candidate.scores.get(name, least) < least for name, least in self.thresholds.items())
        return replace(candidate, rejected="reason.below_threshold") if low else candidate

    def _shortfall(self, document: Document, some_rejected: bool) -> str:
        if not document.word_count:
            return "reason.no_words"
        if METHODS[self.method].needs_entities:
            return "reason.few_mentions"
        if some_rejected:
            return "reason.many_rejected"
        if not document.replaceable:
            return "reason.all_kept"
        return "reason.few_synonyms" if self.method in ("synonym", "insert") else "reason.few_changes"


def _candidate(document: Document, proposal: Proposal) -> Candidate:
    text, edits, scores, rejected = proposal
    entities = shift_entities(document.entities, edits) if document.entities else ()
    return Candidate(
        text, document.text, edits, {**scores, "changed": share_changed(document, edits)}, entities, rejected
    )
