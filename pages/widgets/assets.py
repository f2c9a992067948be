"""Serving the player's files and Plotly's from the app's own server."""

from functools import cache
from hashlib import blake2b

import orjson
import plotly
import streamlit as st
from streamlit.components.v1 import declare_component
from streamlit.components.v2.types import ComponentRenderer

from clustersteps.player import PLAYER, PLOTLY


@st.cache_resource(show_spinner=False)
def component(call: str) -> ComponentRenderer:
    """A component that calls this export of player/host.js."""
    # Names that change with the files keep a browser from using those of an earlier release.
    files = {
        "player": declare_component(f"player-{_digest()}", path=PLAYER).name,
        "plotly": declare_component(f"plotly-{plotly.__version__}", path=PLOTLY).name,
        "styles": sorted(path.name for path in PLAYER.glob("*.css")),
    }
    constants = f'const FILES = {orjson.dumps(files).decode()}, CALL = "{call}";\n'
    script = constants + (PLAYER / "entry.js").read_text("utf-8")
    return st.components.v2.component(f"clustersteps-{call}", js=script, isolate_styles=False)


@cache
def _digest() -> str:
    content = b"".join(path.read_bytes() for path in sorted(PLAYER.glob("*.*")))
    return blake2b(content, digest_size=6).hexdigest()
