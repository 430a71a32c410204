"""The Playground's input column. It turns what the visitor chose into requests."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from augment.arguments import MAX_MASKS
from augment.methods import METHODS
from augment.models import offered_models
from augment.text import MAX_TEXT_LENGTH, detect_language
from augment.text.tokens import Language
from augment.ui.answers import LABELS, Request
from augment.ui.examples import EXAMPLES, FIRST_EXAMPLE, tagged_lines
from augment.ui.language import LANGUAGES, interface_language, t
from augment.ui.links import between, from_link, linked, one_of, some_of, text_up_to
from augment.ui.markup import Line
from augment.ui.masking import maskable_spans, picked_spans
from augment.ui.settings import alpha_slider, choice, published_toggle

MAX_CANDIDATES = 20
MAX_SEED = 999_999
MAX_PROTECTED_LENGTH = 1_000
AUTOMATIC = "auto"
SIDE_BY_SIDE = ["synonym", "insert", "swap", "delete", "punctuation", "mlm"]

TEXT = "playground/text"
PROTECT = "playground/protect"
_EXAMPLE = "playground/example"
_METHOD = "playground/method"
_PICKS = "playground/pick"
_SEED = "playground/seed"


@dataclass(frozen=True)
class Choices:
    methods: list[str]
    language: str
    models: dict[Language, str]
    options: dict[str, Any]
    """Fields of `Request`."""

    def request(self, method: str, lines: list[Line], number: int) -> Request:
        line = lines[number]
        language: Any = detect_language(line.text) if self.language == AUTOMATIC else self.language
        model = None if self.models[language] == AUTOMATIC else self.models[language]
        request = Request(line, language, method, model=model, **self.options)
        if not METHODS[method].needs_labels:
            request = replace(request, label=None)
        if METHODS[method].needs_entities:
            pool = [*(other for other in lines if other.entities), *tagged_lines(language)]
            pool = [other for other in pool if detect_language(other.text) == language]
            request = replace(request, mentions=tuple(dict.fromkeys(pool)))
        starts = [start for place, start in _picks() if place == number]
        if METHODS[method].needs_model and starts:
            request = replace(request, mask_spans=picked_spans(maskable_spans(request), starts))
        return request


def parse_picks(parameter: str) -> list[str]:
    """A picked word is the number of its line and its offset there, as in 0.12."""
    picks = parameter.split(",")
    if len(picks) > 100 or not all(re.fullmatch(r"[0-9]{1,2}\.[0-9]{1,5}", pick) for pick in picks):
        raise ValueError(parameter)
    return picks


def _picks() -> list[tuple[int, ...]]:
    return [tuple(map(int, pick.split("."))) for pick in st.session_state[_PICKS]]


def pick_words(number: int, starts: list[int]) -> None:
    others = [f"{place}.{start}" for place, start in _picks() if place != number]
    st.session_state[_PICKS] = others + [f"{number}.{start}" for start in starts]


def _clear_picks() -> None:
    st.session_state[_PICKS] = []


def load_example(name: str) -> None:
    st.session_state.update({_EXAMPLE: name, TEXT: EXAMPLES[name]})
    _clear_picks()
    if name.startswith("gap") and not METHODS[st.session_state[_METHOD]].needs_model:
        st.session_state[_METHOD] = "mlm"


def _next_seed() -> None:
    st.session_state[_SEED] = (st.session_state[_SEED] + 1) % (MAX_SEED + 1)


def has_own_text() -> bool:
    return st.session_state[TEXT] != EXAMPLES[st.session_state[_EXAMPLE]]


def text_box() -> str:
    before = st.session_state.get(_EXAMPLE)
    linked(_EXAMPLE, FIRST_EXAMPLE[interface_language()], one_of(EXAMPLES), always=True)
    if st.session_state[_EXAMPLE] != before:
        st.session_state[TEXT] = EXAMPLES[st.session_state[_EXAMPLE]]
        _clear_picks()
    linked(_PICKS, list[str](), parse_picks)
    text = st.container(key="text_box").text_area(
        t("playground.text"),
        height="content",
        help=t("playground.text_help", limit=MAX_TEXT_LENGTH),
        placeholder=t("playground.text_placeholder"),
        on_change=_clear_picks,
        **from_link(TEXT, "", text_up_to(MAX_TEXT_LENGTH)),
    )
    with st.container(horizontal=True):
        st.button(
            t("playground.again"),
            icon=":material/casino:",
            type="primary",
            width="stretch",
            on_click=_next_seed,
        )
        st.menu_button(
            t("playground.examples"),
            list(EXAMPLES),
            format_func=lambda name: t(f"playground.example_{name}"),
            key="playground/examples",
            on_click=lambda: load_example(st.session_state["playground/examples"]),
        )
    return text or ""


def _methods(side_by_side: bool) -> list[str]:
    pills = partial(st.pills, options=list(METHODS), format_func=lambda name: t(f"method.{name}"), wrap=True)
    one = linked(_METHOD, "eda", one_of(METHODS))
    several = linked("playground/methods", SIDE_BY_SIDE, some_of(METHODS))
    if side_by_side:
        chosen = pills(t("playground.methods"), selection_mode="multi", **several)
        return [name for name in METHODS if name in chosen]
    method = pills(t("playground.method"), required=True, **one)
    st.caption(t(f"method.{method}_help"))
    return [method]


def _model_choice(language: Language) -> str:
    names = [AUTOMATIC, *offered_models(language)]
    keywords = linked(f"playground/model_{language}", AUTOMATIC, one_of(names))
    if len(names) == 2:
        return AUTOMATIC
    return st.selectbox(
        t(f"playground.model_{language}"),
        names,
        format_func=lambda name: t("playground.automatic") if name == AUTOMATIC else name,
        **keywords,
    )


def settings(side_by_side: bool) -> Choices:
    methods = _methods(side_by_side)
    options: dict[str, Any] = {}
    with st.container():
        if any(METHODS[name].needs_labels for name in methods):
            labels = {name: t(f"playground.label_{name}") for name in LABELS}
            options["label"] = choice(
                "playground/label", t("playground.label"), labels, help=t("playground.label_help")
            )
        sliders = st.container(horizontal=True, gap="medium")
    with sliders:
        if any(not METHODS[name].needs_model and name != "punctuation" for name in methods):
            options["alpha"] = alpha_slider("playground/alpha")
        if any(METHODS[name].needs_model for name in methods):
            keywords = linked("playground/masks", 1, between(1, MAX_MASKS))
            options["masks"] = st.slider(
                t("playground.masks"), 1, MAX_MASKS, help=t("playground.masks_help"), **keywords
            )
        key, count = ("playground/each", 3) if side_by_side else ("playground/n", 5)
        keywords = linked(key, count, between(1, MAX_CANDIDATES))
        options["n"] = st.slider(t("playground.count"), 1, MAX_CANDIDATES, **keywords)
    with st.expander(t("playground.more"), key="playground/more"):
        options["as_published"] = published_toggle("playground/published")
        phrases = st.text_input(
            t("playground.protect"),
            max_chars=MAX_PROTECTED_LENGTH,
            placeholder=t("playground.protect_placeholder"),
            **from_link(PROTECT, "", text_up_to(MAX_PROTECTED_LENGTH)),
        )
        options["protect"] = tuple(filter(None, map(str.strip, re.split("[,、，]", phrases or ""))))
        languages: dict[Any, str] = {AUTOMATIC: t("playground.automatic")} | LANGUAGES
        language = choice("playground/language", t("playground.text_language"), languages)
        models = {code: _model_choice(code) for code in LANGUAGES}
        options["seed"] = st.number_input(
            t("playground.seed"),
            0,
            MAX_SEED,
            help=t("playground.seed_help"),
            **linked(_SEED, 0, between(0, MAX_SEED)),
        )
    return Choices(methods, language, models, options)
