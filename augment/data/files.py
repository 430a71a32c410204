"""Augmenting a whole file or data frame: the library's way in, and the command line's."""

from collections.abc import Iterable
from dataclasses import fields, replace
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from augment.data.dataset import Dataset, make_dataset
from augment.data.options import ReadOptions
from augment.data.output import Output, Summary
from augment.data.provenance import SCORE_PREFIX, SOURCE_ROW, UNLABELLED_ROW
from augment.data.reading import read_file
from augment.data.recipe import Recipe
from augment.data.run import Run
from augment.data.sniffing import SUFFIX_FORMATS
from augment.data.table import ABSENT, Table
from augment.data.writing import replacing
from augment.errors import AugmentError
from augment.progress import Progress, silent

if TYPE_CHECKING:
    import pandas as pd

FilePath = str | PathLike[str]
# A .txt gets TSV, because bare lines would lose the columns and each row's source.
_OUTPUT_SUFFIXES = SUFFIX_FORMATS | {".txt": "tsv"}


def with_settings(recipe: Recipe | None, **settings: Any) -> Recipe:
    """The recipe with some fields changed. Those of `ReadOptions` may be given among them."""
    recipe = recipe or Recipe()
    reading = {each.name: settings.pop(each.name) for each in fields(ReadOptions) if each.name in settings}
    if "method" in settings:
        settings["methods"] = settings.pop("method")
    settings.setdefault("reading", replace(recipe.reading, **reading))
    return replace(recipe, **settings)


def output_format(target: FilePath) -> str:
    suffix = Path(target).suffix.lower()
    if suffix not in _OUTPUT_SUFFIXES:
        raise AugmentError("file.unknown_suffix", name=fspath(target), names=" ".join(_OUTPUT_SUFFIXES))
    return _OUTPUT_SUFFIXES[suffix]


def refuse_overwriting(target: FilePath, inputs: Iterable[FilePath | None]) -> None:
    for source in inputs:
        if (
            source is not None
            and Path(target).is_file()
            and Path(source).exists()
            and Path(target).samefile(source)
        ):
            raise AugmentError("file.overwrites_input", name=fspath(source))


def read_unlabelled(path: FilePath, text_column: str | None = None) -> Dataset:
    try:
        return read_file(path, text_column=text_column, label_column="", entity_column="")
    except AugmentError as error:
        raise AugmentError("file.in_unlabelled", cause=error) from None


def augment_file(
    source: FilePath,
    target: FilePath,
    recipe: Recipe | None = None,
    *,
    unlabelled: FilePath | None = None,
    output_as: str | None = None,
    jobs: int = 1,
    progress: Progress = silent,
    **settings: Any,
) -> Summary:
    """Writes the originals and their new rows to `target`, which appears only once it is whole.

    `settings` are fields of `Recipe` and of `ReadOptions`, and override the recipe's.
    """
    recipe = with_settings(recipe, **settings)
    format = output_as or output_format(target)
    refuse_overwriting(target, [source, unlabelled])
    dataset = read_file(source, **vars(recipe.reading))
    run = Run(dataset, recipe, None if unlabelled is None else read_unlabelled(unlabelled))
    with replacing(target) as stream:
        summary = Output(run).write(stream, run.new_rows(progress, jobs), format)
    return replace(summary, notes=[*dataset.notes, *summary.notes])


def _dataset_of_frame(frame: "pd.DataFrame", **columns: str | None) -> Dataset:
    plain = frame.astype(object).where(frame.notna(), None)
    rows = [
        tuple(cell.tolist() if hasattr(cell, "tolist") else cell for cell in row)
        for row in plain.itertuples(index=False, name=None)
    ]
    return make_dataset("", Table(tuple(map(str, frame.columns)), rows), range(1, len(rows) + 1), **columns)


def augment_table(
    frame: "pd.DataFrame",
    recipe: Recipe | None = None,
    *,
    unlabelled: "pd.DataFrame | Iterable[str] | None" = None,
    jobs: int = 1,
    progress: Progress = silent,
    **settings: Any,
) -> "pd.DataFrame":
    """A new frame of the originals and their new rows, with the columns that `augment_file` writes.

    As after `DataFrame.explode`, a new row has its original's index label.
    """
    import pandas as pd

    recipe = with_settings(recipe, **settings)
    roles = {name: getattr(recipe.reading, name) for name in ("text_column", "label_column", "entity_column")}
    pool = None
    if unlabelled is not None:
        texts = (
            unlabelled if isinstance(unlabelled, pd.DataFrame) else pd.DataFrame({"text": list(unlabelled)})
        )
        pool = _dataset_of_frame(texts, label_column="", entity_column="")
    run = Run(_dataset_of_frame(frame, **roles), recipe, pool)
    output = Output(run)
    rows = [
        [None if cell is ABSENT else cell for cell in row]
        for row in output.rows(run.new_rows(progress, jobs))
    ]
    result = pd.DataFrame(rows, columns=list(output.columns), dtype=object)
    sources = result[SOURCE_ROW].dropna().astype(int) - 1
    taught = len(result) - len(sources)
    types: dict[str, Any] = {SCORE_PREFIX + name: float for name in run.score_names}
    types |= {SOURCE_ROW: "Int64", UNLABELLED_ROW: "Int64"} if pool else {SOURCE_ROW: int}
    for name, original, kind in zip(output.columns, frame.columns, frame.dtypes, strict=False):
        # A category of texts would turn every new text into a missing value.
        if str(original) != run.dataset.text_column and not (taught and result[name].isna().any()):
            types[name] = kind
    index = frame.index.take(sources)
    result.index = index.append(pd.Index([None] * taught)) if taught else index
    return result.infer_objects().astype(types)
