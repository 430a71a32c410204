"""The synonym index: the WordNets in compact form, and the synonyms that are safe without context."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from wordfreq import get_frequency_dict

from augment.builder.wordnets import WordNet
from augment.lexicon import table_path
from augment.text import japanese
from augment.text.english.forms import readings
from augment.text.japanese.mecab import morphemes
from augment.text.japanese.parsing import IDIOMS
from augment.text.tables import write_table
from augment.text.tokens import ADJECTIVAL_NOUN, ADJECTIVE, ADVERB, NOUN, VERB, VERBAL_NOUN, Language

_JUDGED = Path(__file__).parent / "judged"
_POS = {"n": NOUN, "v": VERB, "a": ADJECTIVE, "r": ADVERB, "s": VERBAL_NOUN, "j": ADJECTIVAL_NOUN}
_SYNSET_POS = {"n": "n", "v": "v", "a": "a", "r": "r", "s": "v", "j": "a"}
_JAPANESE_FRAMES = {"n": "{}を", "s": "{}する", "j": "{}な人", "a": "{}。", "r": "{}、"}
_COMMON = 2e-6
_KNOWN = 2e-7
_MOST_SYNONYMS = 4
# VADER rates from -4 to 4; milder words, such as "want" and "play", are no judgement.
_LEAST_VALENCE = 1.5


def _judged(language: Language) -> Iterator[tuple[str, str, str, list[str]]]:
    for line in (_JUDGED / f"{language}.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            word, pos, *rest = line.split()
            polarity = rest.pop(0) if rest and rest[0] in "+-" else ""
            yield word, pos, polarity, rest


def _shared_sense(wordnet: WordNet, word: str, other: str, pos: str) -> float:
    """The share of the word's uses that have a sense which the other word has too."""
    weights = {synset: count + 1 for synset, count in wordnet.senses[word].items() if synset.endswith(pos)}
    return sum(weights[synset] for synset in weights if synset in wordnet.senses[other]) / sum(
        weights.values()
    )


def _is_japanese_word(word: str, pos: str) -> bool:
    # Verbs are left to the judged list, since WordNet does not tell 始まる from 始める.
    if pos not in _JAPANESE_FRAMES or len(word) < 2:
        return False
    first = japanese.tokenize(_JAPANESE_FRAMES[pos].format(word))[0]
    return first.lemma == word and first.pos == _POS[pos]


def _is_japanese_synonym(wordnet: WordNet, word: str, other: str) -> bool:
    # Its entries are translations, so one shared synset can be chance: お供 and 従者.
    readings_differ = morphemes(word)[0][1].split(",")[6:7] != morphemes(other)[0][1].split(",")[6:7]
    return readings_differ and len(wordnet.senses[word].keys() & wordnet.senses[other].keys()) > 1


def _is_english_word(word: str, pos: str) -> bool:
    return {"n": "NN", "v": "VB", "a": "JJ", "r": "RB"}.get(pos) in readings(word) and len(word) > 3


def _by_sense_counts(language: Language, wordnet: WordNet) -> dict[str, list[str]]:
    """For the rarer words that were not judged: common words whose main sense is theirs."""
    frequency = get_frequency_dict(language)
    is_word: Callable[[str, str], bool] = _is_japanese_word if language == "ja" else _is_english_word
    synonyms = {}
    for word, senses in list(wordnet.senses.items()):
        if frequency.get(word, 0) < _KNOWN:
            continue
        for pos, synset_pos in _SYNSET_POS.items():
            others = {
                member
                for synset in senses
                if synset.endswith(synset_pos)
                for member in wordnet.members[synset]
            }
            if not others or not is_word(word, pos):
                continue
            close = [
                other
                for other in sorted(others - {word})
                if frequency.get(other, 0) >= _COMMON
                and _shared_sense(wordnet, word, other, synset_pos) > 0.7
                and _shared_sense(wordnet, other, word, synset_pos) > 0.55
                and is_word(other, pos)
                and (language == "en" or _is_japanese_synonym(wordnet, word, other))
            ]
            synonyms[f"{word} {_POS[pos]}"] = sorted(close, key=lambda other: -frequency[other])[
                :_MOST_SYNONYMS
            ]
    return synonyms


