"""`augment file --method eda` on 10,000 and 100,000 rows, and how soon it refuses what is past its limits."""

import csv
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from augment.data.catalogue import is_available, load_labelled
from augment.data.limits import MAX_CELL_LENGTH, MAX_FILE_MEGABYTES, MAX_ROWS, MEGABYTE
from augment.data.table import Table
from augment.data.writing import encode
from benchmarks.samples import print_table

SIZES = (10_000, 100_000)
SETS = {"en": ("sst2", "cr", "subj"), "ja": ("wrime_sample",)}


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    said: str


def measure(source: Path, status: int) -> Measured:
    """The whole process. Memory is the peak of it and its workers together."""
    command = [sys.executable, "-m", "augment", "file", str(source), "-o", str(source.with_name("out.csv"))]
    started = time.perf_counter()
    process = psutil.Popen([*command, "--method", "eda"], stderr=subprocess.PIPE, text=True)
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(True)]))
        time.sleep(0.05)
    measured = Measured(time.perf_counter() - started, peak / MEGABYTE, process.stderr.read())
    if process.returncode != status:
        raise RuntimeError(measured.said)
    return measured


def write_rows(path: Path, names: list[str], count: int) -> None:
    """The sets' rows over and over. A number in front makes each text new, so that no cache can help."""
    rows = [row for data in map(load_labelled, names) for row in zip(data.texts, data.labels, strict=True)]
    # A stride keeps both sizes to the same mix of sets.
    rows = [row for start in range(10) for row in rows[start::10]]
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["id", "text", "label"])
        for number, (text, label) in enumerate(islice(cycle(rows), count)):
            writer.writerow([number, f"{number} {text}", label])


def past_the_limits(folder: Path) -> Iterator[tuple[str, Path]]:
    text, book = folder / "in.csv", folder / "in.xlsx"
    text.write_bytes(b"a" * (MAX_FILE_MEGABYTES + 1) * MEGABYTE)
    yield f"a file of {MAX_FILE_MEGABYTES + 1} MB", text
    text.write_bytes(b"text,label\n" + b"a good film,1\n" * (MAX_ROWS + 1))
    yield f"{MAX_ROWS + 1:,} rows", text
    text.write_bytes(b"text,label\n" + b"a" * (MAX_CELL_LENGTH + 1) + b",1\n")
    yield f"a cell of {MAX_CELL_LENGTH + 1:,} characters", text
    book.write_bytes(encode(Table(("text",), [("a",)]), "xlsx").data)
    with zipfile.ZipFile(book, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings1.xml", bytes(500 * MEGABYTE))
    yield "an Excel file that unpacks to 500 MB", book


def timed_runs(source: Path, language: str) -> Iterator[list[str]]:
    names = list(filter(is_available, SETS[language])) or [f"starter_{language}"]
    times = []
    for size in SIZES:
        write_rows(source, names, size)
        seconds, megabytes, _ = measure(source, status=0)
        times.append(seconds)
        with source.with_name("out.csv").open(encoding="utf-8", newline="") as stream:
            new = sum(1 for _ in csv.reader(stream)) - 1 - size
        yield [
            ", ".join(names),
            f"{size:,}",
            f"{new:,}",
            f"{seconds:.1f}",
            f"{seconds / times[0]:.1f}",
            f"{megabytes:.0f}",
        ]


def refusals(folder: Path) -> Iterator[list[str]]:
    for what, path in past_the_limits(folder):
        seconds, _, said = measure(path, status=1)
        yield [what, f"{seconds:.1f}", said.strip().removeprefix("augment: ")]


def main() -> None:
    with TemporaryDirectory() as name:
        runs = [
            row for language in sys.argv[1:] or SETS for row in timed_runs(Path(name, "in.csv"), language)
        ]
        print_table(["Texts", "Rows", "New rows", "Seconds", "Against 10,000", "Peak MB"], runs)
        print()
        print_table(["Past a limit", "Seconds", "Message"], refusals(Path(name)))


if __name__ == "__main__":
    main()
