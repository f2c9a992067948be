"""Building a lesson: captions, order, the file, and the copy that the browser keeps."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from clustersteps.algorithms import Refused
from clustersteps.session import lessons
from clustersteps.session.lessons import Lesson, View, in_language
from clustersteps.text import reason, say

from .assets import component
from .choices import MINE
from .session import choices, download, paragraph, tell
from .widgets import mirrored


def builder() -> None:
    mine = choices()
    draft, lang = mine.draft or Lesson(), mine.locale.lang
    if not draft.views:
        paragraph(
            say("On any page, choose “Share and save”, and add the view on screen to your lesson.")
        )
    else:
        how = mirrored(
            "lesson-title", in_language(draft.title, lang), lambda title: _change(title=title)
        )
        st.text_input(tell(say("Title")), max_chars=200, **how)
        for number, view in enumerate(draft.views):
            _row(number, view, draft)
        with st.container(horizontal=True):
            st.button(
                tell(say("Give this lesson")),
                type="primary",
                icon=":material/play_arrow:",
                on_click=mine.teach,
                args=(MINE,),
            )
            download(say("Save as a file"), partial(lessons.written, draft), "lesson.json")
        paragraph(
            say("This browser remembers a small lesson, but only a file keeps it safely."), "hint"
        )
    upload = st.file_uploader(
        tell(say("Open a lesson file")), key=f"lesson-{st.session_state.get('opened', 0)}"
    )
    if upload:
        _open(upload.getvalue(), draft)


def _open(content: bytes, draft: Lesson) -> None:
    try:
        opened = lessons.read(content)
        joined = replace(draft, views=draft.views + opened.views)
        choice = opened
        if draft.views and opened != draft:
            with st.container(horizontal=True):
                if st.button(tell(say("Add its views to my lesson"))):
                    lessons.written(choice := joined)
                elif not st.button(tell(say("Replace my lesson with it"))):
                    return
    except Refused as refused:
        paragraph(reason(refused), "fault")
        return
    choices().draft = choice
    st.session_state.opened = st.session_state.get("opened", 0) + 1
    st.rerun()


def _row(number: int, view: View, draft: Lesson) -> None:
    views = list(draft.views)

    def recaption(caption: str) -> None:
        _change(views=(*views[:number], replace(view, caption=caption), *views[number + 1 :]))

    def move(to: int | None) -> None:
        rest = views[:number] + views[number + 1 :]
        _change(views=tuple(rest if to is None else [*rest[:to], view, *rest[to:]]))

    title = say(
        "{n}. {title}, step {step}",
        n=number + 1,
        title=view.link().spec.method.title,
        step=view.query.get("step", "1").replace("last", "∞"),
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        caption = in_language(view.caption, choices().locale.lang)
        st.text_input(
            tell(title).replace(". ", "\\. ", 1),
            max_chars=500,
            **mirrored(f"caption-{number}", caption, recaption),
        )
        st.button(
            tell(say("Show")), key=f"show-{number}", on_click=choices().teach, args=(MINE, number)
        )
        for name, label, to in (
            ("up", say("Earlier"), number - 1),
            ("down", say("Later"), number + 1),
        ):
            st.button(
                tell(label),
                key=f"{name}-{number}",
                on_click=move,
                args=(to,),
                disabled=not 0 <= to < len(views),
            )
        st.button(tell(say("Remove")), key=f"remove-{number}", on_click=move, args=(None,))


def _change(**changes: Any) -> None:
    choices().draft = replace(choices().draft or Lesson(), **changes)


def remember_draft() -> None:
    """Hand the lesson to the browser to keep or, in a new session, take it back."""
    mine = choices()

    def found() -> None:
        text = st.session_state["trace-draft"].get("found")
        if text and mine.draft is None:
            with suppress(Refused):
                mine.draft = lessons.read(text.encode())

    kept = st.session_state.get("kept-draft", (None, None))
    if kept[0] is not mine.draft and mine.draft:
        kept = st.session_state["kept-draft"] = mine.draft, lessons.written(mine.draft).decode()
    component("draft")(key="trace-draft", data={"text": kept[1]}, on_found_change=found)
