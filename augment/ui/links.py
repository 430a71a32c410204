"""Settings in the page's address, under names and values that are the same in both languages.

    method = st.selectbox(..., **linked("compare.method", "eda", one_of(METHODS)))

A link is anyone's input, so each value passes a parser, and one that fails leaves the default.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import urlencode

import streamlit as st

from augment.ui.language import t

T = TypeVar("T")
Parser = Callable[[str], T]
"""Turns a parameter into a value, or raises ValueError."""


def encode(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(encode, value))
    return str(int(value) if isinstance(value, bool) else value)


def one_of(options: Iterable[T]) -> Parser[T]:
    known = {encode(option): option for option in options}

    def parse(parameter: str) -> T:
        if parameter not in known:
            raise ValueError(parameter)
        return known[parameter]

    return parse


def some_of(options: Iterable[T]) -> Parser[list[T]]:
    one = one_of(options)
    return lambda parameter: [one(part) for part in dict.fromkeys(parameter.split(",")) if part]


def between(low: float, high: float) -> Parser[Any]:
    """A number of the same type as `low`."""

    def parse(parameter: str) -> float:
        value = type(low)(parameter)
        if not low <= value <= high:
            raise ValueError(parameter)
        return value

    return parse


def text_up_to(length: int) -> Parser[str]:
    def parse(parameter: str) -> str:
        if len(parameter) > length or re.search("[\0\ud800-\udfff]", parameter):
            raise ValueError(parameter)
        return parameter

    return parse


flag = one_of([False, True])


@dataclass
class _PageLink:
    unread: dict[str, str] = field(default_factory=dict)
    """Parameters that the visitor arrived with and no widget has taken yet."""
    defaults: dict[str, object] = field(default_factory=dict)
    """By widget key. A value equal to its default stays out of the address."""


def _page_link() -> _PageLink:
    pages = st.session_state.setdefault("links.pages", {})
    return pages.setdefault(st.session_state.get("links.page"), _PageLink())


def _parameter_name(key: str) -> str:
    return re.split("[./]", key)[-1]


def enter_page(page: str) -> bool:
    """Note which page is about to run. True if a link with settings has just led here."""
    if st.session_state.get("links.page") == page:
        return False
    st.session_state["links.page"] = page
    _page_link().unread = st.query_params.to_dict()
    return bool(_page_link().unread)


def from_link(key: str, default: T, parse: Parser[T]) -> dict[str, Any]:
    """Like `linked`, for what a link may set but the address never shows, such as the visitor's text."""
    parameter = _page_link().unread.pop(_parameter_name(key), None)
    if parameter is not None:
        with suppress(ValueError):
            st.session_state[key] = parse(parameter)
    st.session_state.setdefault(key, default)
    return {"key": key, "persist_state": "session"}


def linked(key: str, default: T, parse: Parser[T], *, always: bool = False) -> dict[str, Any]:
    """Keyword arguments for a widget whose value is kept across pages and in the address.

    The parameter is named by the last part of `key`. Give the widget no default of its own.
    Set `always` where the default depends on the visitor, so that the link does not.
    """
    _page_link().defaults[key] = None if always else default
    return from_link(key, default, parse)


def link_query(extra: Mapping[str, object]) -> str:
    """The current page's settings as a query string."""
    settings = {
        _parameter_name(key): value
        for key, default in _page_link().defaults.items()
        if (value := st.session_state.get(key)) != default
    }
    parameters = {name: encode(value) for name, value in {**settings, **extra}.items() if value is not None}
    return urlencode(parameters, safe=",")


def show_link(extra: Mapping[str, object] | None = None) -> None:
    """The link to this page as it stands, ready to copy. It opens in its reader's own language."""
    st.caption(t("app.link_help"))
    query = link_query(extra or {})
    st.code(f"{st.context.url}{'?' if query else ''}{query}", language=None, wrap_lines=True)
