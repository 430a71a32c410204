from playwright.sync_api import expect

from benchmarks.live_app import PRIVATE, streamlit_run

TEXTS = [
    "<b>big</b> ![x](x.png) $5 *sale* $x$ `code` ~~old~~ &amp; a\\b",
    "# 1. > - [a](b) |x|y| __init__",
    ":smile: :red[hot] :material/home: :streamlit: :small[x]",
    "http://localhost/a www.example.test someone@example.test",
    "a -> b <- c <-> d -- e >= f <= g ~= h",
]
SCRIPT = f"""
import streamlit as st
from augment.ui.safety import escape_markdown

for text in {TEXTS!r}:
    st.markdown(escape_markdown(text))
"""


def test_escaped_text_is_shown_literally(visit, tmp_path):
    script = tmp_path / "page.py"
    script.write_text(SCRIPT, encoding="utf-8")
    with streamlit_run(script, *PRIVATE) as server:
        lines = visit(at=server, wait=False).get_by_test_id("stMarkdown").locator("p")
        expect(lines).to_have_count(len(TEXTS))
        assert [line.replace("\u2060", "") for line in lines.all_inner_texts()] == TEXTS
        expect(lines.locator("*")).to_have_count(0)
