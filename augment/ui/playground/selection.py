"""Sorting and filtering by score, on candidates that have already been made."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from augment.methods import METHODS
from augment.scoring import SCORES
from augment.text.candidate import Candidate
from augment.ui.language import t
from augment.ui.links import between, flag, linked, one_of

AS_MADE = "made"


def score_names(method: str) -> list[str]:
    absent = {"label": method != "guided", "probability": not METHODS[method].needs_model}
    return [name for name in SCORES if not absent.get(name)]


@dataclass(frozen=True)
class Selection:
    order: str
    minimums: dict[str, float]
    show_rejected: bool

    def shortfall(self, candidate: Candidate) -> str | None:
        """The first score that is under its minimum. One that has not arrived yet passes."""
        scores = candidate.scores
        return next((name for name, least in self.minimums.items() if scores.get(name, least) < least), None)

    def kept(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        passed = [candidate for candidate in candidates if not self.shortfall(candidate)]
        return sorted(passed, key=lambda candidate: -candidate.scores.get(self.order, 0.0))


def selection_controls(scores: Sequence[str]) -> Selection:
    orders = [AS_MADE, *scores]
    order = st.pills(
        t("playground.sort"),
        orders,
        format_func=lambda name: t("playground.as_made") if name == AS_MADE else t(f"score.{name}"),
        required=True,
        wrap=True,
        **linked("playground/sort", AS_MADE, one_of(orders)),
    )
    show_rejected = st.toggle(t("playground.show_rejected"), **linked("playground/rejected", False, flag))
    minimums = {}
    with st.grid(2, min_column_width=130, gap="medium"):
        for name in scores:
            label = t("playground.at_least", score=t(f"score.{name}"))
            keywords = linked(f"playground/min_{name}", 0.0, between(0.0, 1.0))
            minimums[name] = st.slider(label, 0.0, 1.0, step=0.01, **keywords)
    return Selection(
        order or AS_MADE, {name: least for name, least in minimums.items() if least}, show_rejected
    )
