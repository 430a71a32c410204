"""Damaged input gives a table that can be written again, or a message. AUGMENT_FUZZ_ROUNDS digs deeper."""

import io
import json
import os
import random
import zipfile
from contextlib import suppress
from dataclasses import asdict

import pytest

from augment import AugmentError
from augment.data.options import INPUT_FORMATS, ReadOptions
from augment.data.output import Output
from augment.data.reading import read_dataset
from augment.data.recipe import Recipe
from augment.data.run import Run
from augment.data.table import Table
from augment.data.writing import OUTPUT_FORMATS, encode
from augment.messages import message

ROUNDS = int(os.environ.get("AUGMENT_FUZZ_ROUNDS", 200))
SAMPLES = {
    "a.csv": 'Title\n\nid,text,label\n1,"Good, ""fine"" food",a\n2,悪い店だ,b\n3,=1+1,a\n',
    "a.tsv": 'text\tlabel\tsource_row\tmethod\n"two\nlines"\ta\t1\toriginal\nbad food\ta\t1\teda\n',
    "a.txt": "1\tgood food\n0\tbad food\n1\tfine wine\n",
    "a.jsonl": '{"text": "I like Kyoto", "entities": [[7, 12, "L"]], "tokens": ["I", "like", "Kyoto"]}\n'
    '{"text": "Oslo is cold", "entities": [{"start": 0, "end": 4, "label": "L"}], "label": 1}\n',
    "a.conll": "# id = 1\nI X O\nlike X O\nNew X B-L\nYork X I-L\n\n東京\tB-L\nへ\tO\n",
}
PIECES = [
    *"\"',;|\t\n\r \0#=-[]{}:\\01OBあ　\ufeff\u2028😀",
    "\n\n",
    "text",
    "label",
    "null",
    "B-",
    "\\ud83d",
    "1e999",
]
VALUES = [None, True, 0, -1, 1.5, 10**30, float("inf"), "", "eda", "\ud83d", [], [[]], ["eda"], {}, {"a": {}}]


def damaged(text, rng):
    for _ in range(rng.randint(1, 5)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 1, 5, 40])
        text = text[:start] + rng.choice([*PIECES, *[""] * 10, text[start:end] * 2]) + text[end:]
    return text


def some_options(rng):
    choices = {
        "text_column": ["1", "2", "label", "x"],
        "label_column": ["", "1", "text"],
        "entity_column": ["", "label", "tokens"],
        "format": INPUT_FORMATS,
        "encoding": ["utf_16", "cp932", "utf-7", "idna", "\0"],
        "header": [True, False],
        "quotes": [True, False],
    }
    return ReadOptions(
        **{name: rng.choice(values) for name, values in choices.items() if rng.random() < 0.08}
    )


def survives(data, name, options, rng):
    """Whether the data was read. Anything but an AugmentError escapes and fails the test."""
    try:
        dataset = read_dataset(data, name, options)
    except AugmentError as error:
        assert message(error.key, "ja", **error.values)
        return False
    assert {len(row) for row in dataset.table.rows} == {len(set(dataset.table.columns))}
    assert all(map(str, [*dataset.description, *dataset.notes]))
    with suppress(AugmentError):
        dataset.labelled()
    with suppress(AugmentError):
        run = Run(dataset, Recipe(("punctuation",), n=1))
        summary = Output(run).write(io.BytesIO(), run.new_rows(), rng.choice(OUTPUT_FORMATS))
        assert summary.originals == len(dataset.texts)
    return True


@pytest.mark.parametrize("name", SAMPLES)
def test_text_formats(name):
    read = 0
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        data = damaged(SAMPLES[name], rng).encode(rng.choice(["utf-8"] * 8 + ["utf-16", "cp932"]), "replace")
        read += survives(data, rng.choice([name, name, "", *SAMPLES]), some_options(rng), rng)
    assert 0 < read < ROUNDS


def test_json_values_of_every_type():
    read = 0
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        rows = [json.loads(line) for line in SAMPLES["a.jsonl"].splitlines()]
        keys = ["text", "label", "entities", "tokens", "features", "source_row", "method", ""]
        for _ in range(rng.randint(1, 4)):
            rng.choice(rows)[rng.choice(keys)] = rng.choice(
                [*VALUES, [rng.choices(VALUES, k=3)], [[1], [], {}]]
            )
        read += survives("\n".join(map(json.dumps, rows)).encode(), "a.jsonl", ReadOptions(), rng)
    assert 0 < read < ROUNDS


def test_workbooks():
    book = zipfile.ZipFile(
        io.BytesIO(encode(Table(("text", "label"), [("good food", "1")] * 2), "xlsx").data)
    )
    read = 0
    for seed in range(ROUNDS // 4):
        rng = random.Random(seed)
        victim = rng.choice([*book.namelist(), *["xl/worksheets/sheet1.xml"] * 5])
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as copy:
            for name in book.namelist():
                content = book.read(name).decode()
                copy.writestr(name, damaged(content, rng) if name == victim else content)
        read += survives(stream.getvalue(), "a.xlsx", ReadOptions(), rng)
    assert 0 < read < ROUNDS // 4


def test_recipes():
    dataset = read_dataset(SAMPLES["a.txt"].encode())
    accepted = 0
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        settings = {"version": 1, **asdict(Recipe())}
        for part in rng.choices([settings, settings, settings["reading"]], k=rng.randint(1, 2)):
            part[rng.choice(list(part))] = rng.choice(VALUES)
        for source in (json.dumps(settings), damaged(Recipe().to_json(), rng)):
            with suppress(AugmentError):
                recipe = Recipe.from_json(source)
                assert Recipe.from_json(recipe.to_json()) == recipe
                read_dataset(SAMPLES["a.csv"].encode(), "a.csv", recipe.reading)
                Run(dataset, recipe)
                accepted += 1
    assert 0 < accepted < ROUNDS
