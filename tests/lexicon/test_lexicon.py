from augment.lexicon import Lexicon

JAPANESE, ENGLISH = Lexicon("ja"), Lexicon("en")


def test_far_fetched_senses_are_only_in_the_full_index():
    assert "友人" in JAPANESE.synonyms("友達", "noun")
    assert "愛読者" not in JAPANESE.synonyms("友達", "noun")
    assert "愛読者" in JAPANESE.all_synonyms("友達")


def test_synonyms_keep_the_part_of_speech():
    assert "movie" in ENGLISH.synonyms("film", "noun")
    assert "movie" not in ENGLISH.synonyms("film", "verb")


def test_no_entry_keeps_its_usage_marker():
    assert JAPANESE.all_synonyms("呼吸")
    assert not any("+" in word for word in JAPANESE.all_synonyms("呼吸"))


def test_antonyms_and_sentiment():
    assert {"bad", "awful"} <= set(ENGLISH.antonyms("good"))
    assert "小さい" in JAPANESE.antonyms("大きい")
    assert [ENGLISH.polarity(word, word) for word in ("great", "awful", "table")] == ["+", "-", ""]
    assert [JAPANESE.polarity(word, word) for word in ("美味しい", "残念", "机")] == ["+", "-", ""]


def test_offensive_words_are_told_from_their_lookalikes():
    assert all(map(ENGLISH.is_offensive, ["Porn", "fucking", "asses"]))
    assert not any(map(ENGLISH.is_offensive, ["class", "analysis", "title", "assess", "イエロー", "ピエロ"]))
