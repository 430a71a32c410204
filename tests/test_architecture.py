import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "augment"
# A layer imports only those before it.
LAYERS = (
    "messages errors progress text lexicon models methods scoring arguments augmenter data lab ui cli builder"
)
ONLY_IMPORTER = {"transformers": "models", "streamlit": "ui"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS.split())
def test_imports_point_one_way(layer):
    order = LAYERS.split()
    paths = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]
    assert paths
    for path in paths:
        for top, *rest in imports(path):
            assert ONLY_IMPORTER.get(top, layer) == layer, path
            if top == "augment" and rest:
                assert rest[0] in order[: order.index(layer) + 1], (path, rest)


def test_every_part_of_the_package_has_a_layer():
    parts = {path.stem for path in PACKAGE.iterdir() if not path.name.startswith(("_", ".", "py."))}
    assert parts == set(LAYERS.split())
