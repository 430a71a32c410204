"""Thirty visitors on loopback: 28 in the Playground while two keep a comparison running.

Each Playground visitor types sentences of their own and changes the method, pausing to read in between.
Afterwards the same steps are replayed alone on a fresh server, and the results must be the same.
"""

import argparse
import random
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np
import psutil

from augment.data.catalogue import load_labelled
from augment.messages import message
from benchmarks.live_app import serve
from benchmarks.samples import print_table
from benchmarks.visitor import Visitor, visiting

METHODS = ("eda", "mlm", "synonym", "mlm", "swap", "guided")
READING_SECONDS = (5.0, 25.0)
COMPARISONS = ("data=starter_en", "data=starter_ja")
TARGET_SECONDS = 2.0


class Step(NamedTuple):
    text: str
    method: str


class Answer(NamedTuple):
    step: Step
    candidates: list[str]
    problems: list[str]
    text_seconds: float
    scores_seconds: float


def take(visitor: Visitor, step: Step) -> Answer:
    visitor.type(step.text)
    visitor.choose(message(f"method.{step.method}"))
    start = time.monotonic()
    visitor.answer()
    end = time.monotonic()
    text_seconds = (visitor.first_candidates_at or end) - start
    return Answer(step, visitor.candidates(), visitor.problems(), text_seconds, end - start)


def replay(url: str, steps: Iterable[Step]) -> list[Answer]:
    with visiting(url) as visitor:
        visitor.answer()
        return [take(visitor, step) for step in steps]


def play(url: str, number: int, texts: Sequence[str], until: float) -> list[Answer]:
    chance = random.Random(number)
    answers: list[Answer] = []
    time.sleep(chance.uniform(0, READING_SECONDS[0]))
    with visiting(url) as visitor:
        visitor.answer()
        time.sleep(chance.uniform(0, READING_SECONDS[1] / 2))
        while time.monotonic() < until:
            text = texts[len(answers) // 2 % len(texts)]
            answers.append(take(visitor, Step(text, METHODS[(number + len(answers)) % len(METHODS)])))
            time.sleep(max(0.0, min(chance.uniform(*READING_SECONDS), until - time.monotonic())))
    return answers


class Comparison(NamedTuple):
    charts: list[object]
    problems: list[str]
    seconds: float


def compare(url: str, query: str, until: float = 0.0) -> list[Comparison]:
    """Run the page's default comparison, and again and again until the time is up."""
    runs: list[Comparison] = []
    with visiting(url, "compare", query) as visitor:
        visitor.answer()
        while not runs or time.monotonic() < until:
            visitor.press(message("compare.run"))
            start = time.monotonic()
            visitor.answer()
            charts: list[object] = [
                (chart.spec, chart.data.data) for chart in visitor.shown("vega_lite_chart")
            ]
            problems = visitor.problems() if charts else ["The comparison drew no chart."]
            runs.append(Comparison(charts, problems, time.monotonic() - start))
    return runs


def load_models(url: str) -> None:
    replay(url, [Step(text, "guided") for text in ("A fine day for a walk.", "散歩によい天気です。")])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=90)
    arguments = parser.parse_args()
    players = arguments.visitors - len(COMPARISONS)
    starters = [load_labelled(f"starter_{language}").texts for language in ("en", "ja")]

    with serve() as server, ThreadPoolExecutor(arguments.visitors) as pool:
        load_models(server.url)
        process = psutil.Process(server.pid)
        until = time.monotonic() + arguments.seconds
        comparing = [pool.submit(compare, server.url, query, until) for query in COMPARISONS]
        playing = [
            pool.submit(play, server.url, number, starters[number % 2][number::players], until)
            for number in range(players)
        ]
        memory = [process.memory_info().rss / 1e9]
        while wait(playing, timeout=1).not_done:
            memory.append(process.memory_info().rss / 1e9)
        answers = [answer for future in playing for answer in future.result()]
        comparisons = [future.result() for future in comparing]
        errors = server.log.read_text(encoding="utf-8").count("Traceback")

    with serve() as server:
        alone = replay(server.url, [answer.step for answer in answers])
        compared_alone = [compare(server.url, query)[0] for query in COMPARISONS]

    runs = [(run, solo) for runs, solo in zip(comparisons, compared_alone, strict=True) for run in runs]
    errors += sum(len(answer.problems) for answer in answers) + sum(len(run.problems) for run, _ in runs)
    same = sum(
        bool(one.candidates) and one.candidates == solo.candidates
        for one, solo in zip(answers, alone, strict=True)
    )
    same_runs = sum(run.charts == solo.charts for run, solo in runs)
    text_seconds = np.array([answer.text_seconds for answer in answers])
    scores_seconds = np.array([answer.scores_seconds for answer in answers])

    def spread(seconds: np.ndarray) -> str:
        return "{:.2f} s, {:.2f} s, {:.2f} s".format(*np.percentile(seconds, [50, 95, 100]))

    rows = {
        "Errors": errors,
        "Playground answers equal to those given alone": f"{same} of {len(answers)}",
        "Comparisons equal to those run alone": f"{same_runs} of {len(runs)}",
        f"Candidates within {TARGET_SECONDS:.0f} s": f"{np.mean(text_seconds <= TARGET_SECONDS):.1%}",
        "Candidates: median, 95th percentile, worst": spread(text_seconds),
        "With all scores: median, 95th percentile, worst": spread(scores_seconds),
        "Longest comparison, in class and alone": "{:.0f} s, {:.0f} s".format(
            *max((run.seconds, solo.seconds) for run, solo in runs)
        ),
        "Peak server memory in each quarter": ", ".join(
            f"{part.max():.2f} GB" for part in np.array_split(memory, 4)
        ),
    }
    print_table([f"{arguments.visitors} visitors for {arguments.seconds:.0f} s", "Result"], [*rows.items()])


if __name__ == "__main__":
    main()
