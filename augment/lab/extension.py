"""Makes the rows that an arm adds to a sample. It is never given a test row."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from augment.augmenter import Augmenter
from augment.errors import AugmentError
from augment.lab.arms import COPIES, NONE, REVIEWED, UNLABELLED, Arm
from augment.lab.splits import Row
from augment.progress import Progress, part_of
from augment.text.candidate import Candidate, Entity

MAX_UNLABELLED_ROWS = 5_000

Variants = list[tuple[str, tuple[Entity, ...]]]
VariantStore = dict[str, dict[str, Variants]]
"""By settings and then by text. Comparisons on the same data may share one."""


def _variants(candidates: Sequence[Candidate]) -> Variants:
    return [(candidate.text, candidate.entities) for candidate in candidates]


class Extender:
    """Augments each row once and reuses it across sizes, seeds and classifiers, where the method allows."""

    def __init__(
        self, arms: Sequence[Arm], classes: Sequence[str], unlabelled: Sequence[str], store: VariantStore
    ) -> None:
        self._arms = arms
        self._classes = classes
        self._unlabelled = unlabelled
        self._store = store
        self._last_fitted: dict[str, tuple[list[str], list[Variants]]] = {}

    def new_rows(
        self, arm: Arm, sources: Sequence[Row], size: int, seed: int, progress: Progress
    ) -> list[Row]:
        """Each new row inherits its source's label and fold."""
        if arm.method == NONE:
            return []
        if arm.method == UNLABELLED:
            return self._labelled_by_teacher(sources, progress)
        n, options = arm.settings(size)
        if arm.method == COPIES:
            return [row for row in sources for _ in range(n)]
        if arm.method == REVIEWED:
            return [row._replace(text=text) for row in sources for text in row.reviewed]
        if arm.is_fitted:
            made = self._fitted(arm, sources, n, {"seed": seed, **options}, progress)
        else:
            made = self._reused(arm, sources, size, progress)
        return [
            row._replace(text=text, entities=entities)
            for row, variants in zip(sources, made, strict=True)
            for text, entities in variants[:n]
        ]

    def _reused(self, arm: Arm, sources: Sequence[Row], size: int, progress: Progress) -> list[Variants]:
        options = arm.settings(size)[1]
        # Arms that differ only in their number of variants take the first few of one list.
        alike = [other.settings(size) for other in self._arms if other.method == arm.method]
        most = max(n for n, other_options in alike if other_options == options)
        made = self._store.setdefault(repr((arm.method, most, options)), {})
        if missing := [row for row in sources if row.text not in made]:
            results = Augmenter(arm.method, **options).augment(
                [row.text for row in missing],
                most,
                entities=None if self._classes else [row.entities for row in missing],
                progress=progress,
            )
            made.update((row.text, _variants(found)) for row, found in zip(missing, results, strict=True))
        return [made[row.text] for row in sources]

    def _fitted(
        self, arm: Arm, sources: Sequence[Row], n: int, options: dict[str, Any], progress: Progress
    ) -> list[Variants]:
        texts = [row.text for row in sources]
        if self._last_fitted.get(arm.name, ([], []))[0] != texts:
            labels = [self._classes[row.label] for row in sources] if self._classes else None
            entities = None if self._classes else [row.entities for row in sources]
            augmenter = Augmenter(arm.method, **options)
            augmenter.fit(texts, labels, entities=entities, progress=part_of(progress, 0, 0.4))
            results = augmenter.augment(
                texts, n, labels, entities=entities, progress=part_of(progress, 0.4, 1)
            )
            self._last_fitted[arm.name] = texts, [_variants(found) for found in results]
        return self._last_fitted[arm.name][1]

    def _labelled_by_teacher(self, sources: Sequence[Row], progress: Progress) -> list[Row]:
        from augment.methods.teacher import Labeller

        known = {row.text for row in sources}
        texts = list(islice((text for text in self._unlabelled if text not in known), MAX_UNLABELLED_ROWS))
        if not texts:
            raise AugmentError("lab.no_unlabelled_text", size=len(sources))
        labels = [self._classes[row.label] for row in sources]
        teacher = Labeller([row.text for row in sources], labels, part_of(progress, 0, 0.2))
        code = {name: index for index, name in enumerate(self._classes)}
        guesses = teacher.label(texts, part_of(progress, 0.2, 1))
        return [Row(text, code[label]) for text, (label, _) in zip(texts, guesses, strict=True)]
