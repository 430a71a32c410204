import csv
import io
import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from augment.data.options import ReadOptions
from augment.data.reading import read_dataset
from augment.data.table import ABSENT, Table
from augment.data.writing import Roles, encode, replacing, write_file
from augment.errors import AugmentError

FORMULAS = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "\t=1", " =1", "＝1+1", "'=already"]
HARMLESS = ["-1", "+0.5", "-1e-5", "a=b", "'tis", "01"]
PIECES = ['"', "'", ",", ";", "\t", "\n", "\r", "\r\n", " ", "=", "-", "a", "1", "あ", "😀", "\u2028", "\x00"]
cells = st.lists(st.sampled_from([*PIECES, "_x000D_", "\\", "#N/A"]), max_size=6).map("".join)


def one_column(texts):
    return Table(("text",), [(text,) for text in texts])


@pytest.mark.parametrize("format", ["csv", "tsv", "jsonl", "xlsx"])
@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=4))
@example([('"a"', "\r"), ("a\tb\nc", "")])
def test_what_is_written_reads_back_exactly(format, rows):
    table = Table(("text", "label", "source_row", "method"), [(*row, "1", "original") for row in rows])
    assert read_dataset(encode(table, format).data, f"out.{format}").table == table


def test_csv_neutralises_formulas_and_counts_them():
    encoded = encode(one_column(FORMULAS + HARMLESS), "csv")
    written = [row[0] for row in csv.reader(io.StringIO(encoded.data.decode("utf-8-sig")))]
    assert written == ["text", *("'" + text for text in FORMULAS), *HARMLESS]
    assert encoded.neutralised == len(FORMULAS)
    assert read_dataset(encoded.data, "out.csv").texts == FORMULAS + HARMLESS


def test_a_column_name_is_neutralised_too():
    encoded = encode(Table(("text", "=A1"), [("a", "b")]), "csv")
    assert (encoded.data.decode("utf-8-sig").splitlines()[0], encoded.neutralised) == ("text,'=A1", 1)
    assert read_dataset(encoded.data, "out.csv").table.columns == ("text", "=A1")


def test_excel_cells_are_text():
    texts = ["=1+1", "01", "#N/A", "2024-01-02"]
    sheet = load_workbook(io.BytesIO(encode(one_column(texts), "xlsx").data)).active
    assert [(cell.value, cell.data_type, cell.number_format) for cell in sheet["A"][1:]] == [
        (text, "s", "@") for text in texts
    ]


def test_excel_refuses_a_cell_that_it_would_cut():
    with pytest.raises(AugmentError, match="does not fit in Excel"):
        encode(one_column(["a" * 40_000]), "xlsx")


def test_json_lines_keep_types_nulls_missing_keys_and_half_emoji():
    objects = [{"text": "a\ud83d", "label": 1, "meta": {"x": [1.5, None]}}, {"text": "b", "label": None}]
    dataset = read_dataset("\n".join(map(json.dumps, objects)).encode(), "in.jsonl")
    assert dataset.table.rows[1][2] is ABSENT
    assert list(map(json.loads, encode(dataset.table, "jsonl").data.splitlines())) == objects


def test_lines_are_the_format_of_the_eda_tool():
    table = Table(("id", "text", "label"), [("7", "two\nlines", "1"), ("8", "one line", "0")])
    data = encode(table, "lines", Roles("text", "label")).data
    assert data == b"1\ttwo lines\n0\tone line\n"
    assert read_dataset(data, "out.txt", ReadOptions()).labels == ["1", "0"]


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    target = tmp_path / "out.csv"
    target.write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing(target) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("out.csv", b"old")]


def test_a_private_file_stays_private_when_replaced(tmp_path):
    target = tmp_path / "out.csv"
    target.touch(0o600)
    mode = target.stat().st_mode
    write_file(target, b"new")
    assert (target.read_bytes(), target.stat().st_mode) == (b"new", mode)
