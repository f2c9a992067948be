"""The home page: what is here, and a way into each example."""

import streamlit as st

from clustersteps.text import say
from clustersteps.topics.registry import TOPICS
from clustersteps.topics.topic import Topic, Trial

from .widgets.basics import paragraph
from .widgets.joining import join_button
from .widgets.reading import trial_button
from .widgets.ready_lessons import ready_lessons
from .widgets.thumbnail import picture

PER_ROW = 4


def render() -> None:
    topics = list(TOPICS.values())
    with st.container(key="home"):
        st.title("Cluster Steps", anchor=False)
        lead = say(
            "Classic clustering and recognition, one decision at a time. Step with the arrow keys"
            " or a clicker, change the threshold, the metric or the order of the objects,"
            " and check every number by hand."
        )
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            paragraph(lead, "lead")
            join_button()
        for start in range(0, len(topics), PER_ROW):
            row = zip(st.columns(PER_ROW), topics[start : start + PER_ROW], strict=False)
            for column, topic in row:
                key = f"card-{topic.page}"
                with column, st.container(key=key, border=True, height="stretch", gap="xxsmall"):
                    _card(topic)
        ready_lessons()


def _card(topic: Topic) -> None:
    """A click anywhere on it plays the example."""
    picture(topic.page, topic.example)
    trial, key = Trial(topic.summary, topic.example), f"example-{topic.page}"
    looks = {"icon": ":material/play_circle:", "type": "tertiary"}
    trial_button(topic.title, trial, topic.page, key, play=True, **looks)
    paragraph(topic.summary, "hint")
