"""Cluster Steps: `streamlit run app.py`."""

import streamlit as st

from clustersteps.pages.server.parts import PARTS
from clustersteps.pages.shell import main

app = st.App(main, **PARTS)
