"""The fill-mask experiment in the lab, against the same written plainly with the fill-mask pipeline.

The lab makes five runs of three arms. The plain version makes one run of two, and augments no row twice.
Its augmentation is timed on some of the rows and scaled, unless `--full` is given.
"""

import argparse
import random
import time
from collections.abc import Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from transformers import pipeline

from augment.data.catalogue import load
from augment.lab.comparison import Comparison
from augment.lab.experiments import EXPERIMENTS
from augment.lab.report import markdown_table
from augment.lab.runner import compare
from augment.lab.splits import Row, Split, split_data
from augment.models import masked_lm
from augment.text import words

TIMED_ROWS = 100


def plain_augmentation(rows: Sequence[Row], model: str, language: str) -> tuple[list[list[str]], float]:
    fill = pipeline("fill-mask", model=model, top_k=6)
    fill(fill.tokenizer.mask_token)
    choose, variants = random.Random(0), []
    started = time.perf_counter()
    for row in rows:
        masked = words(row.text) or [""]
        masked[choose.randrange(len(masked))] = fill.tokenizer.mask_token
        filled = fill(("" if language == "ja" else " ").join(masked))
        variants.append([one["sequence"] for one in filled if one["sequence"] != row.text][:5])
    return variants, time.perf_counter() - started


def plain_seconds(split: Split, comparison: Comparison, model: str, full: bool) -> float:
    rows = comparison.orders(split)[0]
    timed = rows if full else rows[:TIMED_ROWS]
    variants, augmenting = plain_augmentation(timed, model, split.language)
    variants += [[row.text] * 5 for row in rows[len(timed) :]]
    started = time.perf_counter()
    test = [" ".join(words(row.text)) for row in split.test]
    for size in comparison.row_counts(comparison.sizes, split):
        plain = [(row.text, row.label) for row in rows[:size]]
        added = [
            (text, row.label) for row, texts in zip(rows[:size], variants, strict=False) for text in texts
        ]
        for training in (plain, plain + added):
            texts, labels = zip(*training, strict=True)
            classifier = make_pipeline(TfidfVectorizer(), LogisticRegression())
            classifier.fit([" ".join(words(text)) for text in texts], labels).predict(test)
    return augmenting * len(rows) / len(timed) + time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", default="wrime_sample")
    parser.add_argument("--full", action="store_true", help="run the pipeline on every row")
    arguments = parser.parse_args()
    split = split_data(load(arguments.data))
    comparison = EXPERIMENTS["recipe"].comparison.within(split)
    model = masked_lm(split.language).name
    started = time.perf_counter()
    compare(split, comparison)
    ours = time.perf_counter() - started
    plain = plain_seconds(split, comparison, model, arguments.full)
    how = "" if arguments.full else f" (scaled from {TIMED_ROWS} rows)"
    header = ["Data", "Model", "The lab (target 120 s)", f"Written plainly{how}", "Ratio (target 5)"]
    print(
        markdown_table(
            header, [[split.name, model, f"{ours:.0f} s", f"{plain:.0f} s", f"{plain / ours:.1f}"]]
        )
    )


if __name__ == "__main__":
    main()
