"""EDA's speed on one thread, against nlpaug, and the command's start-up against importing torch.

    python -m benchmarks.eda_speed [PYTHON_WITH_NLPAUG]

nlpaug needs older libraries, so it runs in an environment of its own, with NLTK_DATA set.
"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator

from augment import Augmenter
from augment.text import LANGUAGES
from benchmarks.samples import mixed_texts, print_table

ROWS, WARM_UP_ROWS, CANDIDATES = 4_000, 20, 4
PEER = f"""
import json, sys, time
from nlpaug.augmenter.word import SynonymAug
texts = json.load(sys.stdin)
augmenter = SynonymAug(aug_src="wordnet", aug_p=0.1)
for text in texts[:{WARM_UP_ROWS}]:
    augmenter.augment(text, n={CANDIDATES})
start = time.perf_counter()
made = sum(len(augmenter.augment(text, n={CANDIDATES})) for text in texts[{WARM_UP_ROWS}:])
print(made / (time.perf_counter() - start))
"""


def throughput() -> Iterator[list[str]]:
    texts = {language: mixed_texts(language, WARM_UP_ROWS + ROWS) for language in LANGUAGES}
    for language in LANGUAGES:
        augmenter = Augmenter("eda")
        augmenter.augment(texts[language][:WARM_UP_ROWS])
        start = time.perf_counter()
        made = sum(map(len, augmenter.augment(texts[language][WARM_UP_ROWS:], CANDIDATES)))
        yield [f"`eda`, {language}", f"{made / (time.perf_counter() - start):,.0f} candidates/s"]
    if sys.argv[1:]:
        output = subprocess.check_output([sys.argv[1], "-c", PEER], input=json.dumps(texts["en"]), text=True)
        yield ["nlpaug `SynonymAug`, en", f"{float(output.split()[-1]):,.0f} candidates/s"]


def start_up() -> Iterator[list[str]]:
    commands = {
        "`augment text`, en": ["-m", "augment", "text", "The staff were friendly and the room was clean."],
        "`augment text`, ja": ["-m", "augment", "text", "昨日、友達と駅前の店で寿司を食べました。"],
        "`import torch`": ["-c", "import torch"],
    }
    for name, arguments in commands.items():
        times = []
        for _ in range(3):
            start = time.perf_counter()
            subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
            times.append(time.perf_counter() - start)
        yield [name, f"{sorted(times)[1]:.2f} s"]


if __name__ == "__main__":
    print_table(["What", "Measured"], [*throughput(), *start_up()])
