"""What surrounds every page: navigation, heading, language switch and address."""

from collections.abc import Sequence

import streamlit as st

from augment.ui.language import chosen_language, interface_language, language_switch, t
from augment.ui.links import enter_page, link_query
from augment.ui.safety import friendly_errors
from augment.ui.theme import ASSETS, asset

_STYLE = f"<style>{asset('app.css')}</style>"
_address = st.components.v2.component("address", js=asset("address.js"))


def show_page(names: Sequence[str]) -> None:
    """Run the page that was asked for. `names` are the scripts in pages/, the home page first."""
    # No Material icons on pages: browsers would fetch them from Google for the tab.
    pages = [st.Page(f"pages/{name}.py", title=t(f"app.{name}"), default=name == names[0]) for name in names]
    page = st.navigation(pages, position="top")
    name = page.url_path or names[0]
    st.set_page_config(f"{page.title} · Mizumashi", str(ASSETS / "icon.svg"), layout="wide")
    st.logo(str(ASSETS / "logo.svg"), size="large")
    st.html(_STYLE)

    query = None if enter_page(name) else link_query({"lang": chosen_language()})
    _address(key="address", data={"query": query, "language": interface_language(), "page": name})

    with st.container(key="heading", gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.title(page.title, anchor=False)
            language_switch()
        st.caption(t(f"app.{name}_question"))
    with friendly_errors():
        page.run()
