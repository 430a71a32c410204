"""Roughly how long each fit takes on two processor cores. It sets the estimate and paces the progress bar."""

from collections import defaultdict
from statistics import fmean

from augment.lab.arms import COPIES, NONE, REVIEWED, UNLABELLED, Arm
from augment.lab.classifiers import family
from augment.lab.comparison import Comparison
from augment.lab.extension import MAX_UNLABELLED_ROWS
from augment.lab.results import Cell
from augment.lab.splits import Split
from augment.methods import METHODS

# Times are for rows of this many characters, and grow in proportion.
TYPICAL_LENGTH = {"en": 100, "ja": 40}
MASKED_LM_SECONDS = {"en": 0.015, "ja": 0.04}
COST_AGAINST_MASKED_LM = {"guided": 3.5, "finetuned": 5.0}
RULE_SECONDS = 0.0002
ENCODER_SECONDS = 0.004
# A regression's seconds for any fit, and for each row that it trains on.
REGRESSION_SECONDS = {"tfidf": (0.05, 0.0001), "tfidf_default": (0.02, 0.00003), "embedding": (0.06, 0.0002)}
# A network's seconds for each original row. Early stopping makes added rows nearly free.
NETWORK_SECONDS = {"cnn": 0.005, "rnn": 0.01, "tagger": 0.012}
NETWORK_ROWS = (500, 10_000)


def _added_rows(arm: Arm, size: int, split: Split) -> int:
    if arm.method == UNLABELLED:
        return min(MAX_UNLABELLED_ROWS, len(split.train))
    return 0 if arm.method == NONE else size * arm.settings(size)[0]


def _seconds_per_source(arm: Arm, size: int, language: str) -> float:
    n, options = arm.settings(size)
    if arm.method in (NONE, COPIES, REVIEWED, UNLABELLED):
        return 0.0
    if not METHODS[arm.method].needs_model:
        return RULE_SECONDS * n
    passes = 1 + 3 * (options.get("masks", 1) - 1)
    return MASKED_LM_SECONDS[language] * COST_AGAINST_MASKED_LM.get(arm.method, 1.0) * passes


def _training_seconds(cell: Cell, added: int, classes: int, length: float) -> float:
    if cell.classifier in NETWORK_SECONDS:
        least, most = NETWORK_ROWS
        return NETWORK_SECONDS[cell.classifier] * min(max(cell.size, least), most) * length
    fixed, per_row = REGRESSION_SECONDS[family(cell.classifier)]
    return (fixed + per_row * (cell.size + added) * length) * max(1, classes / 3)


def cell_seconds(split: Split, comparison: Comparison) -> dict[Cell, tuple[float, float]]:
    """For each fit in order, the time to make its new rows and the time to train."""
    language, pool = split.language, comparison.pool_size(split)
    length = fmean(len(row.text) for row in split.train[:200]) / TYPICAL_LENGTH[language]
    arms = {arm.name: arm for arm in comparison.all_arms}
    augmented_so_far: defaultdict[str, float] = defaultdict(float)
    seconds = {}
    for cell in comparison.cells(split):
        arm, size = arms[cell.arm], cell.size
        added = _added_rows(arm, size, split)
        new_sources: float = size
        if not arm.is_fitted:
            key = repr((arm.method, arm.settings(size)[1]))
            reached = pool * (1 - (1 - size / pool) ** (cell.seed + 1))
            new_sources = max(0.0, reached - augmented_so_far[key])
            augmented_so_far[key] += new_sources
        making = new_sources * _seconds_per_source(arm, size, language)
        if arm.method == UNLABELLED and not augmented_so_far[UNLABELLED]:
            augmented_so_far[UNLABELLED] = added
            making = added * ENCODER_SECONDS
        training = _training_seconds(cell, added, len(split.classes), length)
        if cell.classifier == "embedding" and arm.method != COPIES:
            training += length * ENCODER_SECONDS * (added * new_sources / size if added else new_sources)
        seconds[cell] = making * length, training
    return seconds


def estimate_seconds(split: Split, comparison: Comparison) -> float:
    return sum(map(sum, cell_seconds(split, comparison).values()))
