"""Masked-LM augmentation, end to end, against a loop over the fill-mask pipeline on the same model.

python -m benchmarks.masked_speed
"""

import random
import time
from collections.abc import Callable
from typing import Any

from transformers import pipeline

from augment import Augmenter
from augment.models import masked_lm
from augment.models.hub import fetch
from augment.models.questions import Gap
from augment.text import LANGUAGES, parse
from augment.text.tokens import Language
from benchmarks.samples import labelled_rows, mixed_texts, print_table

ROWS: dict[Language, int] = {"en": 600, "ja": 240}
GUIDED_SET: dict[Language, str] = {"en": "sst2", "ja": "wrime_sample"}
TOP = 5


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def against_pipeline(language: Language) -> list[str]:
    model = masked_lm(language)
    fill_mask = pipeline("fill-mask", str(fetch(model.name)), dtype="float32")
    texts = mixed_texts(language, ROWS[language])
    rng = random.Random(0)
    # The pipeline gets every fourth row, which holds the same mix of sets.
    gaps = [Gap(text, [rng.choice(parse(text).tokens)[:2]]) for text in texts[::4]]
    masked = [
        gap.text[: gap.masks[0][0]] + fill_mask.tokenizer.mask_token + gap.text[gap.masks[0][1] :]
        for gap in gaps
    ]
    careful, published = Augmenter("mlm"), Augmenter("mlm", as_published=True)
    fill_mask(masked[:3])
    careful.augment(texts[:10])

    plain = len(masked) / seconds(lambda: [fill_mask(text, top_k=TOP) for text in masked])
    rates = [
        len(texts) / seconds(careful.augment, texts, 4),
        len(texts) / seconds(published.augment, texts, TOP),
    ]
    ratios = [f"{rate:.0f} ({rate / plain:.1f}×)" for rate in rates]
    return [
        model.name,
        str(model.network.dtype),
        f"{plain:.1f}",
        *ratios,
        f"{overlap(language, gaps[:60], fill_mask.model):.0%}",
    ]


def overlap(language: Language, gaps: list[Gap], float32_network: Any) -> float:
    """The share of our top fills that the untouched float32 network also has, given the same pieces."""
    import torch

    model = masked_lm(language)
    shared = 0
    with torch.inference_mode():
        for probe in model.probes(gaps):
            ours = model.logits([probe])[0].topk(TOP).indices.tolist()
            ids = torch.tensor([probe.ids], device=float32_network.device)
            shared += len(
                set(ours) & set(float32_network(ids).logits[0, probe.positions[0]].topk(TOP).indices.tolist())
            )
    return shared / (TOP * len(gaps))


def guided_against_mlm(language: Language) -> list[str]:
    texts, labels = labelled_rows(GUIDED_SET[language])
    size = ROWS[language] // 2
    Augmenter("guided").augment(texts[-10:], 4, ["a", "b"] * 5)
    row = [GUIDED_SET[language]]
    for start in (0, size):
        rows = texts[start : start + size], 4, labels[start : start + size]
        row.append(
            f"{seconds(Augmenter('guided').augment, *rows) / seconds(Augmenter('mlm').augment, *rows):.1f}×"
        )
    return [*row, f"{seconds(Augmenter('finetuned').fit, texts[:300], labels[:300]):.0f} s"]


if __name__ == "__main__":
    print_table(
        ["Model", "Precision", "Pipeline, rows/s", "`mlm`", "`mlm` as published", "Top-5 overlap"],
        map(against_pipeline, LANGUAGES),
    )
    print()
    print_table(
        [
            "Data",
            "`guided` time over `mlm`, first rows",
            "The same, next rows",
            "`finetuned`, training on 300 rows",
        ],
        map(guided_against_mlm, LANGUAGES),
    )
