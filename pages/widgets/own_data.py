"""The dialog in which viewers bring their own objects: a table, pasted text, or a file."""

import pandas as pd
import streamlit as st

from clustersteps.data.dataset import Dataset
from clustersteps.data.reading import Reading, read_edited
from clustersteps.settings.kinds import spelled
from clustersteps.text import Listing, say, say_counted

from .session import choices, paragraph, refusals, tell
from .table_reader import table_reader

MOST_TYPED = 500


def own_data_button(dataset: Dataset) -> None:
    label = tell(say("Use my own data…"))
    if st.button(label, icon=":material/table_edit:", width="stretch", key="own-data"):
        st.dialog(tell(say("My data")), width="large")(_dialog)(dataset)


def _dialog(dataset: Dataset) -> None:
    titles = say("Type or paste"), say("A file"), say("Edit as a table")
    pasting, uploading, editing = st.tabs([tell(title) for title in titles])
    with pasting:
        _pasted()
    with uploading:
        _uploaded()
    with editing, refusals():
        if reading := _edited(dataset):
            paragraph(Listing(reading.notes, " "), "hint")
            _offer(reading, "use-edited")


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
            _offer(reading, "use-uploaded")


def _offer(reading: Reading, key: str) -> None:
    label = say_counted("Use this {n} object", "Use these {n} objects", len(reading.dataset))
    if st.button(tell(label), type="primary", key=key):
        choices().choose_data(reading.dataset)
        st.rerun()


def _edited(dataset: Dataset) -> Reading | None:
    """Cells are text, so that a decimal comma, or a slip, means here what it does in a file."""
    if len(dataset) > MOST_TYPED or dataset.distances is not None:
        paragraph(
            say("Only coordinates of up to {most} objects can be edited here.", most=MOST_TYPED)
        )
        return None
    mark, blank = choices().locale.decimal_mark, [""] * len(dataset)
    values = [
        [spelled(v).replace(".", mark) for v in column] for column in dataset.points.T.tolist()
    ]
    columns = [list(dataset.names or blank), *values, list(dataset.classes or blank)]
    titles = [tell(say("Name")), *dataset.features, tell(say("Class"))]
    frame = st.data_editor(
        pd.DataFrame({str(j): column for j, column in enumerate(columns)}, dtype="string"),
        column_config={
            str(j): st.column_config.TextColumn(title) for j, title in enumerate(titles)
        },
        num_rows="dynamic",
        hide_index=True,
        height=350,
        placeholder="",
        key=f"table-{dataset.digest}",
    )
    return read_edited(titles, frame.fillna("").to_numpy().tolist())
