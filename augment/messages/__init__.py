"""The one catalogue of everything the product says, in English and Japanese.

The key `area.name` is the table `[name]` of `area.toml` in this folder.
"""

import tomllib
from functools import cache
from pathlib import Path

CATALOGUE = Path(__file__).parent


@cache
def _area(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((CATALOGUE / f"{name}.toml").read_text(encoding="utf-8"))


def message(key: str, language: str = "en", /, **values: object) -> str:
    area, name = key.split(".", 1)
    return _area(area)[name][language].format(**values)