def english_polarity(nltk_data: Path) -> dict[str, str]:
    polarity = {}
    for line in (
        (nltk_data / "sentiment/vader_lexicon/vader_lexicon.txt").read_text(encoding="utf-8").splitlines()
    ):
        word, valence, *_ = line.split("\t")
        if abs(float(valence)) >= _LEAST_VALENCE:
            polarity[word] = "+" if float(valence) > 0 else "-"
    for name, sign in (("positive", "+"), ("negative", "-")):
        listed = (nltk_data / f"corpora/opinion_lexicon/{name}-words.txt").read_text(encoding="utf-8")
        polarity |= {word: sign for word in listed.splitlines() if word[:1].isalpha()}
    return {word: sign for word, sign in polarity.items() if word.replace("-", "").isalpha()}


def japanese_polarity(wordnet: WordNet, english: WordNet, english_signs: dict[str, str]) -> dict[str, str]:
    """As judged, and for other words as most of their English translations have it."""
    polarity = {}
    for word, senses in wordnet.senses.items():
        signs = Counter(
            english_signs.get(member, "") for synset in senses for member in english.members[synset]
        )
        if signs and (most := signs.most_common(1)[0])[1] > 0.6 * signs.total():
            polarity[word] = most[0]
    judged = sorted(_judged("ja"), key=lambda entry: bool(entry[2]))
    polarity |= {word: sign for word, _, sign, _ in judged}
    return {word: sign for word, sign in polarity.items() if sign}


def _antonyms(language: Language, wordnet: WordNet) -> dict[str, set[str]]:
    """Direct antonyms, and for English adjectives the words like them: good is opposed to awful too."""
    frequency = get_frequency_dict(language)
    antonyms = {}
    for word, senses in wordnet.senses.items():
        opposed = set(wordnet.antonyms.get(word, ()))
        if frequency.get(word, 0) >= _KNOWN:
            heads = {head for synset in senses for head in wordnet.similar_synsets[synset]} | set(senses)
            opposites = {opposite for head in heads for opposite in wordnet.opposite_synsets[head]}
            opposites |= {like for opposite in opposites for like in wordnet.similar_synsets[opposite]}
            members = {member for synset in opposites for member in wordnet.members[synset]}
            opposed |= {member for member in members if frequency.get(member, 0) >= _COMMON * 2}
        antonyms[word] = {other for other in opposed if " " not in other and other != word}
    return antonyms


def write_index(language: Language, wordnet: WordNet, polarity: dict[str, str]) -> None:
    antonyms = _antonyms(language, wordnet)
    synonyms = _by_sense_counts(language, wordnet)
    synonyms |= {f"{word} {_POS[pos]}": kept for word, pos, _, kept in _judged(language)}
    for key, words in synonyms.items():
        word = key.split()[0]
        antonyms[word] = antonyms.get(word, set()) - (set(words) - wordnet.antonyms.get(word, set()))
        synonyms[key] = [
            other
            for other in words
            if other not in antonyms[word] and {polarity.get(word), polarity.get(other)} != {"+", "-"}
        ]
    shared = {synset: members for synset, members in wordnet.members.items() if len(members) > 1}
    tables = {
        "synonyms": {key: " ".join(words) for key, words in synonyms.items()},
        "antonyms": {word: " ".join(sorted(words)) for word, words in antonyms.items()},
        "polarity": polarity,
        "synsets": {synset: "|".join(members).lower() for synset, members in shared.items()},
        "senses": {
            word: " ".join(f"{synset}:{count}" for synset, count in senses.items() if synset in shared)
            for word, senses in wordnet.senses.items()
            if " " not in word
        },
    }
    for name, table in tables.items():
        write_table(table_path(language, name), {key: value for key, value in table.items() if value})


def write_idioms(wordnet: WordNet) -> None:
    """Japanese entries made of a noun, a particle and a predicate."""
    predicates: dict[str, set[str]] = {}
    for expression in wordnet.senses:
        tokens = japanese.tokenize(expression)
        if len(tokens) == 3 and tokens[1].tag == "助詞-格助詞" and tokens[2].form:
            predicates.setdefault(tokens[0].surface, set()).add(tokens[2].lemma)
    write_table(IDIOMS, {noun: " ".join(sorted(words)) for noun, words in predicates.items()})
