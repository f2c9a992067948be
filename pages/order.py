"""The order lab: under its two runs, what many orders lead to."""

import streamlit as st

from clustersteps.lab.experiments import RUNS
from clustersteps.topics.registry import LAB, TOPICS

from .widgets.basics import outline, refusals, shown, tab
from .widgets.lab_tabs import tabs
from .widgets.reading import reading
from .widgets.sidebar import sidebar


def render() -> None:
    tab().draws(outline(), follows_run=True)
    sidebar()
    findings = st.container()
    reading(TOPICS[LAB])
    if shown().runs:
        with findings, refusals():
            tabs(shown().runs[0], RUNS.read(shown().own_fields["runs"], None))
