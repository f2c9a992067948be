"""What is round every page: the navigation, the language and the style."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import streamlit as st

from words import LANGUAGES, say

from .session import choices, tell
from .topic import Topic
from .widgets import mirrored

HERE = Path(__file__).parent


def serve(home: Callable[[Sequence[Topic]], None], topics: Sequence[Topic]) -> None:
    st.set_page_config(
        page_title="Cluster Steps",
        page_icon=HERE / "icon.svg",
        layout="wide",
        initial_sidebar_state=270,
    )
    pages = {t.page: st.Page(t.render, title=tell(t.title), url_path=t.page) for t in topics}
    start = st.Page(lambda: home(topics), title=tell(say("Home")), url_path="home", default=True)
    page = st.navigation([start, *pages.values()], position="top")
    heading, choices().heading = choices().heading, None
    if heading and heading != page.url_path:
        st.switch_page(pages[heading])
    language = choices().voice.lang
    _follow_link(page.url_path)
    if choices().voice.lang != language:
        st.rerun()
    st.html(_style())
    _language()
    page.run()


def _follow_link(page: str) -> None:
    """The query counts on arrival only. From then on, the player keeps it up to date."""
    if st.session_state.get("page") != page:
        st.session_state.page = page
        st.session_state.pop(f"talk-{page}", None)
        choices().faults.clear()
        if page and (query := st.query_params.to_dict()):
            choices().open(page, query)


def _language() -> None:
    def take(lang: str) -> None:
        choices().voice = replace(choices().voice, lang=lang)

    with st.container(key="language"):
        st.segmented_control(
            tell(say("Language")),
            list(LANGUAGES),
            format_func=str.upper,
            required=True,
            label_visibility="collapsed",
            **mirrored("lang", choices().voice.lang, take),
        )


@cache
def _style() -> str:
    return f"<style>{(HERE / 'app.css').read_text('utf-8')}</style>"
