"""The pre-trained models. Importing this is quick: torch loads with the first model."""

import os
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, TypeVar

from cachetools import LRUCache

from augment.errors import ModelUnavailableError
from augment.models.hub import fetch, is_downloaded, load
from augment.progress import Progress, silent
from augment.text.tokens import Language

if TYPE_CHECKING:
    from augment.models.encoder import SentenceEncoder
    from augment.models.masked import MaskedLM

__all__ = [
    "ENCODER",
    "download_default_models",
    "downloaded_model",
    "is_downloaded",
    "masked_lm",
    "offered_models",
    "sentence_encoder",
]

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WHOLE_WORD_MASKING = "tohoku-nlp/bert-base-japanese-whole-word-masking"
DEFAULT_MODELS: dict[Language, tuple[str, ...]] = {
    "en": ("distilbert/distilroberta-base",),
    "ja": ("tohoku-nlp/bert-base-japanese-v3", "FacebookAI/xlm-roberta-base"),
}
_MOST_LOADED = 5

Model = TypeVar("Model")
_loaded: LRUCache[tuple[str, str], Any] = LRUCache(_MOST_LOADED)
_looking_up = threading.Lock()
# transformers changes process-wide torch settings while it loads, so two loads must not overlap.
_loading = threading.Lock()


def offered_models(language: Language) -> list[str]:
    """The masked LMs that the app offers: ours, and those that whoever started it named."""
    named = os.environ.get(f"AUGMENT_MODELS_{language.upper()}", "").split(",")
    extra = [WHOLE_WORD_MASKING] if language == "ja" else []
    return list(dict.fromkeys([*DEFAULT_MODELS[language], *extra, *filter(None, map(str.strip, named))]))


def downloaded_model(language: Language) -> str | None:
    return next(filter(is_downloaded, DEFAULT_MODELS[language]), None)


def _default_model(language: Language, progress: Progress) -> str:
    if name := downloaded_model(language):
        return name
    *preferred, last = DEFAULT_MODELS[language]
    for name in preferred:
        try:
            fetch(name, progress)
        except ModelUnavailableError:
            continue
        return name
    fetch(last, progress)
    return last


def _shared(kind: str, name: str, opener: Callable[..., Model], progress: Progress) -> Model:
    def known() -> Model | None:
        with _looking_up:
            return _loaded.get((kind, name))

    if model := known():
        return model
    fetch(name, progress)
    with _loading:
        model = known() or load(name, opener, progress)
        with _looking_up:
            _loaded[kind, name] = model
    return model


def masked_lm(language: Language, name: str | None = None, progress: Progress = silent) -> "MaskedLM":
    """The named model or folder, or else the language's default. `progress` follows any download."""
    name = name or _default_model(language, progress)
    from augment.models.masked import MaskedLM

    return _shared("masked", name, MaskedLM.open, progress)


def sentence_encoder(progress: Progress = silent) -> "SentenceEncoder":
    from augment.models.encoder import SentenceEncoder

    return _shared("encoder", ENCODER, SentenceEncoder, progress)


def download_default_models(progress_for: Callable[[str], AbstractContextManager[Progress]]) -> list[str]:
    """Fetches and opens all that the defaults need, so that a damaged copy is found now."""
    names = []
    for language, choices in DEFAULT_MODELS.items():
        with progress_for(downloaded_model(language) or " / ".join(choices)) as progress:
            names.append(masked_lm(language, progress=progress).name)
    with progress_for(ENCODER) as progress:
        return [*names, sentence_encoder(progress).name]
