"""The data sets that can be asked for by name."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from augment.data.dataset import Dataset
from augment.data.downloads import PinnedFile, fetch
from augment.data.labelled import LabelledData, TaggedData
from augment.data.options import ReadOptions
from augment.data.reading import read_dataset, read_file
from augment.errors import AugmentError
from augment.progress import Progress, part_of, silent

_HERE = Path(__file__).parent
_PINNED = tomllib.loads((_HERE / "pinned.toml").read_text(encoding="utf-8"))
WRIME_EMOTIONS = ("joy", "sadness", "anticipation", "surprise", "anger", "fear", "disgust", "trust")


@dataclass(frozen=True)
class Entry:
    name: str
    language: str
    rows: int
    """Training and test rows together."""
    classes: tuple[str, ...]
    """The labels, or the types of entity."""
    credit: str
    licence: str | None
    """None where the source states none."""
    reader: "Callable[[Entry, bytes], LabelledData | TaggedData]"
    files: tuple[PinnedFile, ...] = ()
    """The training file, then the test file if there is one. A starter set ships with the package."""

    @property
    def title_key(self) -> str:
        return f"data.set_{self.name}"

    @property
    def tagged(self) -> bool:
        return self.reader is _read_tagged

    @property
    def downloadable(self) -> bool:
        return bool(self.files) and all(file.address for file in self.files)


def _read(entry: Entry, data: bytes, **options: Any) -> Dataset:
    return read_dataset(data, entry.name, ReadOptions(encoding="utf_8", **options))


def _read_table(entry: Entry, data: bytes) -> LabelledData:
    return _read(entry, data, format="tsv").labelled()


def _read_numbered(entry: Entry, data: bytes) -> LabelledData:
    rows = _read(entry, data, format="tsv", header=False, quotes=False, text_column="2").labelled()
    labels = [entry.classes[int(label)] for label in rows.labels]
    return LabelledData(entry.name, [text.strip() for text in rows.texts], labels)


def _read_wrime(entry: Entry, data: bytes) -> LabelledData:
    """A post shows the emotion when its three readers' mean intensity is above 0."""
    official = data.startswith(b"Sentence")
    intensity = f"Avg. Readers_{entry.classes[1].title()}" if official else "label"
    posts = _read(entry, data, format="tsv", label_column=intensity)
    return LabelledData(
        entry.name,
        # A line break in a post is stored as a backslash and an n.
        [text.replace("\\n", "\n") for text in posts.texts],
        [entry.classes[float(label) > 0] for label in posts.labels],
        groups=posts.table.column("UserID") if official else None,
    )


def _read_tagged(entry: Entry, data: bytes) -> TaggedData:
    return _read(entry, data, format="conll").tagged()


def _files(*names: str) -> tuple[PinnedFile, ...]:
    return tuple(PinnedFile(name, **{"address": None} | _PINNED[name]) for name in names)


def _starter(language: str) -> Entry:
    credit = "Mizumashi (model-written and model-labelled)"
    return Entry(f"starter_{language}", language, 800, _SENTIMENT, credit, "MIT", _read_table)


def _eda_paper_set(name: str, rows: int, classes: tuple[str, ...], credit: str, licence: str | None) -> Entry:
    files = _files(f"{name}/train.txt", f"{name}/test.txt")
    return Entry(name, "en", rows, classes, credit, licence, _read_numbered, files)


def _wrime(name: str, emotion: str, rows: int = 43_200, file: str = "wrime/wrime-ver1.tsv") -> Entry:
    classes = (f"no {emotion}", emotion)
    return Entry(
        name, "ja", rows, classes, "Kajiwara et al. 2021", "CC BY-NC-ND 4.0", _read_wrime, _files(file)
    )


