import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

from augment.data.catalogue import load_labelled

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def starter():
    """The starter sets, by language."""
    return {language: load_labelled(f"starter_{language}") for language in ("ja", "en")}


@pytest.fixture(scope="session")
def tiny_japanese_bert(tmp_path_factory):
    """Builds a checkpoint laid out as Tohoku University's are: MeCab, WordPiece and `.bin` weights."""
    import torch
    from transformers import BertConfig, BertForMaskedLM

    words = """
        駅前 の 店 で 昼食 を 食べ た 。 に 朝 ごはん ヨーグ ##ルト ##店 本 読ん 、 手紙 書い カフェ
        食堂 学校 公園 料理 果物 雑誌 買っ 飲ん 作っ 見 映画 は とても 面白かっ 楽しかっ A ##B ##C 1
        ##2 ##3 [ ] が ##べ 食 まし"""
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words.split()]

    def build(name, **tokenizer_settings):
        folder = tmp_path_factory.mktemp("model") / name
        config = BertConfig(
            vocab_size=len(vocabulary),
            hidden_size=32,
            num_hidden_layers=3,
            num_attention_heads=2,
            intermediate_size=64,
            initializer_range=0.1,
        )
        config.save_pretrained(folder)
        torch.manual_seed(0)
        torch.save(BertForMaskedLM(config).state_dict(), folder / "pytorch_model.bin")
        (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n", encoding="utf-8")
        tokenizer = {
            "tokenizer_class": "BertJapaneseTokenizer",
            "do_lower_case": False,
            "word_tokenizer_type": "mecab",
            "subword_tokenizer_type": "wordpiece",
        }
        (folder / "tokenizer_config.json").write_text(json.dumps(tokenizer | tokenizer_settings))
        return str(folder)

    return build


@pytest.fixture
def loopback_hub(tiny_japanese_bert):
    """A server that answers as a model hub does, with the tiny checkpoint under each name in `offered`."""
    files = {path.name: path.read_bytes() for path in Path(tiny_japanese_bert("tiny")).iterdir()}
    files["modeling.py"] = b"raise SystemExit"
    commit = "a" * 40
    state = SimpleNamespace(offered={"test/second"}, cut_off=False, requests=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.requests.append(self.path)
            file = self.path.rsplit("/", 1)[1]
            listing = {"id": "test", "sha": commit, "siblings": [{"rfilename": name} for name in files]}
            body = files.get(file, json.dumps(listing).encode())
            self.send_response(200 if any(name in self.path for name in state.offered) else 403)
            self.send_header("Content-Length", len(body))
            self.send_header("ETag", hashlib.sha1(body).hexdigest())
            self.send_header("X-Repo-Commit", commit)
            self.end_headers()
            if self.command == "GET" and not (state.cut_off and file.endswith(".bin")):
                self.wfile.write(body)

        do_HEAD = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        state.address = f"http://127.0.0.1:{server.server_port}"
        yield state
        server.shutdown()
