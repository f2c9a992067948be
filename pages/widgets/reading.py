"""A topic's theory, and its things to try."""

from typing import Any

import streamlit as st

from clustersteps.text import Part, say
from clustersteps.topics.topic import Topic, Trial

from .basics import ask, paragraph, tell


def reading(topic: Topic) -> None:
    theory, trials = st.columns(2, gap="medium")
    with theory, st.expander(tell(say("The idea")), expanded=True):
        for piece in topic.theory:
            if isinstance(piece, str):
                st.latex(piece)
            else:
                paragraph(piece)
    with trials, st.expander(tell(say("Things to try")), expanded=True):
        for number, trial in enumerate(topic.trials):
            text, button = st.columns([4, 1], vertical_alignment="center")
            with text:
                paragraph(trial.text)
            with button:
                trial_button(say("Show"), trial, topic.page, f"trial-{topic.page}-{number}")


def trial_button(
    label: Part, trial: Trial, page: str, key: str, *, play: bool = False, **looks: Any
) -> None:
    view = {"page": trial.page or page, "query": trial.query, "play": play}
    st.button(tell(label), key=key, on_click=ask, args=("try", view), **looks)
