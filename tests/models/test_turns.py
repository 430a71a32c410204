import threading
import time
from contextlib import nullcontext

from augment.models import turns
from augment.models.turns import background, turn


def test_a_waiting_person_goes_before_a_long_run_that_asked_first(monkeypatch):
    monkeypatch.setattr(turns, "BACKGROUND_PATIENCE_SECONDS", 1e6)
    order = []

    def work(name, context):
        with context, turn(), turn():
            order.append(name)

    threads = [
        threading.Thread(target=work, args=row) for row in (("run", background()), ("person", nullcontext()))
    ]
    with turn():
        for count, thread in enumerate(threads, start=1):
            thread.start()
            while len(turns._waiting) < count:
                time.sleep(0.001)
    for thread in threads:
        thread.join()
    assert order == ["person", "run"]
