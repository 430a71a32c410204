"""The widgets that make up a recipe, and saving and loading it."""

from dataclasses import replace
from itertools import cycle
from typing import cast, get_args

import streamlit as st

from augment.arguments import MAX_MASKS
from augment.data.dataset import Dataset
from augment.data.limits import MAX_PER_ROW
from augment.data.options import ReadOptions
from augment.data.recipe import MAX_SEED, MAX_THRESHOLDS, Recipe
from augment.errors import AugmentError
from augment.methods import METHODS
from augment.models import offered_models
from augment.text.tokens import Language
from augment.ui.dataset.source import FILE, RECIPE_READING
from augment.ui.language import LANGUAGES, t
from augment.ui.links import between, flag, from_link, linked, one_of, some_of, text_up_to
from augment.ui.safety import friendly_errors
from augment.ui.upload import current_upload, file_picker

HANDOFF = "dataset_handoff"
_DEFAULT = Recipe()
_AUTOMATIC = "auto"
_PROTECT_LENGTH = 20_000


def _models() -> list[str]:
    return list(dict.fromkeys(name for language in get_args(Language) for name in offered_models(language)))


def _apply(recipe: Recipe) -> None:
    # A recipe is a visitor's input, and must not make the server load a model or a path of their choosing.
    if recipe.model not in (None, *_models()):
        raise AugmentError("recipe.model_not_offered", name=recipe.model)
    values = {
        **{
            name: getattr(recipe, name) for name in ("n", "masks", "seed", "score", "as_published", "balance")
        },
        **{f"min_{name}": float(recipe.thresholds.get(name, 0)) for name in MAX_THRESHOLDS},
        "methods": list(recipe.methods),
        "alpha": float(recipe.alpha),
        "min_confidence": float(recipe.min_confidence),
        "language": recipe.language or _AUTOMATIC,
        "model": recipe.model or _AUTOMATIC,
        "protect": "\n".join(recipe.protect),
    }
    st.session_state.update({f"dataset/{name}": value for name, value in values.items()})
    st.session_state[RECIPE_READING] = recipe.reading
    if upload := current_upload(FILE):
        upload.options = recipe.reading


def take_recipe() -> None:
    """Applies a recipe that was just loaded or handed over. It must run before any widget is drawn."""
    if (given := st.session_state.pop(HANDOFF, None)) is not None:
        with friendly_errors():
            _apply(given if isinstance(given, Recipe) else Recipe.from_json(given))
            st.toast(t("dataset.recipe_loaded"), icon=":material/check:")


def _hand_over_file() -> None:
    if file := st.session_state["dataset/recipe_file"]:
        st.session_state[HANDOFF] = file.getvalue()


def _with_options(recipe: Recipe) -> Recipe:
    with st.container(horizontal=True, width=560):
        alpha = st.number_input(
            t("dataset.alpha"),
            0.0,
            1.0,
            step=0.05,
            **linked("dataset/alpha", _DEFAULT.alpha, between(0.0, 1.0)),
        )
        masks = st.number_input(
            t("dataset.masks"), 1, MAX_MASKS, **linked("dataset/masks", _DEFAULT.masks, between(1, MAX_MASKS))
        )
        seed = st.number_input(
            t("dataset.seed"), 0, MAX_SEED, **linked("dataset/seed", 0, between(0, MAX_SEED))
        )
    languages = {_AUTOMATIC: t("dataset.each_row")} | {str(code): name for code, name in LANGUAGES.items()}
    models = {_AUTOMATIC: t("upload.automatic"), **{name: name for name in _models()}}
    with st.container(horizontal=True):
        language, model = (
            st.selectbox(
                t(f"dataset.{name}"),
                titles,
                format_func=titles.__getitem__,
                **linked(f"dataset/{name}", _AUTOMATIC, one_of(titles)),
            )
            for name, titles in [("language", languages), ("model", models)]
        )
    as_published = st.toggle(t("dataset.as_published"), **linked("dataset/as_published", False, flag))
    protect = st.text_area(
        t("dataset.protect"), height=68, **from_link("dataset/protect", "", text_up_to(_PROTECT_LENGTH))
    )
    return replace(
        recipe,
        alpha=round(alpha, 10),
        masks=masks,
        seed=seed,
        language=None if language == _AUTOMATIC else cast(Language, language),
        model=None if model == _AUTOMATIC else model,
        protect=tuple(filter(None, map(str.strip, (protect or "").split("\n")))),
        as_published=as_published,
    )


