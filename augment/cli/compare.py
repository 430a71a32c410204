"""Measure whether augmentation helps a classifier, against no augmentation and plain copies."""

import argparse
import json
import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from augment.cli.lab_data import add_data_arguments, comma_list, print_columns, read_data, refuse_inputs
from augment.cli.progress import progress_bar
from augment.errors import AugmentError

if TYPE_CHECKING:
    from augment.lab.comparison import Comparison, Size
    from augment.lab.results import Results
    from augment.lab.splits import Split

TABLE_FORMATS = ("csv", "tsv", "jsonl", "xlsx")


def _sizes(text: str) -> "list[Size]":
    try:
        return [
            1.0 if size == "all" else int(size[:-1]) / 100 if size.endswith("%") else int(size)
            for size in comma_list(text) or [text]
        ]
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list such as 100,300,50%,all") from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--sizes", type=_sizes, help="training rows, as in 100,300,50%%,all (default: 100,300)"
    )
    parser.add_argument("--methods", type=comma_list, help="methods, and `unlabelled` (default: eda,mlm)")
    parser.add_argument(
        "--classifier", type=comma_list, help="tfidf (default), tfidf_default, embedding, cnn, rnn or tagger"
    )
    parser.add_argument("--seeds", type=int, default=5, help="training samples of each size (default: 5)")
    parser.add_argument("-n", type=int, default=4, help="new rows for each training row (default: 4)")
    parser.add_argument("--alpha", type=float, help="the share of words that EDA changes (default: 0.1)")
    parser.add_argument("--masks", type=int, help="words that the masked LM replaces (default: 1)")
    parser.add_argument("--model", help="a masked LM's name or folder")
    parser.add_argument("--as-published", action="store_true", default=None, help="drop the methods' guards")
    parser.add_argument("--json", action="store_true", help="print one record per trained model")
    parser.add_argument(
        "-o", "--output", type=Path, help=f"save a table with all settings ({', '.join(TABLE_FORMATS)})"
    )
    add_data_arguments(parser)


def _comparison(arguments: argparse.Namespace, split: "Split") -> "Comparison":
    from augment.lab.arms import UNLABELLED, Arm
    from augment.lab.classifiers import TAGGER
    from augment.lab.comparison import Comparison, own_arms

    given = {name: getattr(arguments, name) for name in ("alpha", "masks", "model", "as_published")}
    options = {name: value for name, value in given.items() if value is not None}
    methods = arguments.methods or [arm.method for arm in (*own_arms(split), *Comparison().arms)]
    comparison = Comparison(
        [
            Arm(name, arguments.n, options)
            for name in [*methods, *([UNLABELLED] if arguments.unlabelled else [])]
        ],
        classifiers=arguments.classifier or ["tfidf" if split.classes else TAGGER],
        seeds=arguments.seeds,
    )
    comparison = (
        comparison.within(split) if arguments.sizes is None else replace(comparison, sizes=arguments.sizes)
    )
    # Records hold the sizes asked for and no others.
    return comparison if arguments.json else comparison.with_reference(split)


def _report(results: "Results") -> None:
    from augment.lab import wording
    from augment.lab.analysis import Analysis
    from augment.lab.classifiers import classifier_title
    from augment.messages import message

    print(f"{wording.dataset_title(results.dataset)}. {wording.protocol_sentence(results)}")
    for classifier in results.classifiers:
        analysis = Analysis(results, classifier)
        gains = {(gain.arm.name, gain.size): gain for gain in analysis.gains()}
        others = [Analysis(results, classifier, metric).points() for metric in results.metrics[1:]]
        table = [["rows", "arm", *results.metrics, "gain", "95% interval", "worth"]]
        for point, *more in sorted(
            zip(analysis.points(), *others, strict=True), key=lambda both: both[0].size
        ):
            row = [f"{point.size:,}", point.arm.name, *(f"{one.score.mean:.1%}" for one in (point, *more))]
            if gain := gains.get((point.arm.name, point.size)):
                row += [
                    wording.points(gain.gain.mean),
                    wording.span(gain.gain),
                    wording.worth_phrase(gain.worth),
                ]
            table.append(row)
        print(f"\n{classifier_title(classifier)}")
        print_columns(table)
        if (majority := results.majority_score(analysis.metric)) is not None:
            print(f"{message('chart.majority')}: {majority:.1%}")
        print()
        for gain in analysis.verdicts():
            print(f"{gain.arm.title()}: {wording.verdict_word(gain.gain)}. {wording.gain_sentence(gain)}")


def run(arguments: argparse.Namespace) -> int:
    from augment.data.writing import encode, replacing
    from augment.lab import wording
    from augment.lab.estimate import estimate_seconds
    from augment.lab.export import results_table
    from augment.lab.runner import run as run_comparison
    from augment.lab.splits import split_data

    table_format = arguments.output and arguments.output.suffix.lower().removeprefix(".")
    if arguments.output and table_format not in TABLE_FORMATS:
        raise AugmentError("compare.table_format", formats=", ".join(TABLE_FORMATS))
    refuse_inputs(arguments)
    data, unlabelled = read_data(arguments)
    split = split_data(data)
    comparison = _comparison(arguments, split)
    comparison.check(split, unlabelled is not None)

    results, interruption = None, None
    # Opened first, so that a path that cannot be written fails before the wait and not after it.
    with replacing(arguments.output) if arguments.output else nullcontext() as output:
        try:
            with progress_bar(
                f"Comparing ({wording.duration(estimate_seconds(split, comparison))})"
            ) as progress:
                for results in run_comparison(  # noqa: B007
                    split, comparison, unlabelled=unlabelled, skip_missing=True, progress=progress
                ):
                    pass
        except KeyboardInterrupt as error:
            if results is None:
                raise
            interruption = error
        assert results is not None
        if output:
            output.write(encode(results_table(results), table_format).data)

    if arguments.json:
        print(json.dumps(results.records(), ensure_ascii=False, indent=2))
    else:
        _report(results)
    for name, reason in results.missing.items():
        print(f"augment: left out {name}. {reason}", file=sys.stderr)
    if interruption:
        raise interruption
    return 1 if results.missing and arguments.methods else 0
