"""Downloads, against a loopback server that answers as a model hub does."""

import errno

import huggingface_hub
import pytest

from augment import Augmenter, models
from augment.errors import ModelUnavailableError
from augment.models import is_downloaded, masked_lm
from augment.models.hub import fetch


@pytest.fixture
def hub(loopback_hub, tmp_path, monkeypatch):
    constants, address = huggingface_hub.constants, loopback_hub.address
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(
        constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
    )
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub.file_download.time, "sleep", lambda seconds: None)
    monkeypatch.setattr(models, "_loaded", {})
    monkeypatch.setitem(models.DEFAULT_MODELS, "ja", ("test/first", "test/second"))
    return loopback_hub


def test_the_default_is_the_first_that_can_be_had_and_then_needs_no_network(hub):
    assert masked_lm("ja").name == "test/second"
    assert not any("modeling.py" in path for path in hub.requests)
    hub.offered.add("test/first")
    hub.requests.clear()
    models._loaded.clear()
    assert masked_lm("ja").name == "test/second"
    assert not hub.requests
    fetch("test/first")
    assert masked_lm("ja").name == "test/first"


def test_a_named_model_is_never_substituted(hub):
    with pytest.raises(ModelUnavailableError, match="test/first is not on this machine"):
        Augmenter("mlm", model="test/first").augment(["本を読んだ。"])


def test_a_cut_off_download_is_told_and_the_next_try_works(hub):
    hub.cut_off = True
    with pytest.raises(ModelUnavailableError, match="could not be downloaded"):
        masked_lm("ja", "test/second")
    assert not is_downloaded("test/second")
    hub.cut_off = False
    assert masked_lm("ja", "test/second").name == "test/second"


@pytest.mark.parametrize("file", ["pytorch_model.bin", "config.json"])
def test_a_damaged_copy_is_told_offline_and_mended_online(hub, file):
    (fetch("test/second") / file).write_bytes(b"damaged")
    hub.offered.clear()
    with pytest.raises(ModelUnavailableError, match="damaged"):
        masked_lm("ja", "test/second")
    hub.offered.add("test/second")
    assert masked_lm("ja", "test/second").name == "test/second"


def test_a_full_disk_is_named(hub, monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(huggingface_hub.file_download, "http_get", full)
        with pytest.raises(ModelUnavailableError, match="disk filled up"):
            masked_lm("ja", "test/second")
    assert masked_lm("ja", "test/second").name == "test/second"


def test_what_is_no_masked_lm_is_refused(tmp_path):
    with pytest.raises(ModelUnavailableError, match="neither a folder"):
        masked_lm("en", str(tmp_path / "absent"))
    models.sentence_encoder()
    with pytest.raises(ModelUnavailableError, match="not a masked language model"):
        masked_lm("en", models.ENCODER)
