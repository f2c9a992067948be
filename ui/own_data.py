"""The dialog in which viewers bring their own objects."""

import streamlit as st

from algorithms import Refused
from data.files import file_grid
from data.grids import text_grid
from data.sheet import sheet_of
from words import reason, say

from .session import choices, paragraph, tell


def own_data_button() -> None:
    label = tell(say("Use my own data…"))
    if st.button(label, icon=":material/table_edit:", width="stretch", key="own-data"):
        st.dialog(tell(say("My data")), width="large")(_dialog)()


def _dialog() -> None:
    upload = st.file_uploader(tell(say("A file")), key="upload")
    typed = st.text_area(
        tell(say("Or type or paste points")),
        key="typed",
        placeholder="(0, 0), (3, 8), (2, 2)",
        persist_state="session",
    )
    try:
        if upload:
            sheet = sheet_of(file_grid(upload.getvalue()))
        elif typed.strip():
            sheet = sheet_of(text_grid(typed))
        else:
            return
        features = st.multiselect(
            tell(say("Features")), sheet.names, [c.name for c in sheet.having("feature")]
        )
        dataset, notes = sheet.giving(feature=features).read()
    except Refused as refused:
        paragraph(reason(refused), "fault")
        return
    for note in notes:
        paragraph(note, "hint")
    if st.button(tell(say("Use these data")), type="primary"):
        choices().choose_data(dataset)
        st.rerun()
