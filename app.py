import streamlit as st

from augment.ui.shell import head_start, show_page


def main() -> None:
    show_page(["playground", "compare", "experiments", "dataset", "learn"])


# As a plain script, this file would be skipped when the first request is a link to another page.
app = st.App(main, lifespan=head_start)
