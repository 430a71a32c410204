import pytest
import torch
import transformers

from augment import Augmenter
from augment.models import masked_lm
from augment.models.hub import fetch
from augment.models.pieces import Pieces
from augment.models.questions import Gap
from augment.text import parse

UNIDIC = {"mecab_kwargs": {"mecab_dic": "unidic_lite"}}


def gap(text, word):
    return Gap(text, [(text.index(word), text.index(word) + len(word))])


def plain_probabilities(name, text, word):
    """With no shortcut: the whole network on the tokenizer's own pieces, one of them masked."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(fetch(name))
    network = transformers.AutoModelForMaskedLM.from_pretrained(fetch(name), dtype=torch.float32)
    ids = tokenizer(text)["input_ids"]
    position = [tokenizer.decode([piece]).strip() for piece in ids].index(word)
    ids[position] = tokenizer.mask_token_id
    with torch.inference_mode():
        best = network(torch.tensor([ids])).logits[0, position].softmax(-1).max(0)
    return tokenizer.decode([best.indices]).strip().removeprefix("##"), best.values.item()


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [("en", "I drink coffee every morning.", "coffee"), ("ja", "毎朝、駅まで自転車で行きます。", "自転車")],
)
def test_the_shortcuts_give_the_models_own_probability(language, text, word):
    model = masked_lm(language)
    longer = gap(f"{text} {text[:4]}", word)
    [guesses] = model.guess([longer, gap(text, word)])[1]
    best = next(guesses.ranked(guesses.probabilities))
    expected, probability = plain_probabilities(model.name, text, word)
    assert best.word == expected
    assert best.probability == pytest.approx(
        probability, rel=1e-3 if model.network.dtype == torch.float32 else 0.2
    )


def test_a_mecab_tokenizer_splits_as_in_training(tiny_japanese_bert):
    name = tiny_japanese_bert("bert-base-japanese-v3", **UNIDIC)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    text = "ＡＢＣ１２３ の 朝ごはんにヨーグルトを食べました。"
    [[before, after]] = masked_lm("ja", name).pieces.around([gap(text, "ヨーグルト")])
    word = tokenizer.convert_tokens_to_ids(["ヨーグ", "##ルト"])
    assert before + word + after == tokenizer(text, add_special_tokens=False)["input_ids"]


def test_the_whole_path_runs_on_a_tohoku_style_checkpoint(tiny_japanese_bert):
    name = tiny_japanese_bert("bert-base-japanese-v3", **UNIDIC)
    texts = [
        "駅前の店で昼食を食べた。",
        "朝ごはんにヨーグルトを食べた。[MASK]\0😀",
        "本を読んで、手紙を書いた。",
    ]
    for method in ("mlm", "guided", "finetuned"):
        results = Augmenter(method, model=name, score=True).augment(texts, 4, ["a", "b", "a"])
        added = {edit.replacement for row in results for candidate in row for edit in candidate.edits}
        assert added
        assert not any(mark in word for word in added for mark in ("#", "[", " ", "ルト", "ヨーグ"))
        assert all(candidate.scores["fluency"] > 0 for row in results for candidate in row)
    assert masked_lm("ja", name).pieces.mask not in masked_lm("ja", name).pieces.encode(texts)[1]
    assert Augmenter("mlm", model=name).inspect(texts[0]).model == name


def test_the_whole_word_masking_model_gets_ipadic(tiny_japanese_bert):
    old = masked_lm("ja", tiny_japanese_bert("bert-base-japanese-whole-word-masking"))
    assert "ipadic" in old.pieces._tokenizer.word_tokenizer.mecab.dictionary_info[0]["filename"]
    assert Augmenter("mlm", model=old.name).augment(["駅前の店で昼食を食べた。"])[0]


@pytest.mark.parametrize("kind", ["bert", "distilbert"])
def test_any_architecture_gives_its_own_logits_and_can_be_fine_tuned(kind, tiny_japanese_bert):
    name = tiny_japanese_bert(kind, **UNIDIC)
    if kind == "distilbert":
        size = transformers.AutoConfig.from_pretrained(name).vocab_size
        config = transformers.DistilBertConfig(
            vocab_size=size, dim=32, n_layers=3, n_heads=2, hidden_dim=64, initializer_range=0.1
        )
        transformers.DistilBertForMaskedLM(config).save_pretrained(name)
    model, plain = masked_lm("ja", name), transformers.AutoModelForMaskedLM.from_pretrained(name)
    texts = ["駅前の店で昼食を食べた。", "昼食を作った。", "本を読んで、昼食を食べた。"]
    probes = model.probes([gap(text, "昼食") for text in texts])
    with torch.inference_mode():
        expected = torch.cat([plain(torch.tensor([ids])).logits[0, positions] for ids, positions in probes])
        assert torch.allclose(model.logits(probes).float(), expected, atol=0.05)
    assert any(Augmenter("finetuned", model=name).augment(texts, 2, ["a", "b", "a"]))


def test_the_small_xlm_tokenizer_cuts_around_masks_as_the_full_one_does(starter):
    name = "FacebookAI/xlm-roberta-base"
    full, small = (
        Pieces(transformers.AutoTokenizer.from_pretrained(fetch(name))),
        masked_lm("ja", name).pieces,
    )
    documents = map(parse, [*starter["ja"].texts[:40], *starter["en"].texts[:40], "猫が\n好き 😀 です"])
    gaps = [Gap(document.text, [token[:2]]) for document in documents for token in document.tokens]
    assert small.around(gaps) == full.around(gaps)
    assert (small.mask, small.opening, small.closing) == (full.mask, full.opening, full.closing)
    assert all(small.spelling(piece) == full.spelling(piece) for piece in [*range(3_000), full.mask])
