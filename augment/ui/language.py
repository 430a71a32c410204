"""The interface language: the visitor's choice, else the link's, else the browser's."""

import streamlit as st

from augment.messages import message
from augment.text.tokens import Language

LANGUAGES: dict[Language, str] = {"en": "English", "ja": "日本語"}
_KEY = "interface_language"


def _browser_language() -> str:
    return "ja" if (st.context.locale or "").lower().startswith("ja") else "en"


def interface_language() -> str:
    """Only a page's own thread knows its visitor: pass the result to jobs and download callbacks."""
    if st.session_state.get(_KEY) not in LANGUAGES:
        linked = st.query_params.get("lang", "")
        st.session_state[_KEY] = linked if linked in LANGUAGES else _browser_language()
    return st.session_state[_KEY]


def chosen_language() -> str | None:
    """The language, where it is not the browser's own and so must be kept over a reload."""
    language = interface_language()
    return None if language == _browser_language() else language


def t(key: str, /, **values: object) -> str:
    """A message in the visitor's language. Values are not escaped: see `escape_markdown`."""
    return message(key, interface_language(), **values)


def language_switch() -> None:
    st.segmented_control(
        t("app.language"),
        list(LANGUAGES),
        format_func=LANGUAGES.__getitem__,
        key=_KEY,
        required=True,
        label_visibility="collapsed",
        persist_state="session",
        size="small",
    )
