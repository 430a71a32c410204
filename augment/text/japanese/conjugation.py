"""Conjugates a Japanese replacement to fit the auxiliaries that follow it."""

from functools import lru_cache

from augment.text.candidate import Edit
from augment.text.document import Change, Document
from augment.text.japanese.mecab import morphemes
from augment.text.japanese.parsing import JAPANESE_WORD, NEGATIONS, NOTHING, guarded, tokenize
from augment.text.tokens import ADJECTIVE, NOUN, VERB, VERBAL_NOUN, Token

# For each ending of a godan verb: its a-, i-, e- and o-rows, and its ending before た and て.
_GODAN = {
    "う": "わいえおっ",
    "く": "かきけこい",
    "ぐ": "がぎげごい",
    "す": "さしせそし",
    "つ": "たちてとっ",
    "ぬ": "なにねのん",
    "ぶ": "ばびべぼん",
    "む": "まみめもん",
    "る": "らりれろっ",
}
_IRREGULAR = ("ある", "有る", "在る", "問う", "請う", "乞う", "ゆく", "得る", "くれる", "食す")
_HONORIFIC = ("なさる", "くださる", "下さる", "おっしゃる", "仰る", "らっしゃる", "ござる", "御座る")
_PLAIN, _VOICED = "たてちと", "だでじど"
_ADJECTIVE_ENDINGS = {"連用形-一般": "く", "連用形-促音便": "かっ", "仮定形-一般": "けれ", "語幹-一般": ""}
_DICTIONARY_FORMS = ("終止形-一般", "連体形-一般")
_FILL_CONTEXT = 3


@lru_cache(maxsize=20_000)
def _conjugation_class(lemma: str) -> str:
    """五段, 一段 or 形容詞; empty for a word that is irregular or not in its dictionary form."""
    parsed = morphemes(f"{lemma}。")
    if len(parsed) != 2 or lemma in _IRREGULAR or lemma.endswith(_HONORIFIC):
        return ""
    kind, form = parsed[0][1].split(",")[4:6]
    if form not in _DICTIONARY_FORMS or kind.startswith("文語"):
        return ""
    return next((name for name in ("五段", "一段", "形容詞") if name in kind), "")


def adjective_form(lemma: str, form: str) -> str | None:
    if _conjugation_class(lemma) != "形容詞":
        return None
    if form in _DICTIONARY_FORMS:
        return lemma
    # Before そう these take さ, and before other endings they do not.
    if form not in _ADJECTIVE_ENDINGS or (
        form == "語幹-一般" and lemma.endswith(("いい", "よい", "良い", "ない", "無い"))
    ):
        return None
    is_ii = lemma.endswith("いい") and not lemma.endswith(("かわいい", "可愛いい"))
    return (f"{lemma[:-2]}よ" if is_ii else lemma[:-1]) + _ADJECTIVE_ENDINGS[form]


def _takes_te_form(after: Token) -> bool:
    if after.tag == "助動詞":
        return after.lemma[0] in _PLAIN + _VOICED and after.lemma not in ("たい", "たがる", "です")
    return after.tag.startswith("助詞") and after.surface in (
        "て",
        "で",
        "たり",
        "だり",
        "ちゃ",
        "じゃ",
        "たって",
    )


def _verb_form(lemma: str, token: Token, after: Token) -> tuple[str, str] | None:
    """The verb as it must stand, and the first letter of what follows if that has to change with it."""
    kind = _conjugation_class(lemma)
    if kind not in ("五段", "一段"):
        return None
    stem, form = lemma[:-1], token.form
    a, i, e, o, te = tuple(_GODAN[lemma[-1]]) if kind == "五段" else ("", "", "れ", "よ", "")
    if form.startswith("連用形") and after.start == token.end and _takes_te_form(after):
        letter = (_PLAIN + _VOICED).index(after.surface[0]) % len(_PLAIN)
        # After a verb that does not voice it, で or だ is the copula: 休みで.
        if after.surface[0] in _VOICED and not token.surface.endswith(("ん", "い")):
            return None
        following = (_VOICED if kind == "五段" and lemma[-1] in "ぐぬぶむ" else _PLAIN)[letter]
        ending = "っ" if lemma.endswith(("行く", "逝く")) or lemma == "いく" else te
        return stem + ending, "" if following == after.surface[0] else following
    if form in _DICTIONARY_FORMS:
        return lemma, ""
    if form == "連用形-一般":
        # Elsewhere this form is mostly a noun in disguise.
        fits = after.lemma in ("ます", "たい", "ながら", "つつ", "そう") or (
            after.lemma == "、" and len(stem + i) > 1
        )
        return (stem + i, "") if fits else None
    if form == "未然形-一般":
        # れる and せる follow godan verbs, られる and させる the others.
        fitting = ("ない", "ず", "ぬ", *(("れる", "せる") if kind == "五段" else ("られる", "させる")))
        return (stem + a, "") if after.lemma in fitting else None
    if form == "仮定形-一般" and after.surface == "ば":
        return stem + e, ""
    if form == "意志推量形" and token.surface.endswith("う"):
        return f"{stem}{o}う", ""
    return None


def reword(document: Document, index: int, lemma: str, operation: str) -> Change | None:
    tokens = document.tokens
    token = tokens[index]
    after = tokens[index + 1] if index + 1 < len(tokens) else NOTHING
    # A slurred form, such as 怖え, often runs on into the next token.
    if token.form in _DICTIONARY_FORMS and token.surface != token.lemma:
        return None
    word: str | None = lemma
    following = ""
    if token.pos == VERB:
        word, following = _verb_form(lemma, token, after) or (None, "")
    elif token.pos == ADJECTIVE:
        word = adjective_form(lemma, token.form)
    elif token.pos == NOUN and token.tag.endswith("副詞可能") and not after.tag.startswith("助"):
        # A noun of time that works as an adverb can give way only to another such.
        word = lemma if "副詞可能" in morphemes(lemma)[-1][1] else None
    if word is None or word == token.surface:
        return None
    return (Edit(token.start, token.end + len(following), word + following, operation),)


def may_fill(token: Token, word: str) -> bool:
    # A lone character is too often a fragment: 食, 感, ス, み.
    is_fragment = len(word) == 1 and (word < "一" or (len(token.surface) > 1 and token.pos != VERB))
    return not is_fragment and word not in NEGATIONS and JAPANESE_WORD.fullmatch(word) is not None


def read_fill(document: Document, index: int, word: str) -> str | None:
    tokens, text = document.tokens, document.text
    token = tokens[index]
    if not may_fill(token, word):
        return None
    before = text[tokens[max(0, index - _FILL_CONTEXT)].start : token.start]
    after = text[token.end : tokens[min(len(tokens) - 1, index + _FILL_CONTEXT)].end]
    # Parsing it in place shows up a piece that is half a word, or a word and a particle.
    span = (len(before), len(before) + len(word))
    fill = next(
        (other for other in tokenize(before + word + after) if (other.start, other.end) == span), None
    )
    if fill is None or fill.pos != token.pos or guarded([fill]):
        return None
    if fill.pos == VERBAL_NOUN and "サ変" not in fill.tag:
        return None
    change = reword(document, index, fill.lemma, "")
    return fill.lemma if change and change[0].replacement == word else None
