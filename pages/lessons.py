"""Lessons: the ready ones, and the viewer's own."""

import streamlit as st

from ui.lesson_builder import builder
from ui.lessons import ready_lessons
from ui.session import tell
from words import say

page = "lessons"
title = say("Lessons")


def render() -> None:
    with st.container(key="home"):
        ready_lessons()
        st.subheader(tell(say("My lesson")), anchor=False)
        builder()


if __name__ == "__main__":
    from app import main

    main()
