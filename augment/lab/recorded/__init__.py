"""The results that ship, one file per experiment and data set. `augment.lab.record` makes them."""

import gzip
import json
from dataclasses import asdict, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from augment.errors import AugmentError
from augment.lab.arms import Arm
from augment.lab.preservation import Changed, LabelMap, MapPoint
from augment.lab.results import Cell, Fit, Results
from augment.lab.statistics import Interval

FOLDER = Path(__file__).parent
FORMAT_VERSION = 1
SUFFIX = ".json.gz"

Recording = Results | LabelMap


def path_of(experiment: str, dataset: str, folder: Path = FOLDER) -> Path:
    return folder / f"{experiment}.{dataset}{SUFFIX}"


def encode(recording: Recording) -> bytes:
    stored: dict[str, Any] = {field.name: getattr(recording, field.name) for field in fields(recording)}
    stored["arms"] = [asdict(arm) for arm in recording.arms]
    if isinstance(recording, Results):
        del stored["missing"]
        stored["truth"] = recording.truth.tolist()
        stored["fits"] = [
            [*cell, fit.added_rows, fit.answers.tolist()] for cell, fit in recording.fits.items()
        ]
    text = json.dumps({"version": FORMAT_VERSION, **stored}, ensure_ascii=False, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def read(path: Path) -> Recording:
    stored = json.loads(gzip.decompress(path.read_bytes()))
    if stored.pop("version") != FORMAT_VERSION:
        raise AugmentError("lab.not_a_recording", name=path.name)
    stored["arms"] = tuple(Arm(**arm) for arm in stored["arms"])
    if "points" in stored:
        stored["points"] = [MapPoint(*point) for point in stored["points"]]
        stored["changed"] = [Changed(arm, count, Interval(*share)) for arm, count, share in stored["changed"]]
        return LabelMap(**stored)
    stored["classes"], stored["truth"] = tuple(stored["classes"]), np.array(stored["truth"])
    stored["fits"] = {
        Cell(*cell): Fit(np.array(answers, dtype=np.int16), added) for *cell, added, answers in stored["fits"]
    }
    return Results(**stored)


def recorded_datasets(experiment: str) -> list[str]:
    return sorted(path.name.split(".")[1] for path in FOLDER.glob(f"{experiment}.*{SUFFIX}"))


@cache
def recording(experiment: str, dataset: str) -> Recording:
    return read(path_of(experiment, dataset))


def recorded_results(experiment: str) -> list[Results]:
    """Every recorded comparison of an experiment, one per data set."""
    found = [recording(experiment, dataset) for dataset in recorded_datasets(experiment)]
    return [one for one in found if isinstance(one, Results)]
