"""Lessons: the viewer's own."""

import streamlit as st

from ui.lesson_builder import builder
from ui.session import tell
from words import say

page = "lessons"
title = say("My lesson")


def render() -> None:
    with st.container(key="home"):
        st.title(tell(title), anchor=False)
        builder()


if __name__ == "__main__":
    from app import main

    main()
