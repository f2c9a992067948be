"""Lessons: under the cards of the ready ones, their slides, and the user's own."""

import streamlit as st

from clustersteps.session.lessons import ready
from clustersteps.text import say

from .widgets.basics import outline, tell
from .widgets.lesson_builder import builder
from .widgets.slides import lesson_button


def render() -> None:
    with st.container(key="home"):
        lesson_button(ready(), "take-ready")
    with st.container(key="begun-lesson" if outline().rows else "new-lesson"):
        st.subheader(tell(say("My lesson")), anchor=False)
        builder()
