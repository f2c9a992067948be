"""The order lab: under its two runs, what many orders lead to."""

from functools import partial

import streamlit as st

from clustersteps.session.studies import OF_ORDERS
from clustersteps.topics.registry import LAB, TOPICS

from .widgets.basics import lazy_tabs, outline, shown, tab
from .widgets.reading import reading
from .widgets.sidebar import sidebar
from .widgets.studies import draw


def render() -> None:
    tab().draws(outline(), follows_run=True)
    sidebar()
    findings = st.container()
    reading(TOPICS[LAB])
    if shown().runs:
        with findings, st.container(key="findings"):
            lazy_tabs("lab-tab", [(s.title, partial(draw, s)) for s in OF_ORDERS.values()])
