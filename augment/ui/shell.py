"""What surrounds every page: navigation, heading, language switch and address."""

import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import streamlit as st

from augment.augmenter import Augmenter
from augment.ui.examples import EXAMPLES, FIRST_EXAMPLE
from augment.ui.language import chosen_language, interface_language, language_switch, t
from augment.ui.links import enter_page, link_query
from augment.ui.memory import bound_growth
from augment.ui.safety import friendly_errors
from augment.ui.theme import ASSETS, asset

_STYLE = f"<style>{asset('app.css')}</style>"
_address = st.components.v2.component("address", js=asset("address.js"))


def _read_word_tables() -> None:
    Augmenter("eda").augment([EXAMPLES[name] for name in FIRST_EXAMPLE.values()])


@asynccontextmanager
async def head_start(app: object) -> AsyncIterator[None]:
    """Get ready for the first page while the browser is still fetching its scripts."""
    bound_growth()
    threading.Thread(target=_read_word_tables, daemon=True).start()
    yield


def _update_address(key: str, page: str, keep: bool = False) -> None:
    query = None if keep else link_query({"lang": chosen_language()})
    _address(key=key, data={"query": query, "language": interface_language(), "page": page})


def show_page(names: Sequence[str]) -> None:
    """Run the page that was asked for. `names` are the scripts in pages/, the home page first."""
    # No Material icons on pages: browsers would fetch them from Google for the tab.
    pages = [st.Page(f"pages/{name}.py", title=t(f"app.{name}"), default=name == names[0]) for name in names]
    page = st.navigation(pages, position="top")
    name = page.url_path or names[0]
    st.set_page_config(f"{page.title} · Mizumashi", str(ASSETS / "icon.svg"), layout="wide")
    st.logo(str(ASSETS / "logo.svg"), size="large")
    st.html(_STYLE)

    # Before the page, which may be slow or stop early, and again once its widgets have read the link.
    _update_address("address_before", name, keep=enter_page(name))

    with st.container(key="heading", gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.title(page.title, anchor=False)
            language_switch()
        st.caption(t(f"app.{name}_question"))
    with friendly_errors():
        page.run()
    _update_address("address_after", name)
