"""The versions and model names that a result depends on."""

import platform
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version

from augment.augmenter import Augmenter
from augment.lab.arms import UNLABELLED, Arm
from augment.lab.classifiers import kind_of
from augment.methods import METHODS
from augment.models import ENCODER, downloaded_model, is_downloaded
from augment.text.tokens import Language

PACKAGES = ("mizumashi", "numpy", "scikit-learn", "torch", "transformers", "fugashi", "unidic-lite")


def needs_masked_lm(arm: Arm) -> bool:
    return arm.method in METHODS and METHODS[arm.method].needs_model


def needs_encoder(arms: Sequence[Arm], classifiers: Sequence[str]) -> bool:
    return any(arm.method in ("guided", UNLABELLED) for arm in arms) or any(
        kind_of(name).needs_encoder for name in classifiers
    )


def missing_models(arms: Sequence[Arm], classifiers: Sequence[str], language: Language) -> bool:
    """Whether a run would have to download a default model first."""
    if any(map(needs_masked_lm, arms)) and not downloaded_model(language):
        return True
    return needs_encoder(arms, classifiers) and not is_downloaded(ENCODER)


def package_versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for package in PACKAGES:
        # Run from a checkout, the project itself need not be installed.
        with suppress(PackageNotFoundError):
            versions[package] = version(package)
    return versions


def model_names(arms: Sequence[Arm], classifiers: Sequence[str], language: Language) -> dict[str, str]:
    """Call it once the arms have run: a default masked LM is chosen when it is first loaded."""
    names = {"encoder": ENCODER} if needs_encoder(arms, classifiers) else {}
    masked = {
        Augmenter(arm.method, **arm.options).model_name(language) for arm in filter(needs_masked_lm, arms)
    }
    return names | ({"masked_lm": ", ".join(sorted(map(str, masked)))} if masked else {})
