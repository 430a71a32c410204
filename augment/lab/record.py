"""Record the results that ship with the app. A run that was interrupted goes on where it stopped."""

import argparse
import os
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from augment.data.catalogue import load, load_labelled
from augment.data.labelled import LabelledData, TaggedData
from augment.data.writing import write_file
from augment.errors import AugmentError
from augment.lab import recorded
from augment.lab.arms import Arm
from augment.lab.comparison import Comparison
from augment.lab.experiments import EXPERIMENTS
from augment.lab.extension import VariantStore
from augment.lab.preservation import label_map
from augment.lab.results import Results
from augment.lab.runner import run
from augment.lab.splits import Split, split_data

SAVE_SECONDS = 10
PAPER_SETS = ("sst2", "cr", "subj", "trec", "pc")
EIGHT_SETS = (*PAPER_SETS, "wrime_sample", "massive_ja", "chabsa")
# Sets outside the catalogue, as training and test files under AUGMENT_DATA_DIR.
FILES = {"massive_ja": ["massive_ja/train.tsv", "massive_ja/test.tsv"], "chabsa": ["chabsa/sentences.tsv"]}

# Each part: its experiment, its data sets, and where it departs from the experiment's own settings.
PARTS: dict[str, tuple[str, Sequence[str], dict]] = {
    "default": ("default", ["starter_en", "starter_ja"], {}),
    "recipe": ("recipe", ["wrime_sample", "sst2"], {"classifiers": ["tfidf_default", "tfidf"]}),
    "regularisation": ("regularisation", ["wrime_sample", "sst2"], {}),
    "table": ("table", PAPER_SETS, {"sizes": [500]}),
    "table_2000": ("table", PAPER_SETS, {"sizes": [2_000], "seeds": 3}),
    "share": ("share", ["trec", "massive_ja"], {}),
    "alpha": ("alpha", ["trec", "massive_ja"], {}),
    "amount": ("amount", ["sst2", "wrime_sample"], {"classifiers": ["tfidf", "tfidf_default"]}),
    "amount_cnn": ("amount", ["trec"], {}),
    "masks": ("masks", ["trec"], {"classifiers": ["tfidf_default"], "pool": 450}),
    "masks_ja": ("masks", ["massive_ja"], {"classifiers": ["tfidf_default"], "sizes": [100], "pool": 130}),
    "preservation": ("preservation", ["starter_en", "starter_ja"], {}),
    "tagging": ("tagging", ["wnut17", "gsd_ne_ja"], {"pool": 1_000}),
    "guided": ("guided", EIGHT_SETS, {}),
    "guided_cnn": ("guided", EIGHT_SETS, {"sizes": [500], "classifiers": ["cnn"], "reference_sizes": []}),
    "embedding": ("guided", EIGHT_SETS, {"arms": [], "classifiers": ["embedding"], "reference_sizes": []}),
}


def load_set(name: str) -> LabelledData | TaggedData:
    if name not in FILES:
        return load(name)
    train, *test = (
        load_labelled(Path(os.environ.get("AUGMENT_DATA_DIR", "."), file)) for file in FILES[name]
    )
    data = replace(train, name=name)
    return replace(data, test_texts=test[0].texts, test_labels=test[0].labels) if test else data


def _may_store_text(dataset: str) -> bool:
    """The starter sets are ours to pass on. Most others are not."""
    return dataset.startswith("starter_")


def _earlier(path: Path, arms: Sequence[Arm], redo: Sequence[str]) -> Results | None:
    """What is already recorded, less the arms that are to be redone or whose settings have changed."""
    earlier = recorded.read(path) if path.exists() else None
    if not isinstance(earlier, Results):
        return None
    current = {arm.name: arm for arm in arms}
    kept = {
        arm.name: arm for arm in earlier.arms if arm.name not in redo and current.get(arm.name, arm) == arm
    }
    fits = {cell: fit for cell, fit in earlier.fits.items() if cell.arm in kept}
    return replace(earlier, arms=tuple(kept.values()), fits=fits)


def record_comparison(
    split: Split, comparison: Comparison, path: Path, redo: Sequence[str], store: VariantStore
) -> None:
    earlier = _earlier(path, comparison.all_arms, redo)

    def save(results: Results) -> None:
        if earlier:
            arms = tuple({arm.name: arm for arm in (*earlier.arms, *results.arms)}.values())
            results = replace(results, arms=arms, environment={**earlier.environment, **results.environment})
        stored = results if _may_store_text(split.name) else replace(results, test_texts=None)
        write_file(path, recorded.encode(stored))

    latest, saved_at = None, time.monotonic()
    try:
        for latest in run(split, comparison, done=earlier.fits if earlier else None, store=store):
            if time.monotonic() - saved_at > SAVE_SECONDS:
                save(latest)
                saved_at = time.monotonic()
    finally:
        if latest:
            save(latest)


def record(part: str, dataset: str, folder: Path, redo: Sequence[str], store: VariantStore) -> None:
    name, _, changes = PARTS[part]
    split = split_data(load_set(dataset))
    comparison = replace(EXPERIMENTS[name].comparison, **changes).within(split)
    path = recorded.path_of(name, dataset, folder)
    if EXPERIMENTS[name].view != "map":
        record_comparison(split, comparison, path, redo, store)
    elif not _may_store_text(dataset):
        raise AugmentError("lab.map_holds_text", name=dataset)
    elif redo or not path.exists():
        write_file(path, recorded.encode(label_map(split, comparison)))


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m augment.lab.record", description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS, metavar="PART", help=", ".join(PARTS))
    parser.add_argument(
        "--data", nargs="+", metavar="NAME", help="these data sets in place of each part's own"
    )
    parser.add_argument(
        "--redo", nargs="+", default=[], metavar="ARM", help="discard these arms' fits, or a whole map"
    )
    parser.add_argument("--folder", type=Path, default=recorded.FOLDER, help="where the recordings lie")
    arguments = parser.parse_args(argv)
    store: VariantStore = {}
    for part in arguments.parts:
        for dataset in arguments.data or PARTS[part][1]:
            started = time.process_time()
            record(part, dataset, arguments.folder, arguments.redo, store)
            print(f"{part} on {dataset}: {time.process_time() - started:.0f} s of processor time", flush=True)


if __name__ == "__main__":
    try:
        main()
    except (AugmentError, OSError) as error:
        sys.exit(f"record: {error}")
