"""Where Japanese phrases (bunsetsu) can be added, exchanged or dropped."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from augment.text.candidate import Edit
from augment.text.document import Change, Document, Phrase, once_per_document
from augment.text.japanese.conjugation import adjective_form
from augment.text.japanese.parsing import FORMAL_NOUNS, NEGATIONS, NOTHING, in_idioms, is_helper
from augment.text.tokens import (
    ADJECTIVAL_NOUN,
    ADJECTIVE,
    ADVERB,
    NAME,
    NOUN,
    SYMBOL,
    VERB,
    VERBAL_NOUN,
    Token,
)

# What a phrase does in its sentence.
_MODIFIER = "modifier"  # この, 駅前の, 美味しい: leans on the noun that follows
_ARGUMENT = "argument"  # 寿司を, 映画は: leans on the predicate
_ADVERBIAL = "adverbial"
_PREDICATE = "predicate"
_OTHER = "other"

_ARGUMENT_PARTICLES = ("が", "を", "に", "で", "と", "へ", "は", "も", "から")
_TIMES = (
    "今日",
    "昨日",
    "明日",
    "毎日",
    "今朝",
    "今夜",
    "今晩",
    "最近",
    "今年",
    "去年",
    "今回",
    "先日",
    "毎回",
    "毎朝",
)
_CONNECTIVE = re.compile(
    "(?:また|さらに|なお|そして|一方|それで|まあ|まぁ|(?:この|その|以上の|これらの)結果|以上により)、"
)
_NOMINAL = ("名詞", "代名詞", "接尾辞-名詞的")
# Their last argument is a complement, which has to stay beside them: 静かになる, 友達という.
_TAKES_COMPLEMENT = frozenset(
    [
        "なる",
        "成る",
        "する",
        "いう",
        "言う",
        "思う",
        "よる",
        "つく",
        "対する",
        "関する",
        "おく",
        "とる",
        "ある",
        "ない",
        "無い",
    ]
)


class _Bunsetsu(NamedTuple):
    phrase: Phrase
    role: str
    free: bool
    """Nothing in it is protected, negated, punctuation or part of an idiom."""


def _starts_phrase(before: Token, token: Token) -> bool:
    if SYMBOL in (before.pos, token.pos) or before.end != token.start:
        return True
    if (
        token.tag.startswith(("助", "接尾辞", "形状詞-助動詞語幹", "名詞-助動詞語幹"))
        or before.tag == "接頭辞"
    ):
        return False
    if token.tag.startswith(("動詞", "形容詞")):
        is_copula = token.lemma in ("ある", "ない") and before.surface in ("で", "じゃ")
        compound = before.tag.startswith("動詞") and before.form.startswith("連用形")
        return not (is_helper(before, token) or is_copula or compound)
    return True


def _role(head: Token, last: Token, conjugates: bool, after: Token) -> str:
    if head.tag == "連体詞" or (head.tag.startswith(_NOMINAL) and last.surface == "の" and not conjugates):
        return _MODIFIER if after.tag.startswith((*_NOMINAL, "形容詞", "形状詞-一般")) else _OTHER
    if (
        head.pos in (ADJECTIVE, ADJECTIVAL_NOUN)
        and last.form.startswith("連体形")
        and after.pos in (NOUN, NAME)
    ):
        return _MODIFIER
    if conjugates:
        return _PREDICATE
    if head.tag.startswith(_NOMINAL) and last.tag.startswith("助詞") and last.surface in _ARGUMENT_PARTICLES:
        return _ARGUMENT if after.pos != SYMBOL else _OTHER
    if head is last and (head.pos == ADVERB or (head.surface in _TIMES)):
        return _ADVERBIAL if after.pos != SYMBOL and after.lemma != "する" else _OTHER
    return _OTHER


@once_per_document
def _phrases(document: Document) -> list[_Bunsetsu]:
    tokens = [*document.tokens, NOTHING]
    starts = [0] + [at for at in range(1, len(tokens)) if _starts_phrase(tokens[at - 1], tokens[at])]
    bound = document.protected | in_idioms(document.tokens)
    phrases = []
    for start, stop in pairwise(starts):
        phrase, head = range(start, stop), tokens[start]
        role = _role(head, tokens[stop - 1], any(token.form for token in tokens[start:stop]), tokens[stop])
        free = head.pos != SYMBOL and head.lemma not in FORMAL_NOUNS and bound.isdisjoint(phrase)
        phrases.append(_Bunsetsu(phrase, role, free and tokens[stop - 1].end == tokens[stop].start))
    return phrases


@once_per_document
def _constituents(document: Document) -> list[_Bunsetsu]:
    """Phrases with each noun joined to the modifiers that lean on it."""
    tokens = document.tokens
    joined: list[_Bunsetsu] = []
    for bunsetsu in _phrases(document):
        phrase, role, free = bunsetsu
        if joined:
            before = joined[-1]
            last = tokens[before.phrase[-1]]
            is_noun = tokens[phrase[0]].tag.startswith(_NOMINAL)
            listed = is_noun and last.surface in ("や", "とか", "な")
            grades = before.role == _ADVERBIAL and tokens[phrase[0]].pos in (
                ADJECTIVE,
                ADJECTIVAL_NOUN,
                ADVERB,
            )
            if before.role == _MODIFIER or listed or grades:
                phrase, free = range(before.phrase[0], phrase.stop), free and before.free
                joined.pop()
            elif last.form.startswith(("連体形", "終止形")) or last.surface == "の" or before.role == _OTHER:
                # Part of its noun phrase may lie in what comes before: a relative clause, or a bracket.
                free = free and last.lemma in ("、", "。", "！", "？", "!", "?")
        joined.append(_Bunsetsu(phrase, role, free))
    return joined


def _is_complement(document: Document, phrase: Phrase) -> bool:
    after, beyond = [*document.tokens[phrase.stop : phrase.stop + 2], NOTHING][:2]
    # AとB is a list more often than "with A", unless B is an object.
    in_list = (
        document.tokens[phrase[-1]].surface == "と"
        and not after.tag.startswith("動詞")
        and beyond.surface != "を"
    )
    return in_list or after.lemma in _TAKES_COMPLEMENT


def swaps(document: Document) -> Iterator[list[tuple[Phrase, Phrase]]]:
    """Scrambling: neighbouring dependants of one predicate change places."""
    tokens = document.tokens
    parts = _constituents(document)
    natural: list[tuple[Phrase, Phrase]] = []
    marked: list[tuple[Phrase, Phrase]] = []
    for first, second in pairwise(parts[:-1]):
        if not all(part.free and part.role in (_ARGUMENT, _ADVERBIAL) for part in (first, second)):
            continue
        if _is_complement(document, first.phrase) or _is_complement(document, second.phrase):
            continue
        particles = [tokens[part.phrase[-1]].surface for part in (first, second)]
        # Away from a verb, AとBを is a list.
        before_verb = tokens[second.phrase.stop].pos in (VERB, VERBAL_NOUN)
        if particles[0] == particles[1] or (particles[0] == "と" and not before_verb):
            continue
        # A topic reads best where it stands, at the front.
        is_marked = particles[0] in ("は", "も") and second.role == _ARGUMENT
        (marked if is_marked else natural).append((first.phrase, second.phrase))
    yield from (natural, marked)


def _opening_connective(document: Document) -> list[Phrase]:
    """また、 and この結果、 point back to a sentence that the text does not have."""
    match = _CONNECTIVE.match(document.text)
    phrase = range(sum(token.end <= match.end() for token in document.tokens) if match else 0)
    return (
        [phrase] if 0 < len(phrase) < len(document.tokens) and document.protected.isdisjoint(phrase) else []
    )


def deletions(document: Document) -> Iterator[list[Phrase]]:
    tokens = document.tokens
    phrases = _phrases(document)
    optional = _opening_connective(document)
    for at, (phrase, role, free) in enumerate(phrases):
        if not free or role not in (_MODIFIER, _ADVERBIAL) or tokens[phrase.stop].lemma in FORMAL_NOUNS:
            continue
        before = phrases[at - 1] if at else None
        last = tokens[phrase[0] - 1] if at else NOTHING
        # Whatever leans on this phrase would be left hanging.
        leaned_on = before is not None and (
            before.role in (_MODIFIER, _ADVERBIAL, _OTHER)
            or last.form
            or last.surface in ("が", "の", "と", "に")
        )
        if (
            not leaned_on
            or last.lemma in ("、", "。")
            or (role == _ADVERBIAL and before and before.role == _ARGUMENT)
        ):
            optional.append(phrase)
    yield optional
    # Japanese leaves out arguments that the context supplies, though meaning is lost with them.
    arguments = [
        part.phrase
        for part in _constituents(document)
        if part.free and part.role == _ARGUMENT and not _is_complement(document, part.phrase)
    ]
    yield []
    yield [
        phrase
        for phrase in arguments
        if tokens[phrase[-1]].surface in ("で", "から") and all(tokens[index].pos != NAME for index in phrase)
    ]
    yield arguments


def is_negated(document: Document, index: int) -> bool:
    return any(token.lemma in NEGATIONS for token in document.tokens[index : index + 4])


def _joint(document: Document, index: int) -> str | None:
    tokens = document.tokens
    token = tokens[index]
    after = tokens[index + 1] if index + 1 < len(tokens) else NOTHING
    before = tokens[index - 1] if index else NOTHING
    if before.surface in ("や", "と", "て", "で") or is_negated(document, index):
        return None
    if token.pos == NOUN and after.surface in ("が", "を", "は", "も", "に", "の"):
        return None if token.tag.endswith("副詞可能") else "や"
    if token.pos == ADJECTIVE and not token.form.startswith(("連用形-一般", "語幹")):
        return "て"
    return (
        "で"
        if token.pos == ADJECTIVAL_NOUN and after.surface in ("な", "だ", "だっ", "です", "でし")
        else None
    )


def takes_company(document: Document, index: int) -> bool:
    return _joint(document, index) is not None


def accompany(document: Document, index: int, lemma: str) -> Change | None:
    token = document.tokens[index]
    joint = _joint(document, index)
    word = adjective_form(lemma, "連用形-一般") if token.pos == ADJECTIVE else lemma
    # 人間や人 only says one word twice.
    if joint is None or word is None or any(letter >= "一" and letter in token.surface for letter in lemma):
        return None
    return (Edit(token.start, token.start, word + joint, "insert"),)


def emphases(document: Document) -> list[Change]:
    tokens = document.tokens
    phrases = _phrases(document)
    changes: list[Change] = []
    for before, (phrase, role, _) in zip([None, *phrases], phrases, strict=False):
        head, last = tokens[phrase[0]], tokens[phrase[-1]]
        previous = tokens[phrase[0] - 1] if before else NOTHING
        if not (
            previous.tag.startswith(("助詞-格助詞", "助詞-係助詞", "補助記号-読点", "補助記号-句点"))
            or before is None
        ):
            continue
        if previous.surface in ("の", "と") or in_idioms(tokens[max(0, phrase[0] - 2) : phrase[0] + 1]):
            continue
        adverbs: tuple[str, ...] = ()
        if head.pos in (ADJECTIVE, ADJECTIVAL_NOUN) and role != _OTHER and last.surface not in ("に", "ば"):
            adverbs = (
                ("本当に", "実に")
                if document.protected.isdisjoint(range(phrase[0], phrase.stop + 5))
                else ("やはり",)
            )
        elif head.pos in (VERB, VERBAL_NOUN) and role == _PREDICATE and head.lemma not in _TAKES_COMPLEMENT:
            following = tokens[phrase.stop] if phrase.stop < len(tokens) else NOTHING
            if following.pos == SYMBOL and following.lemma != "、":
                is_request = last.surface in ("て", "で") or last.form == "命令形"
                adverbs = ("ちょっと", "とりあえず") if is_request else ("やはり", "実際に")
        changes += [(Edit(head.start, head.start, adverb, "insert"),) for adverb in adverbs]
    return changes


def asides(document: Document) -> list[Change]:
    first = document.tokens[0] if document.tokens else NOTHING
    if (
        not first.is_word
        or first.tag.startswith(("接続詞", "感動詞", "助"))
        or not any(token.is_content for token in document.tokens)
    ):
        return []
    return [(Edit(first.start, first.start, word, "insert"),) for word in ("ちなみに、", "ところで、")]


def boundaries(document: Document) -> list[int]:
    tokens = document.tokens
    fixed = in_idioms(tokens)
    return [
        tokens[phrase[0]].start
        for phrase, _, _ in _phrases(document)[1:]
        if tokens[phrase[0] - 1].is_word
        and tokens[phrase[0]].is_word
        and tokens[phrase[0]].lemma not in NEGATIONS
        and not {phrase[0] - 1, phrase[0]} <= fixed
    ]
