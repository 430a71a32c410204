"""Print candidates for one text."""

import argparse
import json
import sys

from augment.augmenter import Augmenter
from augment.cli.progress import progress_bar
from augment.errors import AugmentError
from augment.messages import message
from augment.methods import METHODS
from augment.models import masked_lm, sentence_encoder
from augment.text import LANGUAGES, MAX_TEXT_LENGTH, detect_language
from augment.text.candidate import Candidate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="the text, or - to read it from standard input")
    parser.add_argument("--method", default="eda", choices=METHODS, help="default: eda")
    parser.add_argument("-n", type=int, default=4, help="how many candidates (default: 4)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--language", choices=LANGUAGES, help="default: detected")
    parser.add_argument(
        "--alpha", type=float, default=0.1, help="the share of words that EDA changes (default: 0.1)"
    )
    parser.add_argument(
        "--masks", type=int, default=1, help="how many words the masked LM replaces (default: 1)"
    )
    parser.add_argument("--model", help="a masked LM's name or folder")
    parser.add_argument(
        "--protect", action="append", default=[], metavar="PHRASE", help="keep this; may be repeated"
    )
    parser.add_argument(
        "--score", action="store_true", help="add similarity and fluency, which need the models"
    )
    parser.add_argument(
        "--as-published", action="store_true", help="follow the papers, with none of the guards"
    )
    parser.add_argument(
        "--train", metavar="DATA", help="the file or catalogue set that guided and finetuned learn from"
    )
    parser.add_argument("--label", help="the text's label, for guided and finetuned")
    parser.add_argument("--json", action="store_true", help="print each candidate with its edits and scores")


def run(arguments: argparse.Namespace) -> None:
    text = sys.stdin.read(MAX_TEXT_LENGTH + 2).removesuffix("\n") if arguments.text == "-" else arguments.text
    names = ("language", "alpha", "masks", "model", "protect", "seed", "score", "as_published")
    augmenter = Augmenter(arguments.method, **{name: getattr(arguments, name) for name in names})
    method = METHODS[arguments.method]
    if method.needs_entities or (method.needs_labels and not arguments.train):
        key = "method.needs_tagged_file" if method.needs_entities else "method.needs_training_data"
        raise AugmentError(key, method=arguments.method)
    if method.needs_model or arguments.score:
        with progress_bar(message("model.downloading")) as progress:
            model = masked_lm(arguments.language or detect_language(text), arguments.model, progress)
        print(message("model.in_use", name=model.name), file=sys.stderr)
    if method.needs_labels or arguments.score:
        with progress_bar(message("model.downloading")) as progress:
            sentence_encoder(progress)
    if method.needs_labels:
        from augment.data.catalogue import load_labelled

        data = load_labelled(arguments.train)
        with progress_bar(message("method.learning")) as progress:
            augmenter.fit(data.texts, data.labels, progress=progress)

    inspection = augmenter.inspect(text, arguments.n, label=arguments.label)
    if arguments.json:
        print(
            json.dumps(
                [_record(candidate) for candidate in inspection.candidates], ensure_ascii=False, indent=2
            )
        )
    else:
        for candidate in inspection.candidates:
            scores = "  ".join(f"{name} {value:.2f}" for name, value in candidate.scores.items())
            print(f"{candidate.text}\t{scores}" if arguments.score else candidate.text)
    if inspection.shortfall:
        print(message(inspection.shortfall), file=sys.stderr)


def _record(candidate: Candidate) -> dict[str, object]:
    return {
        "text": candidate.text,
        "edits": [edit._asdict() for edit in candidate.edits],
        "scores": candidate.scores,
    }
