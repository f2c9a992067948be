"""An algorithm's page: under the player, scores, the worked solution and the theory."""

import streamlit as st

from clustersteps.text import say
from clustersteps.topics.registry import TOPICS

from .widgets.basics import outline, refusals, shown, tab, tell
from .widgets.exporting import solution_on_page
from .widgets.reading import reading
from .widgets.scores import how_many, k_dial, scores
from .widgets.sidebar import sidebar


def render() -> None:
    topic = TOPICS[outline().page]
    sidebar()
    spec = shown().spec
    folds = {
        "how-many": (say("How many classes?"), how_many, k_dial(spec)),
        "scores": (say("Scores, with their working"), scores, spec.method.kind != "check"),
        "worked": (say("The worked solution"), solution_on_page, True),
    }
    boxes = [
        (st.expander(tell(title), key=key, on_change="rerun"), draw)
        for key, (title, draw, applies) in folds.items()
        if applies
    ]
    reading(topic)
    for box, draw in boxes:
        if box.open and shown().runs:
            tab().draws(outline(), follows_run=True)
            with box, refusals():
                draw(shown().spec)
