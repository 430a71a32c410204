import pytest

from augment.errors import AugmentError
from augment.ui.warmup import NotReadyError, retry_failures, shared


def test_a_load_runs_once_and_a_failed_one_only_again_when_asked():
    tries = []

    def load(progress):
        tries.append(1)
        if len(tries) == 1:
            raise AugmentError("app.disk_full")
        return "model"

    def ask():
        try:
            return shared("flaky", "app.working", load)
        except NotReadyError as not_ready:
            not_ready.load.finished.wait(20)
        return shared("flaky", "app.working", load)

    for _ in range(2):
        with pytest.raises(NotReadyError) as failure:
            ask()
        assert failure.value.load.error.key == "app.disk_full"
    retry_failures()
    assert [ask(), ask()] == ["model", "model"]
    assert len(tries) == 2
