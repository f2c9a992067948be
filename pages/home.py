"""The home page: what is here, and a way into each example."""

from collections.abc import Sequence

import streamlit as st

from ui.joining import join_button
from ui.lessons import ready_lessons
from ui.routes import Trial, trial_button
from ui.session import paragraph, tell
from ui.thumbnail import picture
from ui.topic import Topic, messages
from words import say

PER_ROW = 4


def render(topics: Sequence[Topic]) -> None:
    with st.container(key="home"):
        st.title("Cluster Steps", anchor=False)
        messages()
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
                with column, st.container(border=True, height="stretch", gap="xsmall"):
                    _card(topic)
        st.subheader(tell(say("Short lessons")), anchor=False)
        ready_lessons()


def _card(topic: Topic) -> None:
    picture(topic.page, topic.example)
    st.subheader(tell(topic.title), anchor=False)
    paragraph(topic.summary)
    st.space("stretch")
    trial, key = Trial(topic.summary, topic.example), f"example-{topic.page}"
    looks = {"icon": ":material/play_arrow:", "type": "primary"}
    trial_button(say("Watch an example"), trial, topic.page, key, play=True, **looks)


if __name__ == "__main__":
    from app import main

    main()
