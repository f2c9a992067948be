"""Lessons: the ready ones, and the viewer's own."""

import streamlit as st

from clustersteps.text import say

from .widgets.lesson_builder import builder
from .widgets.lessons import ready_lessons
from .widgets.session import tell

page = "lessons"
title = say("Lessons")


def render() -> None:
    with st.container(key="home"):
        ready_lessons()
        st.subheader(tell(say("My lesson")), anchor=False)
        builder()
