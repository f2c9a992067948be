"""Giving a lesson: the ready ones on offer, the view in hand, and its place in a link."""

import streamlit as st

from clustersteps.algorithms import Refused
from clustersteps.scenes.wire import Json
from clustersteps.session.lessons import MOST_VIEWS, in_language, ready
from clustersteps.settings.kinds import Choice, Quantity
from clustersteps.text import reason, say

from .choices import MINE
from .session import choices, tell

VIEW = Quantity("view", say("View"), "1", low=1, high=MOST_VIEWS, whole=True)


def ready_lessons() -> None:
    st.subheader(tell(say("Short lessons")), anchor=False)
    mine, names = choices(), list(ready())
    half = (len(names) + 1) // 2
    for column, part in zip(st.columns(2), (names[:half], names[half:]), strict=True):
        with column.container(gap=None):
            for name in part:
                st.button(
                    in_language(ready()[name].title, mine.locale.lang),
                    key=f"ready-{name}",
                    on_click=mine.teach,
                    args=(name,),
                    type="tertiary",
                    icon=":material/play_circle:",
                )


def lesson_view(page: str) -> Json:
    """What the player shows of the lesson in hand. On another page there is none."""
    mine = choices()
    lesson, lang = mine.lesson, mine.locale.lang
    if lesson is None or (view := lesson.views[mine.view]).page != page:
        return None
    return {
        "number": mine.view,
        "count": len(lesson.views),
        "step": view.step,
        "title": in_language(lesson.title, lang),
        "caption": in_language(view.caption, lang),
        "answer": in_language(lesson.answer, lang),
    }


def lesson_fields(page: str) -> dict[str, str]:
    mine = choices()
    if not mine.giving or not lesson_view(page):
        return {}
    return {"lesson": mine.giving, VIEW.name: str(mine.view + 1)}


def follow_lesson(name: str, view: str, *, is_set_up: bool) -> None:
    """A link that spells out its settings only joins the lesson; any other opens the view."""
    mine = choices()
    known = Choice("lesson", say("Lesson"), MINE, dict.fromkeys([*ready(), MINE], say("Lesson")))
    try:
        name, number = known.read(name, None), VIEW.read(view, None) - 1
        if name != MINE and number >= len(ready()[name].views):
            raise Refused("This lesson has no view {number}.", number=number + 1)
    except Refused as refused:
        mine.faults.append(reason(refused))
        return
    mine.giving, mine.view = name, number
    if not is_set_up:
        mine.teach(name, number)