_SENTIMENT = ("negative", "positive")
_TREC = ("description", "entity", "abbreviation", "human", "location", "number")
_TOPICS = ("entertainment", "geography", "health", "politics", "science/technology", "sports", "travel")
_WNUT = ("corporation", "creative-work", "group", "location", "person", "product")
_GSD = (
    "CARDINAL", "DATE", "EVENT", "FAC", "GPE", "LANGUAGE", "LAW", "LOC", "MONEY", "MOVEMENT", "NORP",
    "ORDINAL", "ORG", "PERCENT", "PERSON", "PET_NAME", "PHONE", "PRODUCT", "QUANTITY", "TIME",
    "TITLE_AFFIX", "WORK_OF_ART",
)  # fmt: skip
_ENTRIES = (
    _starter("ja"),
    _starter("en"),
    _eda_paper_set("sst2", 9_612, _SENTIMENT, "Socher et al. 2013", None),
    _eda_paper_set("cr", 4_518, _SENTIMENT, "Hu and Liu 2004", None),
    _eda_paper_set("subj", 10_000, ("subjective", "objective"), "Pang and Lee 2004", "CC BY 4.0"),
    _eda_paper_set("trec", 5_952, _TREC, "Li and Roth 2002", None),
    _eda_paper_set("pc", 45_806, ("con", "pro"), "Ganapathibhotla and Liu 2008", "CC BY 4.0"),
    Entry(
        "sib200_ja",
        "ja",
        905,
        _TOPICS,
        "Adelani et al. (SIB-200)",
        "Apache-2.0 (repository)",
        _read_table,
        _files("sib200_ja/train.tsv", "sib200_ja/test.tsv"),
    ),
    _wrime("wrime", "joy"),
    *(_wrime(f"wrime_{emotion}", emotion) for emotion in WRIME_EMOTIONS[1:]),
    _wrime("wrime_sample", "joy", 8_640, "wrime/joy_sample.tsv"),
    Entry(
        "wnut17",
        "en",
        4_681,
        _WNUT,
        "Derczynski et al. 2017",
        "CC BY 4.0",
        _read_tagged,
        _files("wnut17/wnut17train.conll", "wnut17/emerging.test.annotated"),
    ),
    Entry(
        "gsd_ne_ja",
        "ja",
        7_593,
        _GSD,
        "Megagon Labs (UD Japanese GSD)",
        "CC BY-SA 4.0",
        _read_tagged,
        _files("gsd_ne_ja/train.bio", "gsd_ne_ja/test.bio"),
    ),
)
CATALOGUE = {entry.name: entry for entry in _ENTRIES}


def find_entry(name: str) -> Entry:
    entry = CATALOGUE.get("wrime" if name == "wrime_joy" else name)
    if entry is None:
        raise AugmentError("data.unknown", name=name, names=", ".join(CATALOGUE))
    return entry


def is_available(name: str) -> bool:
    """Whether the set's files are on this computer. Never touches the network."""
    return all(file.path.is_file() for file in find_entry(name).files)


def download(name: str, progress: Progress = silent) -> list[bytes]:
    """The set's files, fetching those that are not here yet."""
    entry = find_entry(name)
    if not entry.files:
        return [(_HERE / "starter" / f"{entry.language}.tsv").read_bytes()]
    count = len(entry.files)
    return [
        fetch(file, part_of(progress, at / count, (at + 1) / count)) for at, file in enumerate(entry.files)
    ]


def load(name: str, progress: Progress = silent) -> LabelledData | TaggedData:
    entry = find_entry(name)
    match [entry.reader(entry, data) for data in download(name, progress)]:
        case [LabelledData() as training, LabelledData() as test]:
            return replace(training, test_texts=test.texts, test_labels=test.labels)
        case [TaggedData() as training, TaggedData() as test]:
            return replace(training, test_texts=test.texts, test_entities=test.entities)
        case parts:
            return parts[0]


def _is_file(source: str | PathLike[str]) -> bool:
    """A catalogue name wins over a file of that name; `./sst2` reaches the file."""
    return not isinstance(source, str) or (source not in CATALOGUE and Path(source).exists())


def load_labelled(source: str | PathLike[str], progress: Progress = silent, **options: Any) -> LabelledData:
    """A catalogue set or a file. `options` are the fields of `ReadOptions`."""
    data = read_file(source, **options).labelled() if _is_file(source) else load(fspath(source), progress)
    if not isinstance(data, LabelledData):
        raise AugmentError("data.not_labelled", name=source)
    return data


def load_tagged(source: str | PathLike[str], progress: Progress = silent, **options: Any) -> TaggedData:
    data = read_file(source, **options).tagged() if _is_file(source) else load(fspath(source), progress)
    if not isinstance(data, TaggedData):
        raise AugmentError("data.not_tagged", name=source)
    return data
