"""The dialog in which users bring their own objects: a table, pasted text, or a file."""

import streamlit as st

from clustersteps.data.reading import Reading
from clustersteps.session.own_data import WORDS, offer
from clustersteps.text import say

from .basics import ask, close_dialog, shown, tell
from .table_editor import table_editor
from .table_reader import table_reader


def own_data() -> None:
    pasting, uploading, editing = st.tabs([tell(WORDS[name]) for name in ("paste", "file", "edit")])
    with pasting:
        _pasted()
    with uploading:
        _uploaded()
    with editing:
        table_editor(shown().spec.dataset)


def _pasted() -> None:
    label, examples = tell(WORDS["pasted"]), tell(WORDS["examples"])
    text = st.text_area(label, key="pasted", placeholder=examples, persist_state="session")
    # The buttons stand above all that a new text changes, so a click that commits it still lands.
    buttons = st.container(horizontal=True)
    buttons.button(tell(say("Read the text")))
    if text.strip() and (reading := table_reader(text, "pasted")):
        with buttons:
            _offer(reading, "use-pasted")


def _uploaded() -> None:
    upload = st.file_uploader(tell(WORDS["formats"]), key="upload")
    buttons = st.container()
    if upload and (reading := table_reader(upload.getvalue(), upload.file_id)):
        with buttons:
            _offer(reading, "use-uploaded", upload.name)


def _offer(reading: Reading, key: str, name: str = "") -> None:
    if st.button(tell(offer(reading)), type="primary", key=key):
        ask("add-data", (reading.dataset, name))
        close_dialog()
