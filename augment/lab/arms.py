"""An arm is one way of adding rows to a training sample."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from augment.errors import AugmentError
from augment.messages import message
from augment.methods import METHODS

NONE = "none"
COPIES = "copies"
UNLABELLED = "unlabelled"
REVIEWED = "reviewed"
LAB_METHODS = (NONE, COPIES, UNLABELLED, REVIEWED)

DEFAULT_VARIANTS = 4
MAX_VARIANTS = 32
# Wei and Zou's advice: up to this many rows, use this α and this many variants of each.
PAPER_SETTINGS = ((500, 0.05, 16), (2_000, 0.05, 8))
PAPER_SETTINGS_ABOVE = (0.1, 4)


def paper_settings(rows: int) -> tuple[float, int]:
    """The α and the number of variants that the EDA paper recommends for this much data."""
    return next(((alpha, n) for limit, alpha, n in PAPER_SETTINGS if rows <= limit), PAPER_SETTINGS_ABOVE)


@dataclass(frozen=True)
class Arm:
    method: str
    """A method of `Augmenter`, or one of LAB_METHODS."""
    n: int | None = DEFAULT_VARIANTS
    """Variants of each row. None takes that and α from the EDA paper's advice for the sample's size."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """Keyword arguments of `Augmenter`."""
    name: str = ""
    """What results call it. The method's name, unless two arms share a method."""

    def __post_init__(self) -> None:
        if self.method not in METHODS and self.method not in LAB_METHODS:
            known = [name for name, method in METHODS.items() if not method.needs_entities]
            raise AugmentError("lab.unknown_method", name=self.method, known=", ".join([*known, UNLABELLED]))
        if self.n is not None and not 1 <= self.n <= MAX_VARIANTS:
            raise AugmentError("lab.variants_range", maximum=MAX_VARIANTS)
        object.__setattr__(self, "name", self.name or self.method)

    @property
    def is_control(self) -> bool:
        return self.method in (NONE, COPIES)

    @property
    def is_fitted(self) -> bool:
        """Whether it learns from the sample, so that no other sample may reuse its rows."""
        if self.method in LAB_METHODS:
            return self.method == UNLABELLED
        return METHODS[self.method].needs_labels or METHODS[self.method].needs_entities

    def settings(self, size: int) -> tuple[int, dict[str, Any]]:
        """The number of variants and the `Augmenter` options for a sample of this size."""
        if self.n is not None:
            return self.n, dict(self.options)
        alpha, n = paper_settings(size)
        return n, {**self.options, "alpha": alpha}

    def title(self, language: str = "en") -> str:
        title = message(
            f"lab.arm_{self.method}" if self.method in LAB_METHODS else f"method.{self.method}", language
        )
        if self.options.get("as_published"):
            title = message("lab.as_published", language, method=title)
        # Sweeps put their settings after a space, as in "swap α=0.2".
        return f"{title} {self.name.partition(' ')[2]}".rstrip()


def with_controls(arms: Iterable[Arm]) -> tuple[Arm, ...]:
    """The arms after `none` and, for each number of variants among them, as many plain copies."""
    tested = [arm for arm in arms if not arm.is_control]
    counts = list(dict.fromkeys(arm.n for arm in tested)) or [DEFAULT_VARIANTS]
    copies = [Arm(COPIES, n) for n in counts]
    copies[1:] = [replace(arm, name=f"{COPIES} n={arm.n or 'auto'}") for arm in copies[1:]]
    return tuple({arm.name: arm for arm in (Arm(NONE), *copies, *tested)}.values())


def controls_of(arm: Arm, arms: Sequence[Arm]) -> tuple[str, str]:
    return NONE, next(other.name for other in arms if other.method == COPIES and other.n == arm.n)
