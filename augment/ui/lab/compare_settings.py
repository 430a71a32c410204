"""The Compare page's controls."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import streamlit as st

from augment.lab.arms import DEFAULT_VARIANTS, MAX_VARIANTS, UNLABELLED, Arm, paper_settings
from augment.lab.classifiers import TEXT_CLASSIFIERS, classifier_title
from augment.lab.comparison import Comparison, Size
from augment.lab.experiments import EXPERIMENTS
from augment.messages import message
from augment.ui.language import interface_language, t
from augment.ui.links import between, flag, linked, some_of
from augment.ui.upload import upload_dataset

DEFAULT = EXPERIMENTS["default"].comparison
SIZES: tuple[Any, ...] = (10, 30, 100, 300, 500, 1_000, 2_000, 3_000, 5_000, "all")
OFFERED = ("eda", "punctuation", "mlm", "guided", "finetuned", UNLABELLED)
MAX_SEEDS_OFFERED = 20


def select_methods() -> list[str]:
    language = interface_language()
    return st.pills(
        t("compare.methods"),
        OFFERED,
        selection_mode="multi",
        format_func=lambda name: Arm(name).title(language),
        help=t("compare.methods_help"),
        wrap=True,
        **linked("compare/methods", [arm.method for arm in DEFAULT.arms], some_of(OFFERED)),
    )


def select_classifiers(key: str, default: Sequence[str]) -> list[str]:
    return st.pills(
        t("compare.classifier"),
        TEXT_CLASSIFIERS,
        selection_mode="multi",
        format_func=partial(classifier_title, language=interface_language()),
        help=t("compare.classifier_help"),
        **linked(key, list(default), some_of(TEXT_CLASSIFIERS)),
    )


def select_seeds(key: str, default: int) -> int:
    return st.slider(
        t("compare.seeds"),
        2,
        MAX_SEEDS_OFFERED,
        help=t("compare.seeds_help"),
        **linked(key, default, between(2, MAX_SEEDS_OFFERED)),
    )


def _select_sizes() -> list[Size]:
    all_rows = message("compare.all_rows", interface_language())
    sizes = st.pills(
        t("chart.size"),
        SIZES,
        selection_mode="multi",
        format_func=lambda size: all_rows if size == "all" else f"{size:,}",
        **linked("compare/sizes", list(DEFAULT.sizes), some_of(SIZES)),
    )
    return [1.0 if size == "all" else size for size in sizes]


def paper_advice(rows: int) -> str:
    alpha, n = paper_settings(rows)
    return t("compare.paper_advice", rows=rows, alpha=alpha, n=n)


def comparison_settings(methods: Sequence[str], training_rows: int | None) -> Comparison:
    sizes = _select_sizes()
    classifiers = select_classifiers("compare/classifiers", DEFAULT.classifiers) or DEFAULT.classifiers
    seeds = select_seeds("compare/seeds", DEFAULT.seeds)
    advice = paper_advice(training_rows) if training_rows else None
    by_paper = st.toggle(t("compare.by_paper"), help=advice, **linked("compare/paper", False, flag))
    n = st.slider(
        t("chart.amount"),
        1,
        MAX_VARIANTS,
        disabled=by_paper,
        **linked("compare/n", DEFAULT_VARIANTS, between(1, MAX_VARIANTS)),
    )
    alpha = st.slider(
        t("chart.alpha"),
        0.05,
        0.5,
        step=0.05,
        disabled=by_paper,
        **linked("compare/alpha", 0.1, between(0.05, 0.5)),
    )
    published = st.toggle(
        t("compare.as_published"),
        help=t("compare.as_published_help"),
        **linked("compare/published", False, flag),
    )

    def arm(method: str) -> Arm:
        options = {"alpha": alpha} if method == "eda" else {}
        return Arm(
            method,
            None if by_paper else n,
            options | ({"as_published": True} if published and method in ("eda", "mlm") else {}),
        )

    return Comparison([arm(method) for method in methods], sizes, classifiers, seeds)


def unlabelled_texts() -> Sequence[str] | None:
    with st.expander(t("compare.unlabelled_file")):
        st.caption(t("compare.unlabelled_help"))
        dataset = upload_dataset("compare/unlabelled")
    return dataset.texts if dataset else None
