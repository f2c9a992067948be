"""The address that students join by, and its QR code."""

from html import escape
from urllib.parse import urlsplit

import segno
import streamlit as st

from clustersteps.text import say

from .hosting import this_room
from .session import paragraph, tell

LONGEST_CODED = 900


def shared_root(page: str) -> str:
    """The app's address for other people. The teacher's own says localhost."""
    own = (st.context.url or "").removesuffix(page).rstrip("/")
    is_local = urlsplit(own).hostname in ("localhost", "127.0.0.1", "0.0.0.0", "::1")
    return next(iter(this_room()), own) if is_local else own


def qr_code(address: str) -> None:
    """Nothing, if a phone could not read so long a code off a screen."""
    if len(address) <= LONGEST_CODED:
        source = segno.make_qr(address).svg_data_uri(light="white", omitsize=True)
        st.html(f'<img class="app-qr" alt="{escape(address)}" src="{source}">')


def join_button() -> None:
    def dialog() -> None:
        address = shared_root("")
        paragraph(address, "address")
        qr_code(address)
        for other in sorted(set(this_room()) - {address}):
            paragraph(say("On another network: {address}", address=other), "hint")

    title = tell(say("Invite the room"))
    if this_room() and st.button(title, icon=":material/qr_code:"):
        st.dialog(title, width="medium")(dialog)()
