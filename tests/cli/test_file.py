import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from augment.cli import main
from augment.data.reading import read_file

CSV = (
    "id,text,label\n7,The film was good and the music was lovely.,01\n"
    "8,,1\n9,=1+1,1\n10,この映画はとても面白かった。,1"
)
COMMAND = [sys.executable, "-m", "augment", "file"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="signals and links")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(CSV, encoding="utf-8")
    return tmp_path


def test_a_file_comes_back_with_new_rows_and_a_summary(capsys):
    assert main(["file", "in.csv", "-o", "out.csv", "--method", "eda", "-n", "2", "--seed", "1"]) == 0
    table = read_file("out.csv").table
    assert table.columns == ("id", "text", "label", "source_row", "method", "score_changed")
    assert [row[:3] for row in table.rows if row[4] == "original"] == read_file("in.csv").table.rows
    assert table.column("id") == ["7", "7", "7", "8", "9", "10", "10", "10"]
    printed = capsys.readouterr()
    assert printed.out == ""
    for words in ("4 originals and 4 new rows", "no new row: 2", "as a formula: 1"):
        assert words in printed.err


def test_a_saved_recipe_repeats_the_run_and_options_override_it():
    options = [
        "--method",
        "swap,synonym",
        "-n",
        "3",
        "--seed",
        "5",
        "--protect",
        "music",
        "--min",
        "changed=0.05",
    ]
    main(["file", "in.csv", "-o", "first.tsv", "--save-recipe", "recipe.json", *options])
    main(["file", "in.csv", "-o", "second.tsv", "--recipe", "recipe.json"])
    main(["file", "in.csv", "-o", "third.tsv", "--recipe", "recipe.json", "--method", "punctuation"])
    assert Path("first.tsv").read_bytes() == Path("second.tsv").read_bytes()
    assert set(read_file("third.tsv").table.column("method")) == {"original", "punctuation"}


def test_a_pipe_gives_what_a_file_gives_whatever_the_hash_seed_and_loads_no_heavy_library():
    main(["file", "in.csv", "-o", "out.jsonl"])
    result = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "-", "--format", "jsonl"],
        input=CSV.encode("cp932"),
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": "123"},
        check=True,
    )
    assert result.stdout == Path("out.jsonl").read_bytes()
    assert json.loads(result.stdout.splitlines()[0])["label"] == "01"
    imported = {line.split("|")[-1].strip() for line in result.stderr.decode().splitlines()}
    assert "augment.data.reading" in imported
    assert imported.isdisjoint({"torch", "pandas", "sklearn", "streamlit"})


@posix_only
@pytest.mark.parametrize(
    "options", [["-o", "in.csv"], ["-o", "./link.csv"], ["-o", "out.csv", "--save-recipe", "in.csv"]]
)
def test_the_input_is_never_overwritten(options, capsys):
    Path("link.csv").symlink_to("in.csv")
    assert main(["file", "in.csv", *options]) == 1
    assert "would overwrite" in capsys.readouterr().err
    assert Path("in.csv").read_text(encoding="utf-8") == CSV


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["missing.csv", "-o", "out.csv"], "missing.csv"),
        (["in.csv", "-o", "nowhere/out.csv"], "nowhere/out.csv"),
        (["in.csv", "-o", "out.doc"], "--format"),
        (["in.csv", "-o", "out.conll"], "entity tags"),
        (["in.csv", "-o", "out.csv", "-n", "0"], "1–64"),
        (["in.csv", "-o", "out.csv", "--recipe", "in.csv"], "not valid JSON"),
        (
            ["in.csv", "-o", "out.csv", "--unlabelled", "in.csv", "--unlabelled-column", "x"],
            "unlabelled file",
        ),
    ],
)
def test_a_problem_gives_status_1_a_message_and_no_file(options, words, capsys, folder):
    assert main(["file", *options]) == 1
    assert words in capsys.readouterr().err
    assert [path.name for path in folder.iterdir()] == ["in.csv"]


@pytest.mark.parametrize("options", [["--method", "edda"], ["--min", "similarity"], ["-n", "many"]])
def test_a_usage_error_gives_status_2(options):
    with pytest.raises(SystemExit) as caught:
        main(["file", "in.csv", *options])
    assert caught.value.code == 2


def start_long_run(*options, **popen):
    Path("in.csv").write_text("text,label\n" + "The film was good and the music was lovely.,1\n" * 50_000)
    return subprocess.Popen([*COMMAND, "in.csv", "-q", *options], stderr=subprocess.PIPE, **popen)


@posix_only
@pytest.mark.parametrize(("number", "jobs"), [(signal.SIGINT, "2"), (signal.SIGTERM, "1")])
def test_an_interrupted_run_leaves_nothing_behind(number, jobs, folder):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    process = start_long_run(
        "-o", "out.csv", "--jobs", jobs, start_new_session=True, preexec_fn=as_in_a_terminal
    )
    while process.poll() is None and not any(path.stat().st_size for path in folder.glob(".*.part")):
        time.sleep(0.02)
    os.killpg(process.pid, number)
    assert process.communicate()[1] == b""
    assert process.returncode == 130
    assert [path.name for path in folder.iterdir()] == ["in.csv"]


@posix_only
def test_a_closed_pipe_ends_the_run_quietly():
    with start_long_run("--jobs", "1", stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"text,label,source_row")
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141
