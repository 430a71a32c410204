"""Splits Japanese into tokens, and says which of them may be replaced."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from augment.text.document import Document
from augment.text.japanese.mecab import morphemes, readable
from augment.text.tables import read_table, word_set
from augment.text.tokens import (
    ADJECTIVAL_NOUN,
    ADJECTIVE,
    ADVERB,
    CONTENT,
    FUNCTION,
    NAME,
    NOUN,
    SYMBOL,
    VERB,
    VERBAL_NOUN,
    Token,
)

IDIOMS = Path(__file__).parent / "data/idioms.tsv.gz"
NOTHING = Token(0, 0, "", SYMBOL, "", "")
JAPANESE_WORD = re.compile("[ぁ-んァ-ヶ一-鿿][ぁ-んァ-ヶー一-鿿々]*")
_POS = {"動詞": VERB, "形容詞": ADJECTIVE, "副詞": ADVERB, "名詞": NOUN}


NEGATIONS = word_set("ない 無い ぬ ず ん まい なし 無し ねえ")
_QUESTION_WORDS = word_set("""
    何 なに なん 誰 だれ どなた いつ 何時 どこ 何処 どちら どっち どれ どの どんな どう なぜ 何故
    いくら いくつ いかが""")
# These go with a negation, or turn a judgement as surely as one does.
_PIVOTS = word_set("""
    あまり あんまり 余り 全然 全く まったく 決して ほとんど なかなか ちっとも さっぱり めったに
    滅多 それほど さほど 必ずしも しか 不 非 未 無 しかし ただ""")
_GUARDED = NEGATIONS | _QUESTION_WORDS | _PIVOTS
FORMAL_NOUNS = word_set("""
    こと 事 もの 物 ため 為 ところ とこ 所 わけ 訳 はず 筈 つもり まま ほう 方 とき 時 うち 中 上
    下 前 後 間 際 ころ 頃 たび 度 せい おかげ お陰 通り とおり 気 感じ 他 ほか 以上 以下 以外
    場合 限り あと くせ 次 分 点 辺 位 程 等 結果""")
_GRAMMATICAL = FORMAL_NOUNS | word_set("""
    する ある 有る いる 居る おる なる 成る できる 出来る いう やる くださる 下さる いたす 致す
    ござる なさる しれる 知れる いける すぎる 過ぎる おく よる つく 対する 関する 於く とる ない
    無い そう こう ああ もう まだ また より""")
_MAKES_A_VERB = ("する", "できる", "出来る", "いたす", "致す", "なさる", "くださる", "下さる", "いただく")


@lru_cache(maxsize=100_000)
def _read(surface: str, features: str) -> tuple[str, str, str, str]:
    """The part of speech, lemma, tag and conjugated form of a morpheme."""
    fields = features.split(",")
    tag = "-".join(level for level in fields[:3] if level != "*")
    known = len(fields) > 10
    # orthBase, since UniDic's own lemma has spellings such as 為る.
    lemma = fields[10] if known else surface
    if fields[0] in ("補助記号", "記号", "空白") or not any(map(str.isalnum, surface)):
        pos = SYMBOL
    elif fields[1] == "固有名詞" or (
        fields[0] == "名詞" and not (known and JAPANESE_WORD.fullmatch(surface))
    ):
        pos = NAME
    elif fields[1] in ("数詞", "助動詞語幹") or lemma in _GRAMMATICAL or not JAPANESE_WORD.fullmatch(surface):
        pos = FUNCTION
    else:
        pos = ADJECTIVAL_NOUN if tag == "形状詞-一般" else _POS.get(fields[0], FUNCTION)
    return pos, lemma, tag, fields[5].strip("*")


def words(text: str) -> list[str]:
    return [surface for surface, _ in morphemes(text) if not surface.isspace()]


def plain_tokens(text: str) -> list[Token]:
    tokens = []
    end = 0
    parsed = readable(text)
    for surface, features in morphemes(text):
        start = parsed.index(surface, end)
        end = start + len(surface)
        tokens.append(Token(start, end, text[start:end], *_read(surface, features)))
    return tokens


def _continues_noun(before: Token, token: Token) -> bool:
    if (
        before.end != token.start
        or not token.tag.startswith(("名詞", "接尾辞-名詞的"))
        or token.pos == SYMBOL
    ):
        return False
    # 毎日 in 毎日運動する is a word of its own, while 朝 in 朝ごはん is not.
    if (
        before.tag.endswith("副詞可能")
        and min(len(before.surface), len(token.surface)) > 1
        and token.tag.startswith("名詞")
    ):
        return False
    return before.tag.startswith(("名詞", "接頭辞", "接尾辞-名詞的")) and before.pos != SYMBOL


def _joined(before: Token, token: Token) -> Token:
    surface = before.surface + token.surface
    if "名詞-数詞" in (before.tag, token.tag):
        return Token(before.start, token.end, surface, FUNCTION, surface, "名詞-数詞")
    if before.lemma in _GUARDED or token.lemma in _GUARDED:
        return Token(before.start, token.end, surface, FUNCTION, "無", "名詞-普通名詞-一般")
    pos = NAME if NAME in (before.pos, token.pos) else NOUN
    tag = token.tag.replace("接尾辞-名詞的", "名詞-普通名詞")
    return Token(before.start, token.end, surface, pos, surface, tag)


def tokenize(text: str) -> list[Token]:
    """Compound nouns are one token, and each word has the part of speech that its context gives it."""
    tokens: list[Token] = []
    before = NOTHING
    for token in plain_tokens(text):
        if _continues_noun(before, token):
            token = _joined(tokens.pop(), token)
        elif before.pos == NOUN and token.lemma in _MAKES_A_VERB:
            tokens[-1] = before._replace(pos=VERBAL_NOUN)
        elif before.pos == NOUN and "形状詞可能" in before.tag and token.lemma in ("だ", "です"):
            tokens[-1] = before._replace(pos=ADJECTIVAL_NOUN)
        elif token.tag.endswith("非自立可能") and is_helper(before, token):
            token = token._replace(pos=FUNCTION)
        tokens.append(token)
        before = token
    return tokens


def is_helper(before: Token, token: Token) -> bool:
    """Whether a verb or adjective only helps the one before it, as in 食べてみる and 面白くない."""
    if not token.tag.endswith("非自立可能"):
        return False
    if before.tag == "助詞-接続助詞":
        return before.surface in ("て", "で", "ば", "ちゃ")
    return before.pos == VERBAL_NOUN or (
        before.form.startswith(("連用形", "語幹"))
        and (before.tag.startswith("動詞") or token.pos == FUNCTION)
    )


def is_stop_word(token: Token) -> bool:
    return token.pos not in CONTENT and token.pos != NAME


def guarded(tokens: Sequence[Token]) -> set[int]:
    return {
        index
        for index, token in enumerate(tokens)
        if token.tag == "名詞-数詞" or (token.lemma in _GUARDED and token.tag != "助詞-準体助詞")
    }


def in_idioms(tokens: Sequence[Token]) -> set[int]:
    """The tokens of fixed expressions of a noun, a particle and a predicate, such as 役に立つ."""
    idioms = read_table(IDIOMS)
    found: set[int] = set()
    for index in range(1, len(tokens) - 1):
        if tokens[index].tag.startswith("助詞"):
            noun = tokens[index - 1].surface
            if noun == "気" or tokens[index + 1].lemma in idioms.get(noun, "").split():
                found.update((index - 1, index, index + 1))
    return found


def _stands_alone(before: Token, token: Token, after: Token) -> bool:
    if before.end == token.start:
        if before.tag == "接頭辞" or (before.tag.startswith("動詞") and before.form.startswith("連用形")):
            return False
        # What follows a figure is its unit, or says which way it moved: 5％減.
        if token.pos == NOUN and (before.tag == "名詞-数詞" or before.surface in ("%", "％")):
            return False
        # With no particle between, a noun and a verb are a set phrase or a misreading.
        if before.pos in (NOUN, NAME, ADJECTIVAL_NOUN) and not before.tag.endswith("副詞可能"):
            return False
    if after.start == token.end and after.tag.startswith(("接尾辞", "名詞", "動詞")):
        if token.pos == VERB:
            return token.form.startswith("連体形") and not after.tag.startswith("接尾辞")
        if token.pos in (NOUN, ADJECTIVAL_NOUN):
            return False
    if token.pos == NOUN and after.lemma in NEGATIONS:
        return False
    if token.pos == ADVERB:
        # An adverb before する or a particle is part of a predicate: はっきりした, ゆっくりと.
        return not after.tag.startswith(("助", "接尾辞")) and after.lemma not in _MAKES_A_VERB
    # A lone kana is most often a fragment of slang.
    return token.pos != NOUN or len(token.surface) > 1 or token.surface >= "一"


def free_words(document: Document) -> list[int]:
    tokens = document.tokens
    fixed = in_idioms(tokens)
    padded = [NOTHING, *tokens, NOTHING]
    return [
        index
        for index, token in enumerate(tokens)
        if token.pos in CONTENT
        and index not in fixed
        and _stands_alone(padded[index], token, padded[index + 2])
    ]
