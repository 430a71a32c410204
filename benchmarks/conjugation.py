"""How often a replaced Japanese verb or adjective is wrongly conjugated.

    python -m benchmarks.conjugation

The judge shares nothing with the product: MeCab with IPAdic parses the result, and the form that it finds
must be one that the next word can follow. A misparse counts against us, and every failure is printed.
"""

import sys
from collections.abc import Iterator

import fugashi
import ipadic

from augment import Augmenter, Candidate
from augment.text import parse
from augment.text.candidate import Edit
from augment.text.tokens import ADJECTIVE, VERB
from benchmarks.samples import mixed_texts, print_table

# Faults found in these first rows were fixed, so they no longer measure anything.
DEVELOPMENT_ROWS = 3_000
_judge = fugashi.GenericTagger(ipadic.MECAB_ARGS)
_BEFORE_VERB_ENDINGS = {
    ("ます", "たい", "ながら", "つつ"): ("連用形",),
    ("ない", "ぬ", "れる", "られる", "せる", "させる"): ("未然形",),
    ("ば",): ("仮定形",),
}


def _reading(text: str, start: int) -> tuple[list[str], str, list[str]]:
    """The features of the last conjugating word that starts here, and the word after it with its features."""
    nodes = [(node.surface, list(node.feature)) for node in _judge(text[start:])] + [("", ["*"] * 7)]
    at = 0
    # IPAdic splits some compound verbs that UniDic keeps whole.
    while nodes[at][1][0] not in ("動詞", "形容詞") and at + 2 < len(nodes) and at < 1:
        at += 1
    return nodes[at][1], *nodes[at + 1]


def is_well_formed(source: str, edit: Edit) -> bool:
    word, following, after = _reading(edit.replacement + source[edit.end :], 0)
    if word[0] not in ("動詞", "形容詞"):
        return False
    kind, form = word[4:6]
    if word[0] == "動詞" and after[0] in ("助詞", "助動詞", "動詞"):
        if (
            after[6] in ("て", "で", "た", "だ", "たり", "だり", "てる", "でる", "ちゃう", "じゃう")
            and form != "基本形"
        ):
            changes_sound = kind.startswith("五段") and "サ行" not in kind
            voiced = any(row in kind for row in ("ガ行", "ナ行", "バ行", "マ行"))
            return form == ("連用タ接続" if changes_sound else "連用形") and voiced == (
                following[0] in "でだじ"
            )
        for endings, forms in _BEFORE_VERB_ENDINGS.items():
            if after[6] in endings:
                return form in forms
    original = _reading(source, edit.start)[0]
    needs_ending = after[6] in ("た", "て", "ない", "ば", "ます")
    return (form == "基本形") == (original[5] == "基本形") and not (form == "基本形" and needs_ending)


def _conjugating_edits(candidates: list[Candidate]) -> Iterator[tuple[str, Edit]]:
    if candidates:
        source = candidates[0].source
        starts = {token.start for token in parse(source, "ja").tokens if token.pos in (VERB, ADJECTIVE)}
        edits = dict.fromkeys(
            edit for candidate in candidates for edit in candidate.edits if edit.start in starts
        )
        yield from ((source, edit) for edit in edits)


def rows() -> Iterator[list[str]]:
    for method, options, count in (
        ("synonym", {}, 3_000),
        ("synonym", {"as_published": True}, 1_000),
        ("mlm", {"masks": 5}, 45),
    ):
        results = Augmenter(method, language="ja", **options).augment(
            mixed_texts("ja", DEVELOPMENT_ROWS + count)[DEVELOPMENT_ROWS:], 4
        )
        edits = [pair for candidates in results for pair in _conjugating_edits(candidates)]
        wrong = [(source, edit) for source, edit in edits if not is_well_formed(source, edit)]
        if "as_published" not in options:
            for source, (start, end, replacement, _) in wrong:
                before, after = source[max(0, start - 6) : start], source[end : end + 6]
                print(f"  {before}[{source[start:end]}→{replacement}]{after}", file=sys.stderr)
        name = f"`{method}`" + " as published" * ("as_published" in options)
        yield [name, f"{len(edits):,}", f"{len(wrong) / len(edits):.1%}"]


if __name__ == "__main__":
    print_table(["Method", "Verb and adjective replacements", "Wrongly conjugated"], rows())
