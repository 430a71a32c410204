"""Reads WordNet 3.0 and the Japanese WordNet, which share their synset ids."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_SENSE_KEY_POS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_ANTONYM, _SIMILAR, _ALSO_SEE = "!", "&", "^"


@dataclass
class WordNet:
    """Synset ids look like `00001740-v`."""

    members: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    senses: dict[str, dict[str, int]] = field(default_factory=lambda: defaultdict(dict))
    """For each word, how often each of its synsets was counted in tagged text."""
    antonyms: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    opposite_synsets: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    similar_synsets: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


def read_english(nltk_data: Path) -> WordNet:
    folder = nltk_data / "corpora/wordnet"
    wordnet = WordNet()
    antonym_links = []
    for pos, name in _FILES.items():
        for line in (folder / f"data.{name}").read_text(encoding="utf-8").splitlines():
            if line.startswith(" "):
                continue
            fields = line.split()
            synset, after_words = f"{fields[0]}-{pos}", 4 + 2 * int(fields[3], 16)
            # An adjective may end in a marker of its position, such as "(p)".
            wordnet.members[synset] = [
                re.sub(r"\(\w+\)$", "", word).replace("_", " ") for word in fields[4:after_words:2]
            ]
            for at in range(after_words + 1, after_words + 1 + 4 * int(fields[after_words]), 4):
                symbol, offset, target_pos, word_numbers = fields[at : at + 4]
                target = f"{offset}-{target_pos.replace('s', 'a')}"
                if symbol == _ANTONYM:
                    wordnet.opposite_synsets[synset].add(target)
                    antonym_links.append(
                        (synset, int(word_numbers[:2], 16), target, int(word_numbers[2:], 16))
                    )
                elif pos == "a" and symbol in (_SIMILAR, _ALSO_SEE):
                    wordnet.similar_synsets[synset].add(target)
    for synset, number, target, target_number in antonym_links:
        word, opposite = wordnet.members[synset][number - 1], wordnet.members[target][target_number - 1]
        wordnet.antonyms[word.lower()].add(opposite.lower())
    for line in (folder / "index.sense").read_text(encoding="utf-8").splitlines():
        key, offset, _, count = line.split()
        word, sense = key.split("%")
        wordnet.senses[word.replace("_", " ")][f"{offset}-{_SENSE_KEY_POS[sense[0]]}"] = int(count)
    return wordnet


def read_japanese(nltk_data: Path, english: WordNet) -> WordNet:
    """The Japanese WordNet has no counts or links of its own, so it borrows those of the English synsets."""
    wordnet = WordNet()
    for line in (nltk_data / "corpora/omw-1.4/jpn/wn-data-jpn.tab").read_text(encoding="utf-8").splitlines():
        synset, kind, *rest = line.split("\t")
        if kind != "jpn:lemma":
            continue
        # "+する", "+な" and the like say how a word is used, and are no part of it.
        word = rest[0].split("+")[0].strip()
        if word and word not in wordnet.members[synset]:
            wordnet.members[synset].append(word)
            wordnet.senses[word][synset] = sum(
                english.senses[member.lower()].get(synset, 0) for member in english.members[synset]
            )
    for word, synsets in wordnet.senses.items():
        for synset in synsets:
            for opposite in english.opposite_synsets[synset]:
                wordnet.antonyms[word].update(set(wordnet.members[opposite]) - {word})
    return wordnet
