"""Long runs. Each has a thread, belongs to one visitor, and outlives reruns and changes of page."""

import threading
import time
from collections.abc import Callable
from typing import Any, Literal

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from augment.errors import AugmentError
from augment.models.turns import background
from augment.ui.language import t
from augment.ui.memory import hand_back
from augment.ui.safety import explain, friendly_errors, show_error

MAX_RUNNING = 2
MAX_WAITING = 60
# Long enough for a browser to reconnect after the Wi-Fi drops.
ABSENCE_SECONDS = 30.0
REFRESH_SECONDS = 0.7

State = Literal["waiting", "running", "done", "stopped", "failed"]

_queue: list["Job"] = []
_queue_changed = threading.Condition()


class _Stopped(BaseException):
    """Not an Exception, so that no handler inside the work takes it for a failure."""


class Job:
    """`work` is given the job, for its `progress` and an interim `result`. It must not call Streamlit."""

    def __init__(self, work: Callable[["Job"], Any], is_watched: Callable[[], bool]) -> None:
        self.state: State = "waiting"
        self.share = 0.0
        self.result: Any = None
        self.error: AugmentError | None = None
        self._is_watched = is_watched
        self._last_watched = time.monotonic()
        self._stop_asked = False
        with _queue_changed:
            if len(_queue) >= MAX_RUNNING + MAX_WAITING:
                raise AugmentError("app.too_many_jobs")
            _queue.append(self)
        self._thread = threading.Thread(target=self._run, args=(work,), name="job", daemon=True)
        self._thread.start()

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")

    def progress(self, share: float) -> None:
        """A `Progress`. This is where the work ends once it is stopped or its tab is gone."""
        self.share = min(max(share, 0.0), 1.0)
        if self._is_watched():
            self._last_watched = time.monotonic()
        if self._stop_asked or time.monotonic() - self._last_watched > ABSENCE_SECONDS:
            raise _Stopped

    def stop(self) -> None:
        self._stop_asked = True

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def jobs_ahead(self) -> int:
        with _queue_changed:
            return _queue.index(self) if self in _queue else 0

    def _run(self, work: Callable[["Job"], Any]) -> None:
        try:
            with _queue_changed:
                while not _queue_changed.wait_for(lambda: self.jobs_ahead() < MAX_RUNNING, REFRESH_SECONDS):
                    self.progress(0.0)
            self.progress(0.0)
            self.state = "running"
            with background():
                self.result = work(self)
            self.state = "done"
        except _Stopped:
            self.state = "stopped"
        except Exception as error:
            # A copy, because the traceback would keep all of the work's data alive.
            explained = explain(error)
            self.error = type(explained)(explained.key, **explained.values)
            self.state = "failed"
        finally:
            with _queue_changed:
                _queue.remove(self)
                _queue_changed.notify_all()
            hand_back()


def _tab_is_open() -> Callable[[], bool]:
    context = get_script_run_ctx()
    assert context is not None
    session = context.session_id
    return lambda: not runtime.exists() or bool(runtime.get_instance().is_active_session(session))


def current_job(key: str) -> Job | None:
    return st.session_state.get(f"job.{key}")


def is_active(key: str) -> bool:
    """For widgets drawn before `watch_job`, which draws the page again if the job ends in between."""
    job = current_job(key)
    active = st.session_state[f"seen_active.{key}"] = job is not None and job.active
    return active


def forget_job(key: str) -> None:
    if job := st.session_state.pop(f"job.{key}", None):
        job.stop()


def start_job(key: str, work: Callable[[Job], Any]) -> Job:
    """Start `work` in place of this visitor's last job of the same key."""
    job = Job(work, _tab_is_open())
    forget_job(key)
    st.session_state[f"job.{key}"] = job
    return job


def watch_job(key: str, draw: Callable[[Job], None] | None = None, *, label: str | None = None) -> Job | None:
    """Show the job's progress and Stop button, or how it ended, and then what `draw` makes of it.

    While the job is active only this part is redrawn. The whole page runs once more when it ends.
    """
    job = current_job(key)
    if job is None:
        return None
    was_active = st.session_state.pop(f"seen_active.{key}", False) or job.active

    @st.fragment(run_every=REFRESH_SECONDS if was_active else None)
    def panel() -> None:
        if was_active and not job.active:
            st.rerun()
        with st.container():
            _show_state(job, key, label or t("app.working"))
        if draw:
            with friendly_errors():
                draw(job)

    panel()
    return job


def _show_state(job: Job, key: str, label: str) -> None:
    if job.active:
        waiting = job.state == "waiting" and job.jobs_ahead() >= MAX_RUNNING
        text = t("app.waiting", count=job.jobs_ahead()) if waiting else f"{label} {job.share:.0%}"
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            st.progress(job.share, text)
            st.button(t("app.stop"), icon=":material/stop:", key=f"stop.{key}", on_click=job.stop)
    elif job.error:
        show_error(job.error)
    elif job.state == "stopped":
        st.info(t("app.stopped"), icon=":material/stop_circle:")
