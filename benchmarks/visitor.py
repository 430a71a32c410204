"""A visitor without a browser. It speaks Streamlit's own protocol, so thirty of them cost almost nothing."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect

from benchmarks.live_app import PATIENCE_SECONDS


class Visitor:
    def __init__(self, connection: ClientConnection, page: str, query: str) -> None:
        self._connection, self._page, self._query = connection, page, query
        self._page_hash = ""
        self._widgets: dict[str, WidgetState] = {}
        self._elements: dict[tuple[int, ...], Any] = {}
        self._polling: dict[str, float] = {}
        self.first_candidates_at: float | None = None

    def shown(self, kind: str) -> list[Any]:
        """The page's elements of one kind, from top to bottom."""
        return [getattr(one, kind) for _, one in sorted(self._elements.items()) if one.HasField(kind)]

    def candidates(self) -> list[str]:
        return [html.body for html in self.shown("html") if 'class="candidates"' in html.body]

    def problems(self) -> list[str]:
        alerts = [alert.body for alert in self.shown("alert") if alert.format in (Alert.ERROR, Alert.WARNING)]
        return alerts + [exception.message for exception in self.shown("exception")]

    def _set(self, kind: str, matches: Callable[[Any], bool], **value: Any) -> None:
        [widget] = filter(matches, self.shown(kind))
        self._widgets[widget.id] = WidgetState(id=widget.id, **value)

    def type(self, text: str) -> None:
        self._set("text_area", lambda box: True, string_value=text)

    def choose(self, option: str) -> None:
        def offers_it(group: Any) -> bool:
            return any(one.content == option for one in group.options)

        self._set("button_group", offers_it, string_array_value={"data": [option]})

    def press(self, label: str) -> None:
        self._set("button", lambda button: button.label == label, trigger_value=True)

    def send(self, fragment: str = "") -> None:
        """Send what was typed, chosen and pressed, and read until the script has ended."""
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.query_string, state.context_info.locale = self._page, self._query, "en-US"
        state.page_script_hash = self._page_hash
        state.fragment_id, state.is_auto_rerun = fragment, bool(fragment)
        state.widget_states.widgets.extend(self._widgets.values())
        self._widgets = {key: widget for key, widget in self._widgets.items() if not widget.trigger_value}
        self._connection.send(message.SerializeToString())
        while not self._receive():
            pass

    def answer(self) -> None:
        """Send, then poll as a browser does until nothing on the page is in progress."""
        self.first_candidates_at = None
        self.send()
        while self._polling:
            fragment, seconds = next(iter(self._polling.items()))
            time.sleep(seconds)
            self.send(fragment)

    def _receive(self) -> bool:
        message = ForwardMsg.FromString(self._connection.recv(PATIENCE_SECONDS, decode=False))
        kind = message.WhichOneof("type")
        if kind == "new_session" and not message.metadata.run.fragment_ids:
            self._elements, self._polling = {}, {}
        elif kind == "navigation":
            self._page_hash = message.navigation.page_script_hash
        elif kind == "auto_rerun":
            self._polling[message.auto_rerun.fragment_id] = message.auto_rerun.interval
        elif kind == "delta" and message.delta.HasField("new_element"):
            element = message.delta.new_element
            self._elements[tuple(message.metadata.delta_path)] = element
            if self.first_candidates_at is None and 'class="candidates"' in element.html.body:
                self.first_candidates_at = time.monotonic()
        return kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


@contextmanager
def visiting(url: str, page: str = "", query: str = "") -> Iterator[Visitor]:
    address = url.replace("http", "ws", 1) + "/_stcore/stream"
    with connect(
        address, proxy=None, max_size=None, ping_interval=None, open_timeout=PATIENCE_SECONDS
    ) as connection:
        yield Visitor(connection, page, query)
