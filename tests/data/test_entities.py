import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from augment import AugmentError, Entity
from augment.data.files import augment_file
from augment.data.reading import read_dataset, read_file
from augment.data.tagging import bio_tags, tokenise
from augment.methods import METHODS


def conll(*sentences):
    return "\n".join("".join(token.replace("/", "\t") + "\n" for token in line.split()) for line in sentences)


ENGLISH = conll(
    "John/NNP/B-PER bought/VBD/O a/DT/O big/JJ/O house/NN/O in/IN/O New/NNP/B-LOC York/NNP/I-LOC ././O",
    "Mary/NNP/B-PER Ann/NNP/I-PER quickly/RB/O left/VBD/O the/DT/O quiet/JJ/O Paris/NNP/B-LOC",
)
JAPANESE = conll(
    "田中/B-PER は/O 東京/B-LOC タワー/I-LOC で/O とても/O 美味しい/O 料理/O を/O 食べ/O た/O 。/O",
    "鈴木/B-PER は/O New/B-LOC York/I-LOC で/O 友達/O に/O 手紙/O を/O 送っ/O た/O",
)


def mentions(dataset):
    return [
        [(text[start:end], kind) for start, end, kind in entities]
        for text, entities in zip(dataset.texts, dataset.entities, strict=True)
    ]


def read(content, name="in.conll"):
    return read_dataset(content.encode(), name)


def test_tokens_become_natural_text_in_both_languages():
    assert read(ENGLISH).texts[0] == "John bought a big house in New York ."
    assert read(JAPANESE).texts == [
        "田中は東京タワーでとても美味しい料理を食べた。",
        "鈴木はNew Yorkで友達に手紙を送った",
    ]
    assert mentions(read(JAPANESE))[1] == [("鈴木", "PER"), ("New York", "LOC")]


@pytest.mark.parametrize(
    "content",
    [
        "Ann\tB-PER\nLee\tI-PER\nBo\tB-PER\n#1\tO\n\t\nOslo\tB-LOC\n",
        "Ann I-PER\r\nLee I-PER\r\nBo B-PER\r\n#1 O\r\n\r\n\r\nOslo I-LOC",
        "Ann  B-PER \nLee  E-PER\nBo  S-PER\n#1  O\n\nOslo  S-LOC\n",
        "-DOCSTART- -X- O\n\n# a remark\nAnn X B-PER\nLee X L-PER\nBo X U-PER\n#1 X O\n\nOslo X U-LOC\n",
    ],
)
@pytest.mark.parametrize("name", ["in.conll", "train.txt", "train.tsv"])
def test_every_tagging_scheme_reads_the_same(content, name):
    dataset = read(content, name)
    assert dataset.texts == ["Ann Lee Bo #1", "Oslo"]
    assert mentions(dataset) == [[("Ann Lee", "PER"), ("Bo", "PER")], [("Oslo", "LOC")]]


def test_a_line_without_a_tag_is_named():
    with pytest.raises(AugmentError, match="Line 2 is not a token"):
        read("Ann\tB-PER\nLee\nleft\tO\n")


SHAPES = {
    "entities": [[19, 24, "LOC"]],
    "label": [[19, 24, "LOC"]],
    "spans": [{"start": 19, "end": 24, "label": "LOC", "text": "Kyoto"}],
    "annotations": [{"name": "Kyoto", "span": [19, 24], "type": "LOC"}],
    "Entities": [{"id": 3, "start_offset": 19, "end_offset": 24, "label": "LOC"}],
}


@pytest.mark.parametrize("key", SHAPES)
def test_new_rows_keep_the_shape_of_the_spans(key, tmp_path):
    source = {"text": "We bought a car in Kyoto.", key: SHAPES[key]}
    (tmp_path / "in.jsonl").write_text(json.dumps(source))
    augment_file(tmp_path / "in.jsonl", tmp_path / "out.jsonl")
    original, *new = map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines())
    assert original == source | {"source_row": 1, "method": "original"}
    assert any(row[key] != SHAPES[key] for row in new)
    assert all(len(row[key][0]) == len(SHAPES[key][0]) for row in new)
    assert mentions(read_file(tmp_path / "out.jsonl")) == [[("Kyoto", "LOC")]] * (1 + len(new))


