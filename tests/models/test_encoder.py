import numpy as np
import torch
import transformers

from augment.models import ENCODER, sentence_encoder
from augment.models.hub import fetch


def test_embeddings_are_those_of_the_plain_network_and_tokenizer(starter):
    texts = [*starter["en"].texts[:4], *starter["ja"].texts[:4], "𓀀 ＡＢＣ", "ok"]
    inputs = transformers.AutoTokenizer.from_pretrained(fetch(ENCODER))(
        texts, padding=True, return_tensors="pt"
    )
    with torch.inference_mode():
        states = transformers.AutoModel.from_pretrained(fetch(ENCODER))(**inputs).last_hidden_state
    plain = torch.nn.functional.normalize((states * inputs["attention_mask"][..., None]).sum(1)).numpy()

    encoder = sentence_encoder()
    unpadded = [
        ids[mask == 1][1:-1].tolist()
        for ids, mask in zip(inputs["input_ids"], inputs["attention_mask"], strict=True)
    ]
    assert encoder.piece_ids(texts) == unpadded
    assert np.all((encoder.embed(texts) * plain).sum(axis=1) > 0.999)
