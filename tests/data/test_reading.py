import csv
import io
import json
import re
import zipfile
from datetime import datetime

import pytest
from openpyxl import Workbook

from augment.data import reading, table
from augment.data.options import ReadOptions
from augment.data.reading import read_dataset
from augment.errors import AugmentError

ROWS = [
    ("The film was good, and I liked it.", "positive"),
    ('She said "never again"; we left.', "negative"),
    ("①髙橋さんのｶﾚｰは最高～", "positive"),
    ("店員の態度が悪かった。", "negative"),
]
AWKWARD = [("NA", "01"), ("null", "1"), ('"unclosed', "01"), ("", "1"), ("=1+1", "01"), ("last", "1")]


def delimited(rows, header=("text", "label"), **dialect):
    stream = io.StringIO()
    csv.writer(stream, **{"lineterminator": "\n"} | dialect).writerows([*([header] if header else []), *rows])
    return stream.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def read(content, name="data.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    return read_dataset(data, name, ReadOptions(**options))


def pairs(dataset):
    return list(zip(dataset.texts, dataset.labels, strict=True))


def refusal(content, name="data.csv", **options):
    with pytest.raises(AugmentError) as caught:
        read(content, name, **options)
    return caught.value.key, caught.value.values.get("line")


CLEAN = delimited(ROWS)
OBJECTS = [{"text": text, "label": label} for text, label in ROWS]
SAVED_AS = {
    "clean.csv": CLEAN,
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "cp932.csv": CLEAN.encode("cp932"),
    "unicode-text.txt": delimited(ROWS, delimiter="\t", lineterminator="\r\n").encode("utf-16"),
    "crlf.csv": delimited(ROWS, lineterminator="\r\n"),
    "cr.csv": delimited(ROWS, lineterminator="\r"),
    "no-final-newline.csv": CLEAN.rstrip("\n"),
    "semicolons.csv": delimited(ROWS, delimiter=";"),
    "sep-line.csv": "sep=;\n" + delimited(ROWS, delimiter=";"),
    "tabs.csv": delimited(ROWS, delimiter="\t"),
    "commas.tsv": CLEAN,
    "commas.txt": CLEAN,
    "": CLEAN,
    "CAPITALS.CSV": CLEAN,
    "quote-all.csv": delimited(ROWS, quoting=csv.QUOTE_ALL),
    "quote-all.tsv": delimited(ROWS, delimiter="\t", quoting=csv.QUOTE_ALL),
    "unquoted.tsv": "text\tlabel\n" + "".join(f"{text}\t{label}\n" for text, label in ROWS),
    "blank-rows.csv": "\n" + delimited([ROWS[0], (), ("", ""), (" ",), *ROWS[1:], ("", "")]) + "\n\n",
    "title.csv": "Reviews\n\n" + CLEAN,
    "padded-title.csv": "Review,\n,\n" + CLEAN,
    "export-details.csv": "Exported,2024-01-02\nComment,for the meeting\n" + CLEAN,
    "header-case.csv": delimited(ROWS, (" TEXT ", "Label")),
    "japanese-header.csv": delimited(ROWS, ("本文", "ラベル")),
    "full-width-header.csv": delimited(ROWS, ("ｔｅｘｔ", "ﾗﾍﾞﾙ")),
    "own-header.csv": delimited(ROWS, ("answer", "verdict")),
    "form-header.csv": delimited(ROWS, ("ご感想をお聞かせください。", "総合的な印象")),
    "reversed.csv": delimited([row[::-1] for row in ROWS], ("label", "text")),
    "trailing-separator.csv": CLEAN.replace("\n", ",\n"),
    "pandas-index.csv": delimited([(index, *row) for index, row in enumerate(ROWS)], ("", "text", "label")),
    "typed.csv": "label, text\n" + "".join(f"{label}, {delimited([[text]], None)}" for text, label in ROWS),
    "padded-labels.csv": delimited([(text, f" {label} ") for text, label in ROWS]),
    "two-files-joined.csv": delimited(ROWS[:2]) + delimited(ROWS[2:]),
    "no-header.csv": delimited(ROWS, None),
    "eda.txt": "".join(f"{label}\t{text}\n" for text, label in ROWS),
    "eda-with-commas.txt": delimited([row[::-1] for row in ROWS], None),
    "text-first.tsv": "".join(f"{text}\t{label}\n" for text, label in ROWS),
    "lines.jsonl": "\n".join(map(json.dumps, OBJECTS)),
    "lines.txt": "\r\n\r\n".join(map(json.dumps, OBJECTS)),
    "array.json": json.dumps(OBJECTS, indent=2),
    "book.xlsx": workbook(data=[("text", "label"), *ROWS]),
    "book-renamed.csv": workbook(data=[("text", "label"), *ROWS]),
    "offset.xlsx": workbook(
        cover=[["Survey"]], data=[[None, "2024"], [], *([None, *row] for row in [("本文", "ラベル"), *ROWS])]
    ),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_every_way_of_saving_a_table_reads_the_same(name):
    assert pairs(read(SAVED_AS[name], name)) == ROWS


@pytest.mark.parametrize(
    "content",
    [
        delimited(AWKWARD),
        delimited(AWKWARD, delimiter="\t"),
        "text\tlabel\n" + "\n".join(map("\t".join, AWKWARD)),
        "text,label\n" + "\n".join(map(",".join, AWKWARD)),
        "\n".join(f"{label}\t{text}" for text, label in AWKWARD),
    ],
)
def test_texts_that_look_like_something_else_stay_text(content):
    assert pairs(read(content)) == AWKWARD


@pytest.mark.parametrize(
    ("last", "encoding"),
    [
        ("とても良い", "cp932"),
        ("最高", "cp932"),
        ("とても良い", "euc_jp"),
        ("It’s déjà vu in these cafés", "cp1252"),
        ("Leë Lîgâ-Seçmüné", "utf_8"),
        ("ヾ(ﾟдﾟ)ﾉ ಠ_ಠ \x1b[0m", "utf_8"),
    ],
)
@pytest.mark.parametrize("english_rows", [1, 300])
def test_one_row_decides_the_encoding_of_an_english_file(last, encoding, english_rows):
    dataset = read(delimited([*ROWS[:1] * english_rows, (last, "positive")]).encode(encoding))
    assert (dataset.texts[-1], dataset.origin.encoding) == (last, encoding)


def test_plain_text_is_never_split():
    lines = [
        "Well, it works.",
        "Sadly, it broke.",
        '"Fine," she said.',
        "Well, one\u2028more.",
        "  Yes, indented ",
    ]
    dataset = read("\r\n".join(lines), "notes.txt")
    assert (dataset.texts, dataset.label_column) == (lines, None)


def test_a_single_column_keeps_its_commas():
    assert read('text\nGood, really\n"Bad, sadly"\n').texts == ["Good, really", "Bad, sadly"]


def test_a_label_that_is_also_a_column_name_makes_no_header():
    content = "question\tWho wrote it?\nstatement\tShe wrote it.\nquestion\tWhy then?\n"
    assert read(content, "train.txt").labels == ["question", "statement", "question"]


def test_a_tab_inside_a_text_of_the_eda_format_stays_in_the_text():
    assert read("1\tgood\tfood here\n0\tbad service\n1\tfine wine\n", "a.txt").texts[0] == "good\tfood here"


def test_quotes_in_a_tsv_are_text_unless_the_writer_needed_them():
    assert read('text\tlabel\n"Great"\t1\nfine\t0\n', "a.tsv").texts == ['"Great"', "fine"]
    assert read('text\tlabel\n"two\nlines"\t1\nfine\t0\n', "a.tsv").texts == ["two\nlines", "fine"]


def test_a_quote_that_may_swallow_rows_is_asked_about():
    content = 'text\tlabel\nfine\t1\n"unclosed\t0\nfive inches"\t1\n'
    assert refusal(content, "a.tsv") == ("file.ambiguous_quote", 3)
    assert read(content, "a.tsv", quotes=False).texts == ["fine", '"unclosed', 'five inches"']
    assert read(content, "a.tsv", quotes=True).texts == ["fine", "unclosed\t0\nfive inches"]


def test_an_apostrophe_in_a_file_from_elsewhere_stays():
    assert read("text,label\n'-' is a dash,1\n").texts == ["'-' is a dash"]


def test_columns_can_be_chosen_by_name_or_position():
    content = (
        "Title,Long answer,Stars,Kind\nGood,It was very good indeed,5,a\nBad,It was very bad indeed,1,b\n"
    )
    assert read(content).text_column == "Long answer"
    assert pairs(read(content, text_column="title", label_column="3")) == [("Good", "5"), ("Bad", "1")]
    assert read(CLEAN, label_column="").label_column is None


def test_repeated_and_missing_column_names_lose_no_column():
    assert read("text,note,note,\nfine,a,b,c\n").table.columns == ("text", "note", "note_3", "column_4")


def test_excel_values_read_as_they_are_shown():
    book = Workbook()
    book.active.append(["id", "text", "label", "day", "seen"])
    book.active.append([7, "one_x000D_\ntwo", 1.0, datetime(2024, 1, 2), True])
    book.active["A2"].number_format = "000"
    book.save(stream := io.BytesIO())
    assert read(stream.getvalue()).table.rows == [("007", "one\r\ntwo", "1", "2024-01-02", "TRUE")]


def test_a_formula_reads_as_its_result_or_else_as_itself():
    rows = [("text", "label"), ("=1+1", "a"), ("=B3", "b"), ("=C4", "c"), ("=D5", None)]
    source = zipfile.ZipFile(io.BytesIO(workbook(data=rows)))
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as copy:
        for name in source.namelist():
            content = source.read(name)
            for formula, result in [(b"B3", b"worked out"), (b"C4", b"")]:
                saved = b' t="str"><f>%s</f><v>%s</v>' % (formula, result)
                content = re.sub(b"><f>%s</f><v ?(/>|></v>)" % formula, saved, content)
            copy.writestr(name, content)
    assert read(stream.getvalue()).texts == ["=1+1", "worked out", "", "=D5"]


def test_a_sheet_can_be_chosen():
    data = workbook(short=[("text", "label"), ROWS[0]], long=[("text", "label"), *ROWS])
    assert [note.key for note in read(data).notes] == ["file.sheet_chosen"]
    assert pairs(read(data, sheet="short")) == ROWS[:1]


def test_doubtful_labels_are_pointed_out_and_left_alone():
    dataset = read("text,label\na,Good\nb,good\nc,good\nd,\n")
    assert dataset.labels == ["Good", "good", "good", ""]
    assert [(note.key, note.values["line"]) for note in dataset.notes] == [
        ("file.empty_labels", 5),
        ("file.labels_alike", 2),
    ]


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("", {}, ("file.no_rows", None)),
        ("text,label\n", {}, ("file.no_rows", None)),
        ("text,label\nfine,1\ngood, really,1\n", {}, ("file.too_many_fields", 3)),
        ("text,label\nfine,1\nbroken\nline,1\n", {}, ("file.too_few_fields", 3)),
        ('text,label\n"a, b",1\n"unclosed,1\n"c",0\n', {}, ("file.unclosed_quote", 3)),
        ("id,label\n1,a\n2,b\n", {}, ("file.no_text_column", None)),
        ('{"text": "a"}\n{"text": "b",}\n', {}, ("file.bad_json", 2)),
        ('{"text": "a"}\n["b"]\n', {}, ("file.not_an_object", 2)),
        pytest.param('{"text": ' + "[" * 100_000, {}, ("file.bad_json", 1), id="deep"),
        (CLEAN, {"text_column": "body"}, ("file.no_such_column", None)),
        (CLEAN, {"text_column": "text", "label_column": "text"}, ("file.same_column", None)),
        (CLEAN.encode("cp932"), {"encoding": "utf-8"}, ("file.wrong_encoding", 4)),
        (CLEAN, {"encoding": "hex"}, ("file.no_such_encoding", None)),
        (CLEAN.encode("utf-16-le"), {}, ("file.unknown_encoding", None)),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", {}, ("file.old_excel", None)),
        (b"%PDF-1.7", {}, ("file.not_text", None)),
        pytest.param(SAVED_AS["book.xlsx"][:2000], {}, ("file.bad_workbook", None), id="cut workbook"),
        pytest.param(SAVED_AS["book.xlsx"], {"sheet": "x"}, ("file.no_such_sheet", None), id="sheet"),
        pytest.param("text,label\na,1\n" + "a" * 140_000 + ",1", {}, ("file.cell_too_long", 3), id="long"),
        pytest.param("text\n" + "a\n" * 1_000_001, {}, ("file.too_many_lines", None), id="tall"),
        pytest.param("text" + ",x" * 2000 + "\na", {}, ("file.too_many_columns", None), id="wide"),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(content, options, expected):
    assert refusal(content, **options) == expected


def test_files_and_rows_past_the_limits_are_refused(monkeypatch):
    monkeypatch.setattr(table, "MAX_ROWS", len(ROWS))
    assert pairs(read(CLEAN)) == ROWS
    assert refusal(CLEAN + "more,positive\n")[0] == "file.too_many_rows"
    monkeypatch.setattr(reading, "MAX_FILE_MEGABYTES", 1)
    assert refusal(b"a" * (2**20 + 1))[0] == "file.too_large"


def test_a_workbook_that_unpacks_to_something_huge_is_not_opened():
    stream = io.BytesIO(SAVED_AS["book.xlsx"])
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings2.xml", bytes(201 * 2**20))
    assert refusal(stream.getvalue())[0] == "file.unpacks_too_large"


def test_one_cell_in_the_far_corner_of_a_sheet_is_refused():
    book = Workbook()
    book.active["A1"], book.active["XFD2000"] = "text", "far"
    book.save(stream := io.BytesIO())
    assert refusal(stream.getvalue())[0] == "file.too_many_columns"
