"""Print a recorded experiment as Markdown tables: the source of the figures in the docs."""

import argparse
from collections.abc import Iterable, Sequence

from augment.lab.experiments import EXPERIMENTS
from augment.lab.preservation import LabelMap
from augment.lab.recorded import recorded_datasets, recorded_results, recording
from augment.lab.summary import Line, summarise
from augment.lab.wording import dataset_title, points, span


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _cell(line: Line | None) -> str:
    if line is None:
        return ""
    gain = f" ({points(line.gain.mean)}, {span(line.gain)})" if line.gain else ""
    return f"{100 * line.score:.1f}{gain}"


def comparison_table(experiment: str) -> str:
    recordings = recorded_results(experiment)
    cells = [cell for results in recordings for cell in results.fits]
    arms = list(dict.fromkeys(cell.arm for cell in cells))
    rows = []
    for classifier in dict.fromkeys(cell.classifier for cell in cells):
        for size in sorted({cell.size for cell in cells if cell.classifier == classifier}):
            lines = {(line.dataset, line.arm.name): line for line in summarise(recordings, classifier, size)}
            rows += [
                [classifier, f"{size:,}", dataset_title(dataset or "mean")]
                + [_cell(lines.get((dataset, arm))) for arm in arms]
                for dataset in dict.fromkeys(dataset for dataset, _ in lines)
            ]
    return markdown_table(["Classifier", "Rows", "Data", *arms], rows)


def map_table(maps: Sequence[LabelMap]) -> str:
    rows = [
        [
            dataset_title(one.dataset),
            f"{one.accuracy:.1%}",
            arm,
            count,
            f"{share.mean:.1%} ({share.low:.1%} to {share.high:.1%})",
        ]
        for one in maps
        for arm, count, share in one.changed
    ]
    return markdown_table(["Data", "Network's accuracy", "Arm", "Variants", "Prediction changed"], rows)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m augment.lab.report", description=__doc__)
    parser.add_argument("experiment", choices=EXPERIMENTS)
    name = parser.parse_args(argv).experiment
    maps = [
        one for dataset in recorded_datasets(name) if isinstance(one := recording(name, dataset), LabelMap)
    ]
    print(map_table(maps) if maps else comparison_table(name))


if __name__ == "__main__":
    main()
