"""An algorithm's page: under the player, the worked solution, the theory and things to try."""

import streamlit as st

from clustersteps.text import say
from clustersteps.topics.registry import TOPICS

from .widgets.basics import outline, shown, tab, tell
from .widgets.exporting import solution_on_page
from .widgets.gallery import gallery
from .widgets.reading import reading
from .widgets.sidebar import sidebar


def render() -> None:
    topic = TOPICS[outline().page]
    sidebar()
    worked = st.expander(tell(say("The worked solution")), key="worked", on_change="rerun")
    if topic.gallery:
        gallery(topic.gallery, topic.page)
    reading(topic)
    if worked.open and shown().runs:
        tab().draws(outline(), follows_run=True)
        with worked:
            solution_on_page(shown().spec)
