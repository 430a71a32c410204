"""Try the methods and classifiers on your rows by cross-validation, and recommend one."""

import argparse
import json
import sys
from pathlib import Path

from augment.cli.lab_data import add_data_arguments, comma_list, print_columns, read_data, refuse_inputs
from augment.cli.progress import progress_bar
from augment.data.labelled import LabelledData
from augment.errors import AugmentError
from augment.messages import message


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--methods", type=comma_list, help="those to try (default: punctuation,eda,mlm,guided)"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="RECIPE", help="save the recipe for `augment file`"
    )
    parser.add_argument("--json", action="store_true", help="print the advice and every trial as JSON")
    add_data_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    from augment.data.writing import write_file
    from augment.lab import wording
    from augment.lab.advice import METHODS_TRIED, advise, estimate_advice_seconds
    from augment.lab.splits import split_data

    refuse_inputs(arguments)
    data, unlabelled = read_data(arguments)
    if not isinstance(data, LabelledData):
        raise AugmentError("lab.needs_labels", name="advise")
    methods = arguments.methods or METHODS_TRIED
    with progress_bar(
        f"Trying ({wording.duration(estimate_advice_seconds(split_data(data), methods))})"
    ) as progress:
        advice = advise(data, methods=methods, unlabelled=unlabelled, progress=progress)
    recipe = advice.recipe and advice.recipe.to_json()

    if arguments.json:
        trials = [
            {
                "classifier": trial.classifier,
                "arm": trial.arm.name,
                "accuracy": trial.accuracy,
                "gain": trial.gain and trial.gain._asdict(),
            }
            for trial in advice.trials
        ]
        answer = {
            "action": advice.action,
            "advice": f"{wording.advice_headline(advice)} {wording.advice_reasons(advice)}",
            "best": trials[advice.trials.index(advice.best)],
            "recipe": recipe and json.loads(recipe),
            "trials": trials,
        }
        print(json.dumps(answer, ensure_ascii=False, indent=2))
    else:
        table = [["classifier", "arm", "accuracy", "gain", "interval", "verdict"]]
        for trial in advice.trials:
            table.append([trial.classifier, trial.arm.name, f"{trial.accuracy:.1%}"])
            if gain := trial.gain:
                table[-1] += [wording.points(gain.mean), wording.span(gain), wording.verdict_word(gain)]
        print_columns(table)
        print(f"\n{wording.advice_headline(advice)}\n{wording.advice_reasons(advice)}")
        if recipe and not arguments.output:
            print(f"\n{message('advice.recipe_follows')}\n{recipe}", end="")

    if arguments.output and recipe:
        write_file(arguments.output, recipe.encode())
    if arguments.output:
        outcome = "advice.recipe_saved" if recipe else "advice.no_recipe"
        print(message(outcome, path=arguments.output), file=sys.stderr)
