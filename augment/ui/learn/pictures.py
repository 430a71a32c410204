"""Why text is harder than pictures: the same three operations on both."""

import base64
import random

import regex
import streamlit as st

from augment.ui.answers import Request
from augment.ui.language import t
from augment.ui.links import between, linked
from augment.ui.proofread import literal, sentence
from augment.ui.theme import asset

_CAT = "data:image/svg+xml;base64," + base64.b64encode(asset("cat.svg").encode()).decode()
_NOISE = {"en": "abcdefghijklmnopqrstuvwxyz", "ja": "あいうえおかきくけこさしすせそたちつてと"}


def distort(text: str, language: str, amount: float) -> dict[str, str]:
    letters = regex.findall(r"\X", text)
    cut = round(len(letters) * amount / 2)
    chance = random.Random(text)
    # Drawn for every letter, so that more noise keeps the faults of less.
    draws = [(chance.random(), chance.choice(_NOISE[language])) for _ in letters]
    noisy = [other if draw < amount else letter for letter, (draw, other) in zip(letters, draws, strict=True)]
    return {
        "original": text,
        "mirror": "".join(reversed(letters)),
        "crop": "".join(letters[cut : len(letters) - cut]),
        "noise": "".join(noisy),
    }


def show(base: Request) -> None:
    percent = st.slider(
        t("learn.amount"), 0, 60, step=5, format="%d%%", **linked("learn/amount", 30, between(0, 60))
    )
    amount = percent / 100
    styles = {
        "mirror": "scale:-1 1",
        "crop": f"scale:{1 / (1 - amount):.2f}",
        "noise": f"filter:blur({amount * 4:.1f}px) hue-rotate({amount * 90:.0f}deg)",
    }
    figures = "".join(
        f'<figure><div><img src="{_CAT}" alt="{t("learn.cat")}" style="{styles.get(name, "")}"></div>'
        f"<figcaption><b>{t(f'learn.distort_{name}')}</b>"
        f"{sentence(literal(text), base.language)}</figcaption></figure>"
        for name, text in distort(base.line.text, base.language, amount).items()
    )
    st.html(f'<div class="pictures">{figures}</div>')
