"""Candidates as proofread lines, in HTML. Every piece of a visitor's text passes through `literal`."""

import html
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from augment.text.candidate import Candidate, Edit, Entity
from augment.ui.language import interface_language, t

_PERCENTAGES = ("changed", "probability", "label")


class Row(NamedTuple):
    candidate: Candidate
    note: str = ""


class Bar(NamedTuple):
    label: str
    share: float
    note: str = ""
    """Why it does not count. A bar with a note is struck through."""


def literal(text: str) -> str:
    # st.html would take the indentation off any line that follows a real line break.
    return html.escape(text).replace("\n", "&#10;")


def _marked(tag: str, text: str) -> str:
    return f"<{tag}>{literal(text)}</{tag}>" if text else ""


def marked_text(source: str, edits: Iterable[Edit] = (), entities: Iterable[Entity] = ()) -> str:
    """The source with its edits and entities marked. An edit is outside an entity, or replaces it whole."""
    pieces: dict[tuple[int, int], str] = {}
    for start, end, replacement, _ in edits:
        edit = _marked("del", source[start:end]) + _marked("ins", replacement)
        pieces[start, end] = pieces.get((start, end), "") + edit
    for start, end, kind in entities:
        mention = pieces.get((start, end), literal(source[start:end]))
        pieces[start, end] = f'<span class="entity">{mention}<small>{literal(kind)}</small></span>'
    marked, position = [], 0
    for (start, end), piece in sorted(pieces.items()):
        marked += [literal(source[position:start]), piece]
        position = end
    return "".join(marked) + literal(source[position:])


def sentence(marked: str, language: str) -> str:
    return f'<p class="sentence" lang="{language}">{marked}</p>'


def aside(text: str) -> str:
    return f'<p class="aside">{literal(text)}</p>'


def percentage(share: float) -> str:
    return "&lt;0.1%" if 0 < share < 0.0005 else f"{share:.1%}" if 0 < share < 0.0995 else f"{share:.0%}"


def _score_cell(name: str, scores: Mapping[str, float]) -> str:
    value = scores.get(name)
    shown = "…" if value is None else percentage(value) if name in _PERCENTAGES else f"{value:.2f}"
    share = min(max(value or 0.0, 0.0), 1.0)
    return (
        f'<div title="{literal(t(f"score.{name}_help"))}"><dt>{t(f"score.{name}")}</dt>'
        f'<dd data-score="{name}" style="--share:{share:.0%}">{shown}</dd></div>'
    )


def candidate_list(
    rows: Sequence[Row], language: str, scores: Sequence[str] = (), entities: Sequence[Entity] = ()
) -> str:
    """`entities` are the source's. A score that a candidate lacks so far shows as dots."""
    items = []
    for candidate, note in rows:
        marked = marked_text(candidate.source, candidate.edits, entities)
        tag = f' <small class="note">{literal(note)}</small>' if note else ""
        cells = "".join(_score_cell(name, candidate.scores) for name in scores)
        items.append(f"<li>{sentence(marked + tag, language)}<dl>{cells}</dl></li>")
    names = "".join(f"<span>{t(f'score.{name}')}</span>" for name in scores)
    head = f'<div class="score-names" aria-hidden="true">{names}</div>' if names and rows else ""
    return f'<div class="candidates">{head}<ol>{"".join(items)}</ol></div>'


def score_legend(scores: Sequence[str]) -> str:
    lines = "".join(
        f"<li><b>{t(f'score.{name}')}</b> {literal(t(f'score.{name}_help'))}</li>" for name in scores
    )
    return f'<ul class="legend">{lines}</ul>'


def bar_chart(
    title: str, bars: Sequence[Bar], language: str = "", *, full: float = 0.0, wide: bool = False
) -> str:
    """Bars that are there at once, with no chart library to load. `wide` leaves room for long labels."""
    language = language or interface_language()
    full = full or max((bar.share for bar in bars), default=0.0) or 1.0
    rows = "".join(
        f'<tr class="{"struck" if note else ""}"><th scope="row" lang="{language}">{literal(label)}</th>'
        f'<td><i style="width:{share / full:.1%}"></i>{_marked("small", note)}</td>'
        f"<td>{percentage(share)}</td></tr>"
        for label, share, note in bars
    )
    return f'<table class="bars{" wide" * wide}"><caption>{literal(title)}</caption>{rows}</table>'
