"""Editing the objects cell by cell."""

import streamlit as st

from clustersteps.data.dataset import Dataset
from clustersteps.data.reading import read_edited
from clustersteps.settings.kinds import spelled
from clustersteps.text import Listing, say

from .basics import ask, close_dialog, locale, paragraph, refusals, tell
from .components import component

MOST_OBJECTS = 500
MOST_CELLS = 20_000


def table_editor(dataset: Dataset) -> None:
    """Cells are text, so that a decimal comma, or a slip, means here what it does in a file.

    They all come with the click on the button, so the one still being typed is never missed.
    """
    most = min(MOST_OBJECTS, MOST_CELLS // len(dataset.features))
    if len(dataset) > most or dataset.distances is not None:
        paragraph(say("Only coordinates of up to {most} objects can be edited here.", most=most))
        return
    mark, blank = locale().decimal_mark, [""] * len(dataset)
    objects = zip(
        dataset.names or blank, dataset.points.tolist(), dataset.classes or blank, strict=True
    )
    titles = [tell(say("Name")), *dataset.features, tell(say("Class"))]
    table = {
        "titles": titles,
        "rows": [
            [name, *(spelled(v).replace(".", mark) for v in point), known]
            for name, point, known in objects
        ],
        "use": tell(say("Use these objects")),
        "remove": tell(say("Remove")),
    }
    editor = component("table")(
        key=f"table-{dataset.digest}", data=table, on_rows_change=lambda: None
    )
    if rows := editor.get("rows"):
        with st.container(), refusals():
            reading = read_edited(titles, rows)
            if len(reading.dataset) < len(rows):
                paragraph(Listing(reading.notes, " "), "fault")
                return
            ask("edit-data", reading.dataset)
            close_dialog()
