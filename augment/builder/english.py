"""The tables of English word forms and fixed expressions."""

from collections import defaultdict

from lemminflect import getAllInflections, getInflection
from wordfreq import zipf_frequency

from augment.builder.wordnets import WordNet
from augment.text.english.forms import COMPOUNDS, INFLECTIONS, READINGS
from augment.text.english.parsing import STOP_WORDS
from augment.text.tables import write_table

_TAGS = {
    "n": ("NOUN", ("NN", "NNS")),
    "v": ("VERB", ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG")),
    "a": ("ADJ", ("JJ", "JJR", "JJS")),
    "r": ("ADV", ("RB",)),
}
_LEAST_ZIPF = 1.8
# A form this much rarer than its lemma is one that people avoid: informations, funner.
_MOST_ZIPF_GAP = {"NNS": 2.2, "JJR": 2.6, "JJS": 2.8}


def _forms(lemma: str, pos: str) -> dict[str, str]:
    upos, tags = _TAGS[pos]
    forms = {tags[0]: lemma}
    for tag in tags[1:]:
        for form in getInflection(lemma, tag, inflect_oov=not getAllInflections(lemma, upos) and pos != "a"):
            zipf = zipf_frequency(form, "en")
            in_use = zipf and zipf_frequency(lemma, "en") - zipf < _MOST_ZIPF_GAP.get(tag, 9)
            if form.isalpha() and in_use and (tag != "NNS" or form != lemma):
                forms[tag] = form
                break
    return forms


def write_forms(wordnet: WordNet) -> None:
    inflections: dict[str, dict[str, str]] = defaultdict(dict)
    readings: dict[str, dict[str, str]] = defaultdict(dict)
    lemmas = [
        (sum(count + 1 for synset, count in senses.items() if synset.endswith(pos)), lemma, pos)
        for lemma, senses in wordnet.senses.items()
        if lemma.isalpha() and zipf_frequency(lemma, "en") >= _LEAST_ZIPF
        # Synsets that spell it with a capital are names.
        for pos in {synset[-1] for synset in senses if lemma in wordnet.members[synset]}
    ]
    # The commonest lemma comes last, and so wins a form that two share: "found", "leaves".
    for _, lemma, pos in sorted(lemmas):
        for tag, form in _forms(lemma, pos).items():
            inflections[lemma][tag] = form
            readings[form][tag] = lemma
    for word, by_tag in readings.items():
        # WordNet lists some plurals and comparatives as lemmas of their own.
        for base, inflected in (("NN", "NNS"), ("JJ", "JJR"), ("JJ", "JJS")):
            if base in by_tag and inflected in by_tag and zipf_frequency(by_tag[inflected], "en") > 3.5:
                del by_tag[base], inflections[word][base]
    # A plural with no ending, which nothing singular can replace.
    for word in ("people", "police", "cattle", "clothes"):
        readings[word], inflections[word] = {"NNS": word}, {"NNS": word}
    for path, table in ((READINGS, readings), (INFLECTIONS, inflections)):
        write_table(
            path,
            {
                word: " ".join(f"{tag}:{form}" for tag, form in sorted(tags.items()))
                for word, tags in table.items()
            },
        )


def write_compounds(wordnet: WordNet) -> None:
    endings: dict[str, set[str]] = defaultdict(set)
    for expression in wordnet.senses:
        parts = expression.split()
        common = all(part.isalpha() and zipf_frequency(part, "en") > 2.5 for part in parts)
        if (
            len(parts) in (2, 3)
            and common
            and not STOP_WORDS.issuperset(parts)
            and not (parts[0] == "the" and len(parts) == 2)
        ):
            endings[" ".join(parts[:2])].add(parts[2] if len(parts) == 3 else ".")
    write_table(COMPOUNDS, {start: " ".join(sorted(rest)) for start, rest in endings.items()})
