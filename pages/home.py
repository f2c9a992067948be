"""The home page: what is here, and a way into each example."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import cache
from urllib.parse import parse_qsl

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from methods.links import read_link
from ui.runs import run_of
from ui.session import choices, paragraph, tell
from ui.thumbnail import thumbnail
from ui.topic import Topic
from words import say

PER_ROW = 3


def render(topics: Sequence[Topic], pages: Mapping[str, StreamlitPage]) -> None:
    with st.container(key="home"):
        st.title("Cluster Steps", anchor=False)
        lead = say(
            "Classic clustering and recognition, one decision at a time. Step with the arrow keys"
            " or a clicker, change the threshold, the metric or the order of the objects,"
            " and check every number by hand."
        )
        paragraph(lead, "lead")
        for start in range(0, len(topics), PER_ROW):
            row = zip(st.columns(PER_ROW), topics[start : start + PER_ROW], strict=False)
            for column, topic in row:
                with column, st.container(border=True, height="stretch"):
                    _card(topic, pages[topic.page])


def _card(topic: Topic, page: StreamlitPage) -> None:
    st.html(f'<img class="app-thumbnail" alt="" src="{_picture(topic.page, topic.example)}">')
    st.subheader(tell(topic.title), anchor=False)
    paragraph(topic.summary)
    st.space("stretch")
    label = tell(say("Watch an example"))
    if st.button(label, key=f"example-{topic.page}", icon=":material/play_arrow:", type="primary"):
        choices().open(topic.page, dict(parse_qsl(topic.example)), play=True)
        st.switch_page(page)


@cache
def _picture(page: str, query: str) -> str:
    run = run_of(read_link(page, dict(parse_qsl(query))).spec)
    picture = thumbnail(run.story.scene(len(run.steps) - 1).plots[-1])
    return "data:image/svg+xml;base64," + b64encode(picture.encode()).decode()


if __name__ == "__main__":
    from app import main

    main()
