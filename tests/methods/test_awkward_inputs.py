"""What every method must get right at its default settings."""

import os
import re
import subprocess
import sys

import pytest

from augment import Augmenter, Entity
from augment.methods import METHODS
from augment.text.candidate import apply_edits

KEPT = {
    "I can't pay $1,299.99 for v2.10.3!": ["can't", "$1,299.99", "v2.10.3"],
    "NASA's U.K. office replied quickly.": ["NASA's", "U.K."],
    "good\tfood\nand  fine service": ["\t", "\n"],
    "詳細は https://example.com/a?b=1 を見てね😀 ＡＢＣ１２３ ｶﾀｶﾅ": [
        "https://example.com/a?b=1",
        "😀",
        "ＡＢＣ１２３",
        "ｶﾀｶﾅ",
    ],
    "The movie was not good.": [" not "],
    "この映画は面白くなかった。": ["くなかった"],
    "Who wrote this famous play?": ["Who"],
    "We ate ice cream in New York.": ["ice cream", "New York"],
    "I love Kyoto!": ["Kyoto"],
    "東京タワーが好き": ["東京タワー"],
    "今日は楽しい一日だった(´・ω・`) #日記 @taro": ["(´・ω・`)", "#日記", "@taro"],
    "The <mask> and [MASK] tags look strange in a sentence.": ["<mask>", "[MASK]"],
}
BARE = ["", "   ", "12345", "😀", "すごい！", "it is", "no no no", "Great", "\0", "a\ud800 nice day", "\r\n"]
ORDINARY = [
    "昨日、友達と寿司を食べました。",
    "本を読んで、手紙を書いた。",
    "She bought an apple and the children were running.",
]
TEXTS = [*KEPT, *BARE, *ORDINARY]


@pytest.fixture(scope="module", params=METHODS)
def results(request, starter):
    augmenter = Augmenter(request.param, protect=["Kyoto", "東京タワー"])
    entities = None
    if request.param == "mention":
        augmenter.fit(["a pear"], entities=[[Entity(2, 6, "fruit")]])
        entities = [[Entity(14, 19, "fruit")] if "apple" in text else [] for text in TEXTS]
    else:
        rows = [row for data in starter.values() for row in zip(data.texts[:6], data.labels[:6], strict=True)]
        augmenter.fit(*zip(*rows, strict=True))
    return dict(zip(TEXTS, augmenter.augment(TEXTS, n=5, entities=entities), strict=True))


def test_what_must_stay_stays(results):
    for text, kept in KEPT.items():
        for candidate in results[text]:
            assert all(part in candidate.text for part in kept), candidate.text


def test_candidates_are_distinct_and_made_of_their_edits_alone(results):
    assert any(results.values())
    for text, candidates in results.items():
        assert len({text, *(candidate.text for candidate in candidates)}) == len(candidates) + 1 <= 6
        for candidate in candidates:
            assert apply_edits(text, candidate.edits) == candidate.text
            assert 0 < candidate.scores["changed"] <= 1


def test_no_marks_of_a_model_or_lexicon_leak(results):
    for text, candidates in results.items():
        added = "".join(edit.replacement for candidate in candidates for edit in candidate.edits)
        assert not re.search(r"\[|<|##|▁|Ġ|\+|_", added)
        if text in ORDINARY[:2]:
            assert " " not in added
            assert not any(
                re.search("るました|[むく]で|んて|いだ。", candidate.text) for candidate in candidates
            )


@pytest.mark.parametrize("text", BARE[:7])
def test_a_text_that_gives_little_says_why(text):
    assert Augmenter("synonym").inspect(text, n=10).shortfall.startswith("reason.")


def test_synonyms_alone_give_sixteen_candidates_for_a_long_sentence():
    text = (
        "The famous author bought a large house near the beautiful lake and quickly began an excellent film."
    )
    assert len(Augmenter("synonym").augment([text], n=16)[0]) == 16


@pytest.mark.parametrize("method", ["eda", "mlm"])
@pytest.mark.parametrize("language", ["ja", "en"])
def test_edits_reach_the_end_of_a_long_text(method, language, starter):
    text = " ".join(starter[language].texts[:80])
    [candidates] = Augmenter(method).augment([text], n=4)
    assert max(edit.start for candidate in candidates for edit in candidate.edits) > 0.7 * len(text)
    assert all(len(candidate.text) > 0.8 * len(text) for candidate in candidates)


def test_output_does_not_depend_on_the_hash_seed():
    script = f"""
from augment import Augmenter
for method in ("eda", "punctuation"):
    for published in (False, True):
        print(ascii(Augmenter(method, as_published=published).augment({ORDINARY!a}, n=8)))
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert b"Candidate" in first
    assert first == second
