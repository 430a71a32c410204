"""One run over a table: what goes in, and the new rows that come out of it."""

from collections.abc import Iterator

from augment.data.dataset import Dataset
from augment.data.new_rows import NewRow, RowMaker, score_names
from augment.data.recipe import Recipe
from augment.data.unlabelled import CONFIDENCE, check_unlabelled, teacher_rows
from augment.errors import AugmentError
from augment.progress import Progress, part_of, silent


class Run:
    """Refuses at once what cannot work, before any model is loaded."""

    def __init__(self, dataset: Dataset, recipe: Recipe, unlabelled: Dataset | None = None) -> None:
        if unlabelled is not None:
            check_unlabelled(dataset, unlabelled)
        elif not recipe.methods:
            raise AugmentError("file.nothing_to_do")
        self.dataset = dataset
        self.recipe = recipe
        self.unlabelled = unlabelled
        self.maker = RowMaker(dataset, recipe)
        self.score_names = score_names(recipe) + ([CONFIDENCE] if unlabelled else [])

    @property
    def most_new_rows(self) -> int:
        sizes = self.dataset.class_sizes.values()
        wanted = (
            max(sizes) * len(sizes) - sum(sizes)
            if self.recipe.balance
            else self.recipe.n * len(self.dataset.texts)
        )
        return (wanted if self.recipe.methods else 0) + (len(self.unlabelled.texts) if self.unlabelled else 0)

    def new_rows(self, progress: Progress = silent, jobs: int = 1) -> Iterator[NewRow]:
        """In the order of their originals, and then the unlabelled texts."""
        share = 1.0 if self.unlabelled is None else 0.5 if self.maker.uses_models else 0.05
        if self.recipe.methods:
            for rows in self.maker.rows(part_of(progress, 0, share), jobs):
                yield from rows
        if self.unlabelled is not None:
            yield from teacher_rows(
                self.dataset, self.unlabelled, self.recipe.min_confidence, part_of(progress, share, 1)
            )
