"""The look that every page shares. Colours have enough contrast on both the light and the dark theme."""

from pathlib import Path

ASSETS = Path(__file__).with_name("assets")

BLUE = "#2b8cbe"
ORANGE = "#e08214"
GREEN = "#1b9e77"
PINK = "#c2549d"
VIOLET = "#8c6bd6"
RED = "#d6604d"
OLIVE = "#8a9a1f"
BROWN = "#a9763e"
GREY = "#8a8f98"

_COLOURS = {
    "none": GREY,
    "copies": BROWN,
    "eda": ORANGE,
    "mlm": BLUE,
    "guided": GREEN,
    "finetuned": VIOLET,
    "punctuation": OLIVE,
    "synonym": BLUE,
    "insert": GREEN,
    "swap": VIOLET,
    "delete": RED,
}


def method_colour(name: str) -> str:
    """The colour of a method or a control in every chart. Pair it with a shape, a dash or a label."""
    return _COLOURS.get(name, PINK)


def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