def _with_thresholds(recipe: Recipe) -> Recipe:
    score = st.toggle(
        t("dataset.score"), help=t("dataset.score_help"), **linked("dataset/score", False, flag)
    )
    st.caption(t("dataset.thresholds_help"))
    columns = cycle(st.columns(3, gap="medium", width=560))
    minimums = {
        name: next(columns).slider(
            t(f"score.{name}"),
            0.0,
            most,
            step=0.01,
            help=t(f"score.{name}_help"),
            **linked(f"dataset/min_{name}", 0.0, between(0.0, most)),
        )
        for name, most in MAX_THRESHOLDS.items()
    }
    return replace(recipe, score=score, thresholds={name: least for name, least in minimums.items() if least})


def _save_and_load(recipe: Recipe) -> None:
    st.caption(t("dataset.recipe_help"))
    st.download_button(
        t("dataset.save_recipe"),
        recipe.to_json().encode(errors="backslashreplace"),
        "recipe.json",
        "application/json",
        icon=":material/download:",
        on_click="ignore",
    )
    st.code("augment file IN.csv -o OUT.csv --recipe recipe.json", language="bash", wrap_lines=True)
    file_picker(t("dataset.load_recipe"), key="dataset/recipe_file", megabytes=1, on_change=_hand_over_file)


def choose_recipe(dataset: Dataset) -> Recipe:
    chosen = st.session_state.get("dataset/methods", ())
    offered = [
        name
        for name, method in METHODS.items()
        if name in chosen
        or (
            (dataset.label_column or not method.needs_labels)
            and (dataset.entities or not method.needs_entities)
        )
    ]
    methods = st.pills(
        t("dataset.methods"),
        offered,
        selection_mode="multi",
        format_func=lambda name: t(f"method.{name}"),
        help="\n".join(f"- **{t(f'method.{name}')}**: {t(f'method.{name}_help')}" for name in offered),
        wrap=True,
        **linked("dataset/methods", list(_DEFAULT.methods), some_of(offered)),
    )
    upload = current_upload(FILE)
    with st.container(horizontal=True, vertical_alignment="center"):
        balance = st.segmented_control(
            t("dataset.amount"),
            [True, False],
            format_func=lambda balance: t("dataset.balance" if balance else "dataset.per_row"),
            required=True,
            label_visibility="collapsed",
            **linked("dataset/balance", False, flag),
        )
        n = st.number_input(
            t("dataset.per_row"),
            1,
            MAX_PER_ROW,
            disabled=bool(balance),
            width=130,
            label_visibility="collapsed",
            **linked("dataset/n", _DEFAULT.n, between(1, MAX_PER_ROW)),
        )
    with st.container(horizontal=True):
        recipe = Recipe(
            tuple(methods),
            n,
            balance=bool(balance),
            min_confidence=st.session_state.get("dataset/min_confidence", 0.0),
            reading=upload.options if upload else ReadOptions(),
        )
        with st.popover(t("dataset.thresholds"), icon=":material/filter_alt:"):
            recipe = _with_thresholds(recipe)
        with st.popover(t("dataset.options"), icon=":material/tune:"):
            recipe = _with_options(recipe)
        with st.popover(t("dataset.recipe"), icon=":material/receipt_long:"):
            _save_and_load(recipe)
    return recipe


def choose_confidence() -> None:
    """Drawn beside the unlabelled file. `choose_recipe` picks its value up."""
    st.slider(
        t("dataset.min_confidence"),
        0.0,
        1.0,
        step=0.01,
        **linked("dataset/min_confidence", 0.0, between(0.0, 1.0)),
    )
