import pytest

from augment.text import parse
from augment.text.candidate import apply_edits
from augment.text.english.inflection import article_for


def reworded(text, surface, lemma):
    document = parse(text)
    index = next(index for index, token in enumerate(document.tokens) if token.surface == surface)
    change = document.grammar.reword(document, index, lemma, "synonym")
    return change and apply_edits(text, change)


@pytest.mark.parametrize(
    ("text", "surface", "lemma", "expected"),
    [
        ("She bought an apple.", "bought", "purchase", "She purchased an apple."),
        ("She bought an apple.", "apple", "pear", "She bought a pear."),
        ("A big house.", "big", "enormous", "An enormous house."),
        ("The kids were running.", "kids", "child", "The children were running."),
        ("They have started it.", "started", "begin", "They have begun it."),
        ("They started it.", "started", "begin", "They began it."),
        ("It is the largest room.", "largest", "big", "It is the biggest room."),
        ("It is the largest room.", "largest", "spacious", None),
        ("Great food here.", "Great", "excellent", "Excellent food here."),
        ("WHAT A GREAT FILM", "GREAT", "excellent", "WHAT AN EXCELLENT FILM"),
        ("寿司を食べました。", "食べ", "味わう", "寿司を味わいました。"),
        ("本を読んで寝た。", "読ん", "書く", "本を書いて寝た。"),
        ("手紙を書いた。", "書い", "読む", "手紙を読んだ。"),
        ("海で遊んだり寝たりする。", "遊ん", "泳ぐ", "海で泳いだり寝たりする。"),
        ("駅まで歩いた。", "歩い", "行く", "駅まで行った。"),
        ("全部食べちゃった。", "食べ", "飲む", "全部飲んじゃった。"),
        ("肉は食べない。", "食べ", "買う", "肉は買わない。"),
        ("本を読めば分かる。", "読め", "調べる", "本を調べれば分かる。"),
        ("手紙を書こう。", "書こう", "届ける", "手紙を届けよう。"),
        ("先生に褒められた。", "褒め", "叱る", None),
        ("映画は面白くなかった。", "面白く", "楽しい", "映画は楽しくなかった。"),
        ("映画は面白かった。", "面白かっ", "いい", "映画はよかった。"),
        ("料理が美味しそうだ。", "美味し", "良い", None),
    ],
)
def test_a_replacement_agrees_with_its_place(text, surface, lemma, expected):
    assert reworded(text, surface, lemma) == expected


def test_the_article_follows_the_sound():
    assert {article_for(word) for word in ["hour", "honest", "umbrella", "unimportant", "ugly"]} == {"an"}
    assert {article_for(word) for word in ["house", "useful", "unique", "european", "one", "usual"]} == {"a"}
