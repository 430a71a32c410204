"""How one word flips a label: the published methods against the careful ones, before the same judge."""

from dataclasses import replace

import streamlit as st

from augment.lab.preservation import LabelMap
from augment.lab.recorded import recorded_datasets, recording
from augment.lab.wording import dataset_title
from augment.methods.teacher import Teacher
from augment.text.candidate import Candidate
from augment.ui.answers import Request, inspect, remembered, teaching_rows
from augment.ui.language import interface_language, t
from augment.ui.proofread import Bar, Row, bar_chart, candidate_list
from augment.ui.settings import choice
from augment.ui.warmup import need_encoder, shared, when_ready

METHODS = ("eda", "mlm")
STYLES = ("published", "careful")
TRIED = 20
SHOWN = 3


def _judged(request: Request) -> tuple[str, float, list[Candidate]]:
    """The source's label, how sure the judge is of it, and the candidates with the least sure first."""
    candidates = inspect(request).candidates
    need_encoder()
    language = request.language
    judge = shared(
        ("judge", language), "app.fitting", lambda progress: Teacher(*teaching_rows(language), progress)
    )
    texts = [request.line.text, *(candidate.text for candidate in candidates)]
    probabilities = remembered("judged", request, lambda: judge.probabilities(texts))
    label = int(probabilities[0].argmax())
    source, *others = probabilities[:, label].tolist()
    judged = [replace(one, scores={"label": sure}) for one, sure in zip(candidates, others, strict=True)]
    return judge.classes[label], source, sorted(judged, key=lambda one: one.scores["label"])


def _show_recorded(language: str) -> None:
    for dataset in recorded_datasets("preservation"):
        label_map = recording("preservation", dataset)
        if isinstance(label_map, LabelMap) and label_map.language == language:
            titles = {arm.name: arm.title(interface_language()) for arm in label_map.arms}
            bars = [Bar(titles[changed.arm], changed.share.mean) for changed in label_map.changed]
            title = t("learn.recorded_flips", dataset=dataset_title(dataset, interface_language()))
            st.html(bar_chart(title, bars, wide=True))


def show(base: Request) -> None:
    titles = {name: t(f"method.{name}") for name in METHODS}
    method = choice("learn/method", t("playground.method"), titles, label_visibility="collapsed")
    request = replace(base, method=method, n=TRIED)
    with st.container(), when_ready("flips"):
        results = {style: _judged(replace(request, as_published=style == "published")) for style in STYLES}
        label, sure, _ = results["careful"]
        st.markdown(t("learn.judged_as", label=t(f"playground.label_{label}"), sure=sure))
        for style, (_, _, judged) in results.items():
            flipped = [one for one in judged if one.scores["label"] < 0.5]
            rows = [Row(one, t("learn.flipped") if one in flipped else "") for one in judged[:SHOWN]]
            tally = t("learn.tally", flipped=len(flipped), tried=len(judged))
            heading = t(f"learn.arm_{style}", method=t(f"method.{method}"))
            st.html(
                f'<p class="aside"><b>{heading}</b> {tally}</p>'
                + candidate_list(rows, base.language, ["label"], base.line.entities)
            )
    _show_recorded(base.language)
