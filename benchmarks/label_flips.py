"""How often a method changes the label, as told by a judge that no method uses.

python -m benchmarks.label_flips [METHOD ...]
"""

import sys
from collections.abc import Callable, Iterator, Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from transformers import pipeline

from augment import Augmenter
from augment.text import words
from benchmarks.samples import labelled_rows, print_table

ROWS = {"cr": 300, "pc": 300, "wrime_sample": 120, "chabsa": 80}
CANDIDATES = 4
_AS_JUDGED = {"pro": "positive", "con": "negative"}
Judge = Callable[[list[str]], Sequence[object]]


def english_judge() -> Judge:
    classify = pipeline("text-classification", "distilbert/distilbert-base-uncased-finetuned-sst-2-english")

    def judge(texts: list[str]) -> list[str]:
        ordered = sorted(set(texts), key=len)
        found = dict(zip(ordered, classify(ordered, batch_size=32, truncation=True), strict=True))
        return [found[text]["label"].lower() for text in texts]

    return judge


def held_out_judge(texts: list[str], labels: list[str]) -> Judge:
    features = TfidfVectorizer(analyzer="char", ngram_range=(1, 3), sublinear_tf=True, min_df=2)
    return make_pipeline(features, LogisticRegression(C=10, max_iter=500)).fit(texts, labels).predict


def rows(methods: Sequence[str]) -> Iterator[list[str]]:
    english = english_judge()
    for name, count in ROWS.items():
        texts, labels = labelled_rows(name)
        judge = english if name in ("cr", "pc") else held_out_judge(texts[count:], labels[count:])
        texts, labels = texts[:count], labels[:count]
        before = judge(texts)
        known = {word for text in texts for word in words(text.lower())}
        for method in methods:
            augmenter = Augmenter(
                method.removesuffix("-published"), as_published=method.endswith("-published")
            )
            made = augmenter.augment(texts, CANDIDATES, labels)
            variants = [candidate.text for row in made for candidate in row]
            expected = [label for label, row in zip(before, made, strict=True) for _ in row]
            truths = [label for label, row in zip(labels, made, strict=True) for _ in row]
            flips = [
                (was, truth)
                for was, now, truth in zip(expected, judge(variants), truths, strict=True)
                if was != now
            ]
            spoilt = sum(was == _AS_JUDGED.get(truth, truth) for was, truth in flips)
            new_words = {word for text in variants for word in words(text.lower())} - known
            delivered = len(variants) / (count * CANDIDATES)
            shares = [f"{part / len(variants):.1%}" for part in (len(flips), spoilt)]
            yield [name, method, *shares, f"{delivered:.0%}", str(len(new_words))]


if __name__ == "__main__":
    chosen = sys.argv[1:] or ["eda-published", "eda", "mlm-published", "mlm", "guided"]
    print_table(
        ["Data", "Method", "Labels flipped", "Away from the true label", "Delivered", "Distinct new words"],
        rows(chosen),
    )
