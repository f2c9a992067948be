"""A topic's theory."""

import streamlit as st

from clustersteps.text import say
from clustersteps.topics.topic import Topic

from .basics import paragraph, tell


def reading(topic: Topic) -> None:
    with st.expander(tell(say("The idea")), expanded=True), st.container(key="theory"):
        for piece in topic.theory:
            if isinstance(piece, str):
                st.latex(piece)
            else:
                paragraph(piece)
