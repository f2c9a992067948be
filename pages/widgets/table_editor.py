"""Editing the objects cell by cell."""

import streamlit as st

from clustersteps.algorithms import Refused
from clustersteps.data.dataset import Dataset
from clustersteps.session.own_data import cells, edited
from clustersteps.text import reason

from .basics import ask, close_dialog, locale, paragraph, refusals
from .components import component


def table_editor(dataset: Dataset) -> None:
    """The cells all come with the click on the button, so one still being typed is never missed."""
    try:
        table = cells(dataset, locale())
    except Refused as refused:
        paragraph(reason(refused))
        return
    editor = component("table")(
        key=f"table-{dataset.digest}", data=table, on_rows_change=lambda: None
    )
    if rows := editor.get("rows"):
        with st.container(), refusals():
            ask("edit-data", edited(table["titles"], rows))
            close_dialog()
