import errno
import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from augment import AugmentError
from augment.cli import main
from augment.data import downloads
from augment.data.catalogue import CATALOGUE, WRIME_EMOTIONS, is_available, load, load_labelled, load_tagged
from augment.data.downloads import PinnedFile
from augment.messages import message

TRAIN = b'1\t"a fine film \n0\tdull\tand long\n1\tgreat'
TEST = b"0\ta mess\n"


@pytest.fixture
def host(monkeypatch, tmp_path):
    """A loopback server in place of the real host, and an empty cache. `fault` spoils its answers."""
    state = SimpleNamespace(files={}, requests=[], fault=None, folder=tmp_path / "data")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.requests.append(self.path)
            body = state.files[self.path]
            self.send_response(404 if state.fault == "missing" else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write({"cut": body[:5], "changed": body[::-1]}.get(state.fault, body))

        def log_message(self, *arguments):
            pass

    def publish(name, *contents):
        files = []
        for file, content in zip(CATALOGUE[name].files, contents, strict=True):
            state.files[f"/{file.address}"] = content
            files.append(replace(file, checksum=f"sha256:{hashlib.sha256(content).hexdigest()}"))
        monkeypatch.setitem(CATALOGUE, name, replace(CATALOGUE[name], files=tuple(files)))

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(downloads, "HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(downloads, "user_cache_path", lambda *_, **__: tmp_path)
        monkeypatch.delenv("AUGMENT_DATA_DIR", raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        state.publish, state.server = publish, server
        publish("sst2", TRAIN, TEST)
        yield state
        server.shutdown()


def failure(name="sst2"):
    with pytest.raises(AugmentError) as caught:
        load(name)
    return caught.value


def test_a_set_is_downloaded_once_and_only_when_asked_for(host):
    assert not is_available("sst2")
    assert host.requests == []
    shares = []
    data = load("sst2", shares.append)
    assert data.texts == ['"a fine film', "dull\tand long", "great"]
    assert (data.labels, data.test_labels) == (["positive", "negative", "positive"], ["negative"])
    assert shares and shares == sorted(shares)
    assert is_available("sst2")
    assert load("sst2") == data
    assert len(host.requests) == 2


@pytest.mark.parametrize(
    ("fault", "key"),
    [("cut", "data.cut_off"), ("changed", "data.wrong_checksum"), ("missing", "data.unreachable")],
)
def test_a_failed_download_saves_nothing_and_the_next_try_works(host, fault, key):
    host.fault = fault
    assert failure().key == key
    assert not host.folder.exists()
    host.fault = None
    assert len(load("sst2").texts) == 3


def test_offline_the_message_says_which_file_to_put_where(host):
    host.server.shutdown()
    host.server.server_close()
    said = str(failure())
    assert "data/train/sst2/train.txt" in said
    assert str(host.folder / "sst2" / "train.txt") in said
    (host.folder / "sst2").mkdir(parents=True)
    (host.folder / "sst2" / "train.txt").write_bytes(TRAIN)
    (host.folder / "sst2" / "test.txt").write_bytes(TEST)
    assert len(load("sst2").texts) == 3


def test_a_damaged_cache_is_fetched_again(host):
    data = load("sst2")
    (host.folder / "sst2" / "train.txt").write_bytes(TRAIN[:9])
    assert load("sst2") == data
    assert (host.folder / "sst2" / "train.txt").read_bytes() == TRAIN


def test_a_changed_file_in_the_users_own_folder_is_reported_and_left_alone(host, monkeypatch, tmp_path):
    monkeypatch.setenv("AUGMENT_DATA_DIR", str(tmp_path / "own"))
    load("sst2")
    (tmp_path / "own" / "sst2" / "test.txt").write_bytes(b"edited")
    assert failure().key == "data.damaged"
    assert (tmp_path / "own" / "sst2" / "test.txt").read_bytes() == b"edited"


def test_a_full_disk_leaves_no_file_and_the_next_try_works(host, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.replace", full)
        assert "No space left" in str(failure())
    assert list((host.folder / "sst2").iterdir()) == []
    assert len(load("sst2").texts) == 3


def test_a_git_id_is_checked_as_git_computes_it():
    file = PinnedFile("a", None, "git:ce013625030ba8dba906f756967f9e9ca394464a", 6)
    assert file.matches(b"hello\n")
    assert not file.matches(b"hello")


def test_wrime_gives_labels_authors_and_real_line_breaks(host):
    header = ["Sentence", "UserID", *(f"Avg. Readers_{emotion.title()}" for emotion in WRIME_EMOTIONS)]
    rows = [["晴れた\\n嬉しい", "1", "2", *"0" * 7], ['"雨, 寒い"', "2", "0", "1", *"0" * 6]]
    content = "\n".join(map("\t".join, [header, *rows])).encode()
    host.publish("wrime", content)
    host.publish("wrime_sadness", content)
    joy = load("wrime")
    assert (joy.texts, joy.labels, joy.groups) == (
        ["晴れた\n嬉しい", "雨, 寒い"],
        ["joy", "no joy"],
        ["1", "2"],
    )
    assert load("wrime_sadness").labels == ["no sadness", "sadness"]
    assert failure("wrime_sample").key == "data.not_published"


def test_a_tagged_set_comes_with_its_test_sentences(host):
    host.publish("wnut17", b"in\tO\nOslo\tB-location\n\t\nhi\tO\n", b"Ann\tB-person\n")
    data = load_tagged("wnut17")
    assert (data.texts, data.test_entities) == (["in Oslo", "hi"], [((0, 3, "person"),)])
    with pytest.raises(AugmentError, match="entity tags"):
        load_labelled("wnut17")


@pytest.mark.parametrize("name", ["starter_ja", "starter_en"])
def test_a_starter_set_is_what_its_entry_says(name):
    data = load(name)
    assert len(set(data.texts)) == len(data.texts) == CATALOGUE[name].rows
    assert set(data.labels) == set(CATALOGUE[name].classes)


def test_every_set_has_a_title():
    assert all(message(entry.title_key, "ja") for entry in CATALOGUE.values())


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(AugmentError, match=r"neither a file nor a data set.*sst2"):
        load_labelled("sst3")


def test_the_download_command_goes_on_after_a_failure_and_reports_it(host, capsys):
    assert main(["download", "wrime_sample", "sst2"]) == 1
    printed = capsys.readouterr()
    assert "no download address" in printed.err
    assert "Ready: sst2 (Socher et al. 2013; no licence stated)" in printed.out
    assert main(["download", "--list"]) == 0
    here = [line.split()[0] for line in capsys.readouterr().out.splitlines() if line.split()[2] == "here"]
    assert here == ["starter_ja", "starter_en", "sst2"]
