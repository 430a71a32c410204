"""Synonyms, antonyms and sentiment of words, from the index that `augment.builder` makes."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from augment.text.tables import read_table
from augment.text.tokens import Language, Token

DATA = Path(__file__).parent / "data"
# Models trained on the web offer these readily. They are never put into a text that lacked them.
_OFFENSIVE = re.compile(
    r"\w*(?:fuck|shit|porn|bitch|nigg|cunt|whore|slut|masturb|orgasm|dildo)\w*"
    r"|(?:ass|asshole|bastard|boob|cock|cum|dick|fag|faggot|incest|nazi|nude|penis|pussy|rape|rapist|retard"
    r"|semen|sex|sperm|suicide|tit|vagina)(?:e?s|e?d)?|anal|erotic|horny|naked|raping|sexual|sexually|sexy"
    r"|\w*(?:セックス|エッチ|(?<![イピ])エロ|ポルノ|アダルト|オナニー|おっぱい|レイプ|風俗|セフレ|強姦|痴漢|巨乳|熟女|人妻|淫|自殺|援交|童貞)\w*"
)


def table_path(language: Language, name: str) -> Path:
    return DATA / f"{language}-{name}.tsv.gz"


@cache
def _table(language: Language, name: str) -> dict[str, str]:
    return read_table(table_path(language, name))


@dataclass(frozen=True)
class Lexicon:
    language: Language

    def synonyms(self, lemma: str, pos: str) -> list[str]:
        """Common words that share this word's common sense, best first."""
        return _table(self.language, "synonyms").get(f"{lemma} {pos}", "").split()

    def all_synonyms(self, word: str) -> list[str]:
        """Every word of every sense and part of speech, as the EDA paper takes them."""
        synsets = _table(self.language, "synsets")
        senses = _table(self.language, "senses").get(word, "").split()
        members = (member for sense in senses for member in synsets[sense.split(":")[0]].split("|"))
        return [member for member in dict.fromkeys(members) if member != word]

    def antonyms(self, lemma: str) -> list[str]:
        return _table(self.language, "antonyms").get(lemma, "").split()

    def is_offensive(self, word: str) -> bool:
        return _OFFENSIVE.fullmatch(word.lower()) is not None

    def polarity(self, lemma: str, surface: str) -> str:
        """`+` for a word of praise, `-` for one of blame, and empty for the rest."""
        signs = _table(self.language, "polarity")
        return signs.get(surface.lower()) or signs.get(lemma, "")

    def polarity_of(self, token: Token) -> str:
        return self.polarity(token.lemma, token.surface)
