"""The home page. The player's client draws it; Streamlit adds the room's invitation."""

import streamlit as st

from .widgets.joining import join_button


def render() -> None:
    with st.container(key="invitation", width="content"):
        join_button()
