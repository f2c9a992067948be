"""What is round every page: the navigation, the language and the style."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Protocol

import streamlit as st

from clustersteps.text import LANGUAGES, Text, say
from clustersteps.topics.registry import on_page
from clustersteps.topics.topic import Family

from .hosting import keep_to_itself
from .lesson_builder import remember_draft
from .lessons import VIEW, follow_lesson
from .session import choices, tell
from .topic import TopicPage
from .turns import a_turn
from .widgets import mirrored

HERE = Path(__file__).parent


class Entry(Protocol):
    """A page, as the navigation needs it."""

    @property
    def page(self) -> str: ...
    @property
    def title(self) -> Text: ...
    def render(self) -> None: ...


def serve(home: Callable[[], None], apart: Sequence[Entry], families: Sequence[Family]) -> None:
    keep_to_itself()
    st.set_page_config(
        page_title="Cluster Steps",
        page_icon=HERE / "icon.svg",
        layout="wide",
        initial_sidebar_state=270,
    )
    entries = [*apart, *(TopicPage(topic) for family in families for topic in family.topics)]
    pages = {e.page: st.Page(e.render, title=tell(e.title), url_path=e.page) for e in entries}
    start = st.Page(home, title=tell(say("Home")), url_path="home", default=True)
    menus = {tell(title): [pages[t.page] for t in topics] for title, topics in families}
    page = st.navigation({"": [start, *(pages[e.page] for e in apart)], **menus}, position="top")
    language = choices().locale.lang
    if not choices().heading:
        _follow_link(page.url_path)
    heading, choices().heading = choices().heading, None
    if heading and heading != page.url_path:
        st.switch_page(pages[heading])
    if choices().locale.lang != language:
        st.rerun()
    st.html(_style())
    _language()
    remember_draft()
    with a_turn():
        page.run()


def _follow_link(page: str) -> None:
    """The query counts on arrival only. From then on, the player keeps it up to date."""
    if st.session_state.get("page") != page:
        choices().arrive(page, st.session_state.get("page"))
        st.session_state.page = page
        st.session_state.pop(f"talk-{page}", None)
        choices().faults.clear()
        choices().drawing = False
        query = st.query_params.to_dict()
        lesson, view = query.pop("lesson", None), query.pop(VIEW.name, "1")
        if on_page(page) and query:
            choices().open(page, query, keep=True)
        if lesson is not None:
            follow_lesson(lesson, view, is_set_up="v" in query)


def _language() -> None:
    def take(chosen: str) -> None:
        choices().locale = replace(choices().locale, lang=chosen)

    lang = choices().locale.lang
    with st.container(key="language"):
        st.segmented_control(
            tell(say("Language")),
            list(LANGUAGES),
            format_func=str.upper,
            required=True,
            label_visibility="collapsed",
            **mirrored("lang", lang, take, default=lang),
        )


@cache
def _style() -> str:
    return f"<style>{(HERE / 'app.css').read_text('utf-8')}</style>"
