"""The built-in texts, by the names that links use."""

from augment.ui.markup import Line, read_lines

EXAMPLES = {
    "film_en": "The movie was not short, but the kids really liked it.",
    "reviews_en": (
        "She bought a cheap camera and the pictures look wonderful.\n"
        "The waiter forgot our order, and the soup was cold.\n"
        "I can't believe that NASA paid $1,299.99 for this small printer!"
    ),
    "gap_en": "The food was [MASK] and the staff were [MASK].",
    "entities_en": (
        "[Marie Curie](Person) gave a short lecture in [Paris](Place) last spring.\n"
        "A large crowd welcomed [Charlie Chaplin](Person) at the station in [Tokyo](Place).\n"
        "[Jane Austen](Person) spent several quiet years in [Bath](Place)."
    ),
    "dinner_ja": "昨日、友達と駅前の店で夕食を楽しんだ。",
    "reviews_ja": (
        "この映画は面白くなかったが、音楽は素晴らしかった。\n"
        "本を読んで、家族に長い手紙を書いた。\n"
        "新しいカメラを29,800円で買ったのに、すぐに壊れてしまった😢"
    ),
    "gap_ja": "この店の料理はとても[MASK]ので、今度は[MASK]を連れて来たいです。",
    "entities_ja": (
        "[夏目漱石](人名)は[松山](地名)の学校で英語を教えた。\n"
        "[松尾芭蕉](人名)は長い旅の途中で[平泉](地名)を訪れた。\n"
        "[宮沢賢治](人名)は[花巻](地名)で多くの物語を書いた。"
    ),
}
FIRST_EXAMPLE = {"en": "film_en", "ja": "dinner_ja"}
LESSON_SENTENCE = {
    "en": "I did not really enjoy this long, slow movie.",
    "ja": "昨日ホテルで友達と食べた夕食は、あまり美味しくなかった。",
}

BUILT_IN_LINES = frozenset(
    line for text in [*EXAMPLES.values(), *LESSON_SENTENCE.values()] for line in read_lines(text)
)


def tagged_lines(language: str) -> list[Line]:
    return read_lines(EXAMPLES[f"entities_{language}"])
