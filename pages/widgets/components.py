"""The pieces of a page that are drawn by our own JavaScript."""

import msgspec
import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from clustersteps.pages.server import files


@st.cache_resource(show_spinner=False)
def component(name: str) -> ComponentRenderer:
    """It calls the default export of the file of this name in pages/browser."""
    styles = [file for file in files.OWN if file.startswith("player/") and file.endswith(".css")]
    constants = {"name": name, "version": files.version(), "styles": styles}
    script = f"const OWN = {msgspec.json.encode(constants).decode()};\n"
    script += (files.BROWSER / "entry.js").read_text("utf-8")
    return st.components.v2.component(f"clustersteps-{name}", js=script, isolate_styles=False)
