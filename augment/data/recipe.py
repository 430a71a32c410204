"""The settings of one run over a file, and the small JSON file that they are saved in."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from augment.arguments import MAX_MASKS
from augment.data.limits import MAX_PER_ROW
from augment.data.options import INPUT_FORMATS, ReadOptions
from augment.data.table import listing
from augment.errors import AugmentError
from augment.methods import METHODS
from augment.scoring import SCORES
from augment.text.tokens import Language

VERSION = 1
MAX_RECIPE_BYTES = 1024 * 1024
MAX_SEED = 2**32 - 1
MAX_THRESHOLDS = dict.fromkeys(SCORES, 1.0) | {"fluency": 2.0}


def _whole(low: int, high: int) -> Callable[[Any], bool]:
    return lambda value: type(value) is int and low <= value <= high


def _is_number(value: Any, high: float = 1) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= high


def _is_texts(value: Any) -> bool:
    return isinstance(value, tuple) and all(isinstance(each, str) for each in value)


def _is_thresholds(value: Any) -> bool:
    return isinstance(value, Mapping) and all(
        name in SCORES and _is_number(minimum, MAX_THRESHOLDS[name]) for name, minimum in value.items()
    )


def _is_reading(value: Any) -> bool:
    return (
        isinstance(value, ReadOptions)
        and value.format in (None, *INPUT_FORMATS)
        and all(
            isinstance(setting, bool | None if name in ("header", "quotes") else str | None)
            for name, setting in vars(value).items()
        )
    )


# Each setting's check, and what the message says that it takes.
_FLAG = (lambda value: isinstance(value, bool), "true, false")
_RULES: dict[str, tuple[Callable[[Any], bool], str]] = {
    "methods": (_is_texts, '["eda", "mlm", …]'),
    "n": (_whole(1, MAX_PER_ROW), f"1–{MAX_PER_ROW}"),
    "alpha": (_is_number, "0–1"),
    "masks": (_whole(1, MAX_MASKS), f"1–{MAX_MASKS}"),
    "language": (lambda value: value in (None, "ja", "en"), '"ja", "en", null'),
    "model": (lambda value: isinstance(value, str | None), '"owner/name", null'),
    "protect": (_is_texts, '["Kyoto", …]'),
    "seed": (_whole(0, MAX_SEED), f"0–{MAX_SEED}"),
    "score": _FLAG,
    "as_published": _FLAG,
    "thresholds": (
        _is_thresholds,
        "{" + ", ".join(f'"{name}": 0–{most:g}' for name, most in MAX_THRESHOLDS.items()) + "}",
    ),
    "balance": _FLAG,
    "min_confidence": (_is_number, "0–1"),
    "reading": (_is_reading, "{" + ", ".join(f'"{each.name}": …' for each in fields(ReadOptions)) + "}"),
}


def _build(kind: type, settings: Mapping[str, Any]) -> Any:
    known = [each.name for each in fields(kind)]
    if unknown := [name for name in settings if name not in known]:
        raise AugmentError("recipe.unknown_setting", name=listing(unknown), names=", ".join(known))
    return kind(**settings)


@dataclass(frozen=True)
class Recipe:
    methods: tuple[str, ...] = ("eda",)
    """They share the `n` new rows of each original. With none, only unlabelled text is added."""
    n: int = 4
    alpha: float = 0.1
    masks: int = 1
    language: Language | None = None
    model: str | None = None
    protect: tuple[str, ...] = ()
    seed: int = 0
    score: bool = False
    as_published: bool = False
    thresholds: Mapping[str, float] = field(default_factory=dict)
    """The least that each named score may be."""
    balance: bool = False
    """Top up every class to the size of the largest, instead of making `n` a row."""
    min_confidence: float = 0.0
    """How sure the teacher must be of an unlabelled text's label for the text to be added."""
    reading: ReadOptions = field(default_factory=ReadOptions)

    def __post_init__(self) -> None:
        for name in ("methods", "protect"):
            value = getattr(self, name)
            if isinstance(value, str | list):
                object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(value))
        for name, (is_valid, allowed) in _RULES.items():
            if not is_valid(value := getattr(self, name)):
                raise AugmentError("recipe.bad_value", name=name, value=listing([value]), allowed=allowed)
        if unknown := [method for method in self.methods if method not in METHODS]:
            raise AugmentError("recipe.unknown_method", name=listing(unknown), names=", ".join(METHODS))
        object.__setattr__(self, "methods", tuple(dict.fromkeys(self.methods)))

    def to_json(self) -> str:
        settings = asdict(self)
        settings["reading"] = {
            name: value for name, value in settings["reading"].items() if value is not None
        }
        return json.dumps({"version": VERSION, **settings}, ensure_ascii=False, indent=2) + "\n"

    @classmethod
    def from_json(cls, source: str | bytes) -> "Recipe":
        if len(source) > MAX_RECIPE_BYTES:
            raise AugmentError("recipe.not_a_recipe")
        try:
            settings = json.loads(source)
        except (ValueError, RecursionError) as error:
            raise AugmentError("recipe.bad_json", line=getattr(error, "lineno", 1)) from None
        if not isinstance(settings, dict) or "version" not in settings:
            raise AugmentError("recipe.not_a_recipe")
        if (version := settings.pop("version")) != VERSION:
            raise AugmentError("recipe.other_version", found=listing([version]), supported=VERSION)
        if isinstance(settings.get("reading"), dict):
            settings["reading"] = _build(ReadOptions, settings["reading"])
        return _build(cls, settings)