@pytest.mark.parametrize(
    ("spans", "key"),
    [
        ([[0, 99, "X"]], "file.span_outside"),
        ([[2, 2, "X"]], "file.span_outside"),
        ([[0, 4, "X"], [3, 6, "Y"]], "file.spans_overlap"),
        ([["0", 4, "X"]], "file.bad_span"),
        ([{"start": 0, "label": "X"}], "file.bad_span"),
        ([{"start": 3, "end": 8, "label": "X", "text": "Kyoto"}], "file.span_mismatch"),
    ],
)
def test_a_wrong_span_is_refused_with_its_line(spans, key):
    rows = [{"text": "fine", "entities": []}, {"text": "😀 Kyoto is old", "entities": spans}]
    with pytest.raises(AugmentError) as caught:
        read("\n".join(map(json.dumps, rows)), "in.jsonl")
    assert (caught.value.key, caught.value.values["line"]) == (key, 2)


@pytest.mark.parametrize("content", [ENGLISH, JAPANESE], ids=["en", "ja"])
@pytest.mark.parametrize("method", [name for name, method in METHODS.items() if not method.needs_labels])
def test_conll_keeps_originals_tokens_and_entities(content, method, tmp_path):
    (tmp_path / "in.conll").write_text(content, encoding="utf-8")
    summary = augment_file(tmp_path / "in.conll", tmp_path / "out.conll", method=method, n=3)
    before, after = read(content), read_file(tmp_path / "out.conll")
    written = (tmp_path / "out.conll").read_text(encoding="utf-8")
    assert summary.new > 0
    assert len(after.texts) == 2 + summary.new
    for sentence in content.strip().split("\n\n"):
        assert written.count(f"# method = original\n{sentence}\n\n") == 1
    known = {mention for row in mentions(before) for mention in row}
    for source, found in zip(after.table.column("source_row"), mentions(after), strict=True):
        expected = mentions(before)[int(source) - 1]
        assert [kind for _, kind in found] == [kind for _, kind in expected]
        assert set(found) <= known if method == "mention" else found == expected
    assert len({line.count("\t") for line in written.splitlines() if "\t" in line}) == 1


WORDS = [
    "good",
    "New York",
    "the",
    "bought",
    "東京",
    "料理",
    "を",
    "食べた",
    "😀",
    "a",
    ",",
    "#1",
    "U.K.",
    "=",
]


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(["", " ", "\n"]), st.booleans()), min_size=1)
)
def test_spans_survive_every_format(tmp_path_factory, pieces):
    text, spans = "Oslo ", [[0, 4, "X"]]
    for word, gap, tagged in pieces:
        spans += [[len(text), len(text) + len(word), "X"]] * tagged
        text += word + gap
    folder = tmp_path_factory.mktemp("spans")
    (folder / "in.jsonl").write_text(json.dumps({"text": text, "entities": spans}))
    results = []
    for suffix in ("jsonl", "conll", "csv"):
        augment_file(folder / "in.jsonl", folder / f"out.{suffix}", method=["eda", "punctuation"])
        results.append(read_file(folder / f"out.{suffix}"))
    for result in results:
        assert result.texts == results[0].texts
        assert mentions(result) == [[(text[start:end], "X") for start, end, _ in spans]] * len(result.texts)


def test_a_token_never_crosses_an_entity():
    text = "anti-Kyotoites left"
    entities = [Entity(5, 10, "LOC")]
    tokens = tokenise(text, entities)
    tags = bio_tags(tokens, entities)
    assert [text[start:end] for (start, end), tag in zip(tokens, tags, strict=True) if tag != "O"] == [
        "Kyoto"
    ]
    assert "".join(text[start:end] for start, end in tokens) == text.replace(" ", "")
