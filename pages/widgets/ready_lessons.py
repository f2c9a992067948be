"""The lessons that come with the product."""

import streamlit as st

from clustersteps.session.lessons import in_language, ready
from clustersteps.text import say

from .basics import ask, locale, tell


def ready_lessons() -> None:
    st.subheader(tell(say("Short lessons")), anchor=False)
    names = list(ready())
    half = (len(names) + 1) // 2
    for column, part in zip(st.columns(2), (names[:half], names[half:]), strict=True):
        with column.container(gap=None):
            for name in part:
                st.button(
                    in_language(ready()[name].title, locale().lang),
                    key=f"ready-{name}",
                    on_click=ask,
                    args=("teach", (name, 0)),
                    type="tertiary",
                    icon=":material/play_circle:",
                )
