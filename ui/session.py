"""This viewer's choices and voice."""

import streamlit as st

from scenes.model import Cell, Table
from words import LANGUAGES, Part, Voice

from .choices import Choices


def choices() -> Choices:
    if "choices" not in st.session_state:
        browser = (st.context.locale or "").split("-")[0]
        asked = st.query_params.get("lang")
        lang = next((lang for lang in (asked, browser) if lang in LANGUAGES), "en")
        st.session_state.choices = Choices(Voice(lang))
    mine: Choices = st.session_state.choices
    return mine


def tell(part: Part) -> str:
    """Plain text, in the viewer's language. Labels are Markdown: give them no user's text."""
    return choices().voice(part)


def paragraph(part: Part, kind: str = "text") -> None:
    """A paragraph that may hold users' text. Its `kind` is a class in app.css."""
    role = ' role="alert"' if kind == "fault" else ""
    st.html(f'<p class="app-{kind}"{role}>{choices().voice.html(part)}</p>')


def table(shown: Table) -> None:
    html = choices().voice.html

    def row(cells: tuple[Cell, ...], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html(cell.text)}</{tag}>" for cell in cells) + "</tr>"

    body = row(shown.head, "th") + "".join(row(cells, "td") for cells in shown.rows)
    caption = f"<caption>{html(shown.caption)}</caption>"
    st.html(f'<div class="app-table"><table>{caption}{body}</table></div>')
