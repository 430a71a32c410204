from collections.abc import Sequence

import streamlit as st

from augment.ui.language import t
from augment.ui.playground.results import Answer
from augment.ui.theme import method_colour


def show_similarity_chart(answers: Sequence[Answer]) -> None:
    """Similarity against change: the best candidates change much and still mean the same."""
    points = [
        {"method": t(f"method.{answer.request.method}"), "text": candidate.text[:300], **candidate.scores}
        for answer in answers
        for candidate in answer.kept
        if "similarity" in candidate.scores
    ]
    if not points:
        st.caption(t("playground.chart_needs_scores"))
        return
    import altair as alt

    methods = list(dict.fromkeys(answer.request.method for answer in answers))
    titles = [t(f"method.{name}") for name in methods]
    colours = alt.Scale(domain=titles, range=[method_colour(name) for name in methods])
    legend = alt.Legend(title=None, orient="bottom", columns=3) if len(methods) > 1 else None
    chart = (
        alt.Chart(alt.Data(values=points))
        .mark_point(size=110, filled=True, opacity=0.8)
        .encode(
            x=alt.X("changed:Q", title=t("score.changed"), axis=alt.Axis(format="%", tickCount=6)),
            y=alt.Y("similarity:Q", title=t("score.similarity"), scale=alt.Scale(zero=False, padding=12)),
            color=alt.Color("method:N", scale=colours, legend=legend),
            shape=alt.Shape("method:N", scale=alt.Scale(domain=titles), legend=legend),
            tooltip=[
                alt.Tooltip("text:N", title=t("playground.candidate")),
                alt.Tooltip("method:N", title=t("playground.method")),
                alt.Tooltip("similarity:Q", title=t("score.similarity"), format=".2f"),
                alt.Tooltip("changed:Q", title=t("score.changed"), format=".0%"),
            ],
        )
    )
    st.caption(t("playground.chart_help"))
    st.altair_chart(chart, width="stretch", height=320, alt=t("playground.chart_help"))
