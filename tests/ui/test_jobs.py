import errno
import threading
import time

import pytest
from streamlit.testing.v1 import AppTest

from augment.errors import AugmentError
from augment.ui import jobs
from augment.ui.jobs import Job


def watched():
    return True


def until_stopped(job):
    job.result = "first"
    while True:
        job.progress(0.5)
        time.sleep(0.005)


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def finished(job):
    job.wait(20)
    assert not job.active
    return job


def test_a_finished_job_has_its_result():
    job = finished(Job(lambda job: 42, watched))
    assert (job.state, job.result, job.error) == ("done", 42, None)


def test_a_stopped_job_keeps_what_it_finished():
    job = Job(until_stopped, watched)
    eventually(lambda: job.result)
    job.stop()
    assert (finished(job).state, job.result) == ("stopped", "first")


def test_a_job_outlives_a_short_absence_and_stops_after_a_long_one(monkeypatch):
    job = Job(until_stopped, lambda: False)
    eventually(lambda: job.share)
    assert job.active
    monkeypatch.setattr(jobs, "ABSENCE_SECONDS", 0.0)
    assert finished(job).state == "stopped"


@pytest.mark.parametrize(
    ("error", "key"),
    [
        (AugmentError("app.bad_port", port=1), "app.bad_port"),
        (OSError(errno.ENOSPC, "No space left on device"), "app.disk_full"),
        (MemoryError(), "app.out_of_memory"),
        (KeyError("another visitor's text"), "app.unexpected"),
    ],
)
def test_a_failure_becomes_a_message_and_frees_its_place(error, key):
    def fail(job):
        raise error

    for _ in range(jobs.MAX_RUNNING + 1):
        job = finished(Job(fail, watched))
        assert (job.state, job.error.key) == ("failed", key)


def test_jobs_past_the_limit_wait_in_order_and_then_are_refused(monkeypatch):
    monkeypatch.setattr(jobs, "MAX_WAITING", 2)
    release = threading.Event()
    running = [Job(lambda job: release.wait(20), watched) for _ in range(jobs.MAX_RUNNING)]
    cancelled, last = Job(lambda job: "ran", watched), Job(lambda job: "ran", watched)
    with pytest.raises(AugmentError, match="Too many"):
        Job(until_stopped, watched)
    assert (last.state, last.jobs_ahead()) == ("waiting", jobs.MAX_RUNNING + 1)

    cancelled.stop()
    assert (finished(cancelled).state, cancelled.result) == ("stopped", None)
    release.set()
    assert [finished(job).state for job in [*running, last]] == ["done"] * (jobs.MAX_RUNNING + 1)


def test_a_button_is_not_left_disabled_by_a_job_that_ends_while_the_page_is_drawn():
    def page():
        import threading

        import streamlit as st

        from augment.ui.jobs import current_job, is_active, start_job, watch_job

        release = threading.Event()
        job = current_job("run") or start_job("run", lambda job: release.wait(20))
        st.button("Run", disabled=is_active("run"))
        release.set()
        job.wait(20)
        watch_job("run")

    assert not AppTest.from_function(page, default_timeout=60).run().button[0].disabled
