"""The Python that makes the same candidates as the page."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from augment.methods import METHODS
from augment.ui.answers import TEACHING_ROWS, Request

_DEFAULTS = Request.__dataclass_fields__


def _call(function: str, arguments: Sequence[object], keywords: Mapping[str, object]) -> str:
    parts = [*map(repr, arguments), *(f"{name}={value!r}" for name, value in keywords.items())]
    return f"{function}({', '.join(parts)})"


def _changed(values: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in values.items() if value != _DEFAULTS[name].default}


def _setup(request: Request, scored: bool) -> list[str]:
    method = METHODS[request.method]
    fixed = {"language": request.language, **_changed({"model": request.model})}
    settings = _changed(request.settings) | ({"score": True} if scored and not request.has_gaps else {})
    if method.needs_labels:
        return [
            f'starter = load_labelled("starter_{request.language}")',
            f"sample = slice(None, None, len(starter.texts) // {TEACHING_ROWS})",
            "augmenter = " + _call("Augmenter", [request.method], fixed),
            "augmenter.fit(starter.texts[sample], starter.labels[sample])",
            "augmenter = " + _call("augmenter.with_settings", [], settings),
        ]
    lines = ["augmenter = " + _call("Augmenter", [request.method], fixed | settings)]
    if method.needs_entities:
        texts, entities = map(list, zip(*request.mentions, strict=True))
        lines.append(_call("augmenter.fit", [texts], {"entities": entities}))
    return lines


def _candidates(request: Request) -> str:
    text, entities = request.line
    if request.mask_spans or entities or request.has_gaps:
        keywords = _changed({"label": request.label, "mask_spans": request.mask_spans})
        keywords |= {"entities": entities} if entities else {}
        return _call("augmenter.inspect", [text], {"n": request.n} | keywords) + ".candidates"
    labels = {"labels": [request.label]} if request.label else {}
    return _call("augmenter.augment", [[text]], {"n": request.n} | labels) + "[0]"


def python_for(requests: Sequence[Request], scored: bool) -> str:
    has_entities = any(request.line.entities or request.mentions for request in requests)
    lines = ["from augment import Augmenter" + (", Entity" if has_entities else "")]
    if any(request.label for request in requests):
        lines.append("from augment.data.catalogue import load_labelled")
    lines += ["", "candidates = []"]
    for setup, alike in groupby(requests, lambda request: _setup(request, scored)):
        lines += [*setup, *(f"candidates += {_candidates(request)}" for request in alike)]
    return "\n".join(
        [*lines, "", "for candidate in candidates:", "    print(candidate.text, candidate.scores)"]
    )
