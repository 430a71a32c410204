"""The Playground's answers. Text is drawn first, and drawn again as its model scores arrive."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from augment.methods import METHODS
from augment.progress import part_of
from augment.scoring import MODEL_SCORES
from augment.text.candidate import Candidate
from augment.ui.answers import Request, inspect, known_scores, score
from augment.ui.language import interface_language, t
from augment.ui.loading import progress_bar
from augment.ui.masking import fill_charts, maskable_spans, word_picker
from augment.ui.playground.controls import load_example, pick_words
from augment.ui.playground.selection import Selection, score_names
from augment.ui.proofread import Row, aside, candidate_list, marked_text, sentence
from augment.ui.safety import escape_markdown, friendly_errors
from augment.ui.warmup import when_ready

MAX_REJECTED_SHOWN = 20


@dataclass
class Answer:
    request: Request
    selection: Selection
    with_fills: bool
    candidates: Sequence[Candidate]
    place: DeltaGenerator | None = None

    @property
    def kept(self) -> list[Candidate]:
        return self.selection.kept(self.candidates)

    def draw(self) -> None:
        self.place = (self.place or st).html(self._html())

    def _list(self, rows: Sequence[Row], scores: Sequence[str] = ()) -> str:
        return candidate_list(rows, self.request.language, scores, self.request.line.entities)

    def _operation(self, candidate: Candidate) -> str:
        operation = candidate.edits[0].operation
        return t(f"method.{operation}") if self.request.method == "eda" and operation in METHODS else ""

    def _html(self) -> str:
        inspection = inspect(self.request)
        rows = [Row(candidate, self._operation(candidate)) for candidate in self.kept]
        absent = MODEL_SCORES if self.request.has_gaps else ()
        parts = [self._list(rows, [name for name in score_names(self.request.method) if name not in absent])]
        filtered = [
            Row(candidate, t("playground.under_minimum", score=t(f"score.{name}")))
            for candidate in self.candidates
            if (name := self.selection.shortfall(candidate))
        ]
        if filtered:
            parts.append(aside(t("playground.filtered", count=len(filtered))))
        if inspection.shortfall:
            parts.append(aside(t(inspection.shortfall)))
        if self.with_fills:
            parts.append(
                fill_charts(inspection, self.request.language, with_rejected=self.selection.show_rejected)
            )
            if self.request.method == "guided" and inspection.fills:
                parts.append(aside(t("playground.steered_order")))
        if self.selection.show_rejected:
            rejected = filtered + [
                Row(candidate, t(candidate.rejected or "")) for candidate in inspection.rejected
            ]
            key = "playground.rejected_first" if len(rejected) > MAX_REJECTED_SHOWN else "playground.rejected"
            heading = aside(t(key, count=len(rejected), shown=MAX_REJECTED_SHOWN))
            parts.append(f'<div class="rejected">{heading}{self._list(rejected[:MAX_REJECTED_SHOWN])}</div>')
        return "".join(parts)


def _show_source(request: Request, number: int, clickable: bool) -> None:
    line, language = request.line, request.language
    spans = maskable_spans(request) if clickable else []
    if spans:
        on_pick = partial(pick_words, number)
        word_picker(f"picker{number}", line.text, language, spans, request.mask_spans, on_pick)
    else:
        st.html(f'<div class="source">{sentence(marked_text(line.text, (), line.entities), language)}</div>')


def _show_answer(request: Request, selection: Selection, key: str, with_fills: bool) -> list[Answer]:
    if request.has_gaps and not METHODS[request.method].needs_model:
        st.caption(t("playground.mask_needs_model", method=t("method.mlm")))
    if METHODS[request.method].needs_entities and not request.line.entities:
        st.info(t("playground.no_entities"), icon=":material/sell:")
        example = f"entities_{interface_language()}"
        st.button(
            t("playground.load_entities"), key=f"entities.{key}", on_click=load_example, args=(example,)
        )
        return []
    with friendly_errors(), when_ready(key):
        answer = Answer(request, selection, with_fills, known_scores(request) or inspect(request).candidates)
        answer.draw()
        return [answer]
    return []


def show_lines(requests: Sequence[Request], selection: Selection) -> list[Answer]:
    """One method on each of the texts."""
    answers = []
    uses_masks = METHODS[requests[0].method].needs_model
    for number, request in enumerate(requests):
        with st.container(gap="xxsmall"):
            if uses_masks and number == 0 and not request.has_gaps:
                st.caption(t("playground.pick_help"))
            _show_source(request, number, uses_masks)
            answers += _show_answer(request, selection, str(number), with_fills=True)
    return answers


def show_side_by_side(requests: Sequence[Request], selection: Selection) -> list[Answer]:
    """Each of the methods on one text."""
    answers = []
    masked = [request for request in requests if METHODS[request.method].needs_model]
    _show_source((masked or requests)[0], 0, clickable=bool(masked))
    with st.grid(2, min_column_width=320):
        for request in requests:
            with st.container(border=True, gap="xxsmall", height="stretch"):
                st.subheader(t(f"method.{request.method}"), anchor=False)
                answers += _show_answer(request, selection, request.method, with_fills=False)
    return answers


def fill_in_scores(answers: Sequence[Answer]) -> bool:
    """True once every answer has its model scores."""
    unscored = [answer for answer in answers if known_scores(answer.request) is None]
    with when_ready("scores", "app.missing_scores"), progress_bar(t("playground.scoring")) as progress:
        for done, answer in enumerate(unscored):
            step = part_of(progress, done / len(unscored), (done + 1) / len(unscored))
            answer.candidates = score(answer.request, step)
            answer.draw()
        return True
    return False


def show_provenance(answers: Sequence[Answer]) -> None:
    """Which language each text was read as, and which masked LM filled the gaps."""
    facts = [t(f"playground.read_as_{answer.request.language}") for answer in answers]
    models = [inspect(answer.request).model for answer in answers]
    facts += [t("playground.model_used", name=escape_markdown(name)) for name in models if name]
    st.caption(" · ".join(dict.fromkeys(facts)))
