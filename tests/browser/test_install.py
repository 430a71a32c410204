"""The wheel, built from this checkout and run from another folder. It borrows the installed dependencies."""

import ast
import os
import re
import subprocess
import sys
import sysconfig
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name

from benchmarks.live_app import serve

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def command(wheel, tmp_path_factory):
    """The `augment` of a new environment. A path file lends the libraries, but not the editable install."""
    folder = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    paths = sysconfig.get_paths("venv", {"base": str(folder), "platbase": str(folder)})
    python = Path(paths["scripts"], Path(sys.executable).name)
    install = ["install", "--no-deps", "--no-index", "--no-compile", "--disable-pip-version-check", wheel]
    subprocess.run([sys.executable, "-m", "pip", "--python", python, *install], check=True)
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    found = subprocess.check_output(
        [python, "-c", "import augment; print(augment.__file__)"], cwd=folder, text=True
    )
    assert Path(found.strip()).is_relative_to(folder)
    return os.fspath(Path(paths["scripts"], "augment"))


def test_the_wheel_holds_every_file_of_the_package_and_the_app(wheel):
    names = set(zipfile.ZipFile(wheel).namelist())
    data = [path for path in (ROOT / "augment").rglob("*.*") if path.is_file() and path.suffix != ".pyc"]
    pages = [ROOT / "app.py", ROOT / ".streamlit/config.toml", *(ROOT / "pages").glob("*.py")]
    assert {path.relative_to(ROOT).as_posix() for path in data} <= names
    assert {f"augment/_app/{path.relative_to(ROOT).as_posix()}" for path in pages} <= names
    assert all(name.startswith(("augment/", "mizumashi-")) for name in names)


def test_the_wheel_requires_every_library_that_it_imports(wheel):
    """The borrowed libraries would hide one that is missing from the requirements."""
    archive = zipfile.ZipFile(wheel)
    [metadata] = [archive.read(name).decode() for name in archive.namelist() if name.endswith("/METADATA")]
    required = set(map(canonicalize_name, re.findall(r"^Requires-Dist: ([\w.-]+)", metadata, re.MULTILINE)))
    imported = set()
    # The lexicon's builder is for developers, who have its libraries.
    for name in archive.namelist():
        if name.endswith(".py") and not name.startswith("augment/builder/"):
            for node in ast.walk(ast.parse(archive.read(name))):
                if isinstance(node, ast.Import):
                    imported |= {alias.name.split(".")[0] for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    imported.add(node.module.split(".")[0])
    providers = packages_distributions()
    libraries = imported - sys.stdlib_module_names - {"augment"}
    missing = {
        name for name in libraries if required.isdisjoint(map(canonicalize_name, providers.get(name, [name])))
    }
    assert missing == set()


def test_the_installed_command_augments_a_file(command, tmp_path):
    (tmp_path / "in.txt").write_text("1\tThe film was very good.\n0\t友達と映画を見た。\n", encoding="utf-8")
    subprocess.run(
        [command, "file", "in.txt", "-o", "out.tsv", "--method", "synonym", "-n", "1"],
        cwd=tmp_path,
        check=True,
    )
    lines = (tmp_path / "out.tsv").read_text(encoding="utf-8").splitlines()
    assert [line.split("\t")[3] for line in lines[1:]] == ["original", "synonym"] * 2


def test_the_installed_app_has_its_pages_theme_and_starter_sets(command, visit):
    with serve(command=(command, "app", "--no-browser", "--port")) as server:
        page = visit("/dataset", at=server)
        button = page.get_by_role("button", name="Augment all 60 rows")
        assert button.evaluate("button => getComputedStyle(button).backgroundColor") == "rgb(11, 110, 153)"
        assert page.locator(".sentence").count() > 0
        assert "Traceback" not in server.log.read_text(encoding="utf-8")
