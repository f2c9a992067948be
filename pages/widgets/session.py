"""This viewer's choices, and small pieces of page in their locale."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import streamlit as st

from clustersteps.algorithms import Refused
from clustersteps.scenes.model import Cell, Table
from clustersteps.text import LANGUAGES, Locale, Part, reason

from .choices import Choices


def choices() -> Choices:
    if "choices" not in st.session_state:
        browser = (st.context.locale or "").split("-")[0]
        asked = st.query_params.get("lang")
        lang = next((lang for lang in (asked, browser) if lang in LANGUAGES), "en")
        st.session_state.choices = Choices(Locale(lang))
    mine: Choices = st.session_state.choices
    return mine


def tell(part: Part) -> str:
    """Plain text, in the viewer's language. Labels are Markdown: give them no user's text."""
    return choices().locale(part)


def paragraph(part: Part, kind: str = "text") -> None:
    """A paragraph that may hold users' text. Its `kind` is a class in app.css."""
    role = ' role="alert"' if kind == "fault" else ""
    st.html(f'<p class="app-{kind}"{role}>{choices().locale.html(part)}</p>')


def table(shown: Table) -> None:
    html = choices().locale.html

    def row(cells: tuple[Cell, ...], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{html(cell.text)}</{tag}>" for cell in cells) + "</tr>"

    body = row(shown.head, "th") + "".join(row(cells, "td") for cells in shown.rows)
    caption = f"<caption>{html(shown.caption)}</caption>"
    st.html(f'<div class="app-table"><table>{caption}{body}</table></div>')


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal in place of whatever was being drawn."""
    try:
        yield
    except Refused as refused:
        paragraph(reason(refused), "fault")


def lazy_tabs(key: str, views: Sequence[tuple[Part, Callable[[], None]]]) -> None:
    """Only the open tab is worked out."""
    titles = [tell(title) for title, _ in views]
    tabs = st.tabs(titles, key=f"{key}-{choices().locale.lang}", on_change="rerun")
    for tab, (_, draw) in zip(tabs, views, strict=True):
        if tab.open:
            with tab, refusals():
                draw()


def download(label: Part, content: bytes | Callable[[], bytes], name: str, **looks: Any) -> None:
    st.download_button(
        tell(label), content, name, on_click="ignore", icon=":material/download:", **looks
    )
