"""Mizumashi: text data augmentation for Japanese and English."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from augment.augmenter import Augmenter, Inspection
from augment.errors import AugmentError
from augment.text.candidate import Candidate, Edit, Entity

if TYPE_CHECKING:
    from augment.data.files import augment_file, augment_table
    from augment.data.reading import read_file
    from augment.data.recipe import Recipe

__all__ = [
    "AugmentError",
    "Augmenter",
    "Candidate",
    "Edit",
    "Entity",
    "Inspection",
    "Recipe",
    "augment_file",
    "augment_table",
    "read_file",
]

_LOADED_ON_USE = {
    "augment_file": "files",
    "augment_table": "files",
    "read_file": "reading",
    "Recipe": "recipe",
}


def __getattr__(name: str) -> Any:
    if name not in _LOADED_ON_USE:
        raise AttributeError(f"module 'augment' has no attribute {name!r}")
    return getattr(import_module(f"augment.data.{_LOADED_ON_USE[name]}"), name)
