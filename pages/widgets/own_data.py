"""The dialog in which users bring their own objects: a table, pasted text, or a file."""

import streamlit as st

from clustersteps.data.reading import Reading
from clustersteps.text import say, say_counted

from .basics import ask, close_dialog, shown, tell
from .table_editor import table_editor
from .table_reader import table_reader


def own_data() -> None:
    titles = say("Type or paste"), say("A file"), say("Edit as a table")
    pasting, uploading, editing = st.tabs([tell(title) for title in titles])
    with pasting:
        _pasted()
    with uploading:
        _uploaded()
    with editing:
        table_editor(shown().spec.dataset)


def _pasted() -> None:
    label = tell(say("Points, cells from a spreadsheet, or a distance matrix"))
    examples = "(0,0), (3,8), (2,2)\nX1(0; 0,5), X2(3; 8)"
    text = st.text_area(label, key="pasted", placeholder=examples, persist_state="session")
    # The buttons stand above all that a new text changes, so a click that commits it still lands.
    buttons = st.container(horizontal=True)
    buttons.button(tell(say("Read the text")))
    if text.strip() and (reading := table_reader(text, "pasted")):
        with buttons:
            _offer(reading, "use-pasted")


def _uploaded() -> None:
    label = tell(say("CSV, TSV, text columns, xlsx, xls, ods or ARFF"))
    upload = st.file_uploader(label, key="upload")
    buttons = st.container()
    if upload and (reading := table_reader(upload.getvalue(), upload.file_id)):
        with buttons:
            _offer(reading, "use-uploaded", upload.name)


def _offer(reading: Reading, key: str, name: str = "") -> None:
    label = say_counted("Use this {n} object", "Use these {n} objects", len(reading.dataset))
    if st.button(tell(label), type="primary", key=key):
        ask("add-data", (reading.dataset, name))
        close_dialog()
