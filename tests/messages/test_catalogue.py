import ast
import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

from augment.messages import CATALOGUE

ROOT = Path(__file__).parents[2]
AREAS = {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in CATALOGUE.glob("*.toml")}
ENTRIES = {f"{area}.{name}": entry for area, entries in AREAS.items() for name, entry in entries.items()}
KEY = re.compile(rf"({'|'.join(AREAS)})\.[\w*]+")
FILE_NAME = re.compile(r".*\.(py|js|css|csv|tsv|txt|json|jsonl|toml|xlsx|png|svg|gz|bio|conll)")
NODES = [
    (path, node)
    for path in [ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("augment/**/*.py")]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
]
STRINGS = {node.value for _, node in NODES if isinstance(node, ast.Constant)}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def written_key(node):
    """The key that a string spells, with * for each part that an f-string fills in."""
    if isinstance(node, ast.JoinedStr):
        text = "".join(part.value if isinstance(part, ast.Constant) else "*" for part in node.values)
    else:
        text = node.value if isinstance(node, ast.Constant) else None
    return text if isinstance(text, str) and KEY.fullmatch(text) and not FILE_NAME.fullmatch(text) else None


def keys_in_code():
    pieces = {id(part) for _, node in NODES if isinstance(node, ast.JoinedStr) for part in node.values}
    return {key for _, node in NODES if id(node) not in pieces and (key := written_key(node))}


def matching(key):
    if key.endswith(".*"):
        # That would match a whole area, so the name itself has to be spelled out somewhere.
        return {name for name in ENTRIES if name.startswith(key[:-1]) and name.partition(".")[2] in STRINGS}
    return {name for name in ENTRIES if re.fullmatch(re.escape(key).replace(r"\*", ".+"), name)}


@pytest.mark.parametrize("area", AREAS)
def test_every_entry_says_something_in_both_languages(area):
    for name, entry in AREAS[area].items():
        assert set(entry) == {"en", "ja"}, name
        assert entry["en"].strip() and entry["ja"].strip(), name


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_placeholders(area):
    for name, entry in AREAS[area].items():
        assert placeholders(entry["en"]) == placeholders(entry["ja"]), name


@pytest.mark.parametrize("area", AREAS)
def test_japanese_sentences_are_not_left_in_english(area):
    for name, entry in AREAS[area].items():
        if re.search(r"( [a-z]+){3}", entry["en"]):
            assert re.search("[ぁ-ヿ一-龥]", entry["ja"]), name


def test_every_key_in_the_code_is_in_the_catalogue():
    assert sorted(key for key in keys_in_code() if not matching(key)) == []


def test_every_entry_is_used():
    assert sorted(set(ENTRIES).difference(*map(matching, keys_in_code()))) == []


def test_every_call_supplies_its_placeholders():
    calls = [
        (path, node)
        for path, node in NODES
        if isinstance(node, ast.Call)
        and node.args
        and getattr(node.func, "id", "").endswith(("Error", "message"))
        | (getattr(node.func, "id", "") == "t")
        and written_key(node.args[0]) in ENTRIES
    ]
    assert calls
    for path, call in calls:
        given = {keyword.arg for keyword in call.keywords}
        needed = placeholders(ENTRIES[written_key(call.args[0])]["en"])
        assert None in given or needed <= given, f"{path.name}:{call.lineno}"
