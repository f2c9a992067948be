"""The dialog in which viewers bring their own objects: a table, pasted text, or a file."""

from collections.abc import Callable
from hashlib import blake2b

import pandas as pd
import streamlit as st

from clustersteps.algorithms import Refused
from clustersteps.data.dataset import Dataset
from clustersteps.data.files import file_grid
from clustersteps.data.grids import SEPARATORS, Grid, text_grid, transposed
from clustersteps.data.layout import sheet_of
from clustersteps.data.matrix import matrix_of
from clustersteps.data.sheet import Reading, Role, Sheet, typed_sheet
from clustersteps.scenes.model import Cell, Table
from clustersteps.settings.kinds import spelled
from clustersteps.text import Exact, Listing, Part, reason, say, say_counted

from .session import choices, paragraph, table, tell

MOST_TYPED = 500
PREVIEWED = 3
WIDEST = 8
AUTO = say("Automatic")


def own_data_button(dataset: Dataset) -> None:
    label = tell(say("Use my own data…"))
    if st.button(label, icon=":material/table_edit:", width="stretch", key="own-data"):
        st.dialog(tell(say("My data")), width="large")(_dialog)(dataset)


def _dialog(dataset: Dataset) -> None:
    sources: list[tuple[Part, Callable[[], Reading | None]]] = [
        (say("Type or paste"), _pasted),
        (say("A file"), _uploaded),
        (say("Edit as a table"), lambda: _edited(dataset)),
    ]
    tabs = st.tabs([tell(title) for title, _ in sources])
    for number, (tab, (_, source)) in enumerate(zip(tabs, sources, strict=True)):
        with tab:
            try:
                reading = source()
            except Refused as refused:
                paragraph(reason(refused), "fault")
                continue
            if reading is None:
                continue
            paragraph(Listing(tuple(reading.notes), " "), "hint")
            label = say_counted(
                "Use this {n} object", "Use these {n} objects", len(reading.dataset)
            )
            if st.button(tell(label), type="primary", key=f"use-{number}"):
                choices().choose_data(reading.dataset)
                st.rerun()


def _pasted() -> Reading | None:
    label = tell(say("Points, cells from a spreadsheet, or a distance matrix"))
    examples = "(0,0), (3,8), (2,2)\nX1(0; 0,5), X2(3; 8)"
    text = st.text_area(label, key="pasted", placeholder=examples, persist_state="session")
    st.button(tell(say("Read the text")))  # Any click commits the text; this one looks the part.
    if not text.strip():
        return None
    return _interpreted(text.encode(), lambda separator, _: text_grid(text, separator))


def _uploaded() -> Reading | None:
    upload = st.file_uploader(tell(say("CSV, TSV, text columns, xlsx or ARFF")), key="upload")
    if not upload:
        return None
    content = upload.getvalue()
    return _interpreted(content, lambda separator, sheet: file_grid(content, separator, sheet))


def _interpreted(content: bytes, read: Callable[[str | None, str | None], Grid]) -> Reading:
    """The controls come first, so that they are there when the reading is refused."""
    key = blake2b(content, digest_size=6).hexdigest()
    controls = st.container(horizontal=True, vertical_alignment="bottom")

    def option(name: str, label: Part, titles: dict[str, Part]) -> str:
        said = {value: tell(title) for value, title in titles.items()}
        return controls.selectbox(
            tell(label),
            list(said),
            format_func=said.__getitem__,
            key=f"{name}-{key}",
            filter_mode=None,
        )

    signs = say("Tab"), say("Semicolon"), say("Vertical bar"), say("Comma"), say("Space")
    separator = option(
        "separator",
        say("Separator"),
        {"": AUTO, **dict(zip(SEPARATORS.values(), signs, strict=True))},
    )
    decimal = option(
        "decimal", say("Decimal mark"), {"": AUTO, ".": say("Point"), ",": say("Comma")}
    )
    header = option(
        "header", say("First row"), {"": AUTO, "yes": say("Is a header"), "no": say("Is data")}
    )
    layouts: dict[str, Part] = {
        "": AUTO,
        "rows": say("In rows"),
        "columns": say("In columns"),
        "matrix": say("A distance matrix"),
    }
    layout = option("layout", say("Objects"), layouts)
    grid = read(separator or None, None)
    if len(grid.sheets) > 1:
        sheet = option("sheet", say("Sheet"), {name: name for name in (grid.sheet, *grid.sheets)})
        grid = grid if sheet == grid.sheet else read(None, sheet)
    if layout in ("", "matrix") and (
        matrix := matrix_of(grid, decimal or None, surely=bool(layout))
    ):
        _preview(matrix)
        return Reading(matrix, [say("Read as a distance matrix.")])
    found = sheet_of(
        transposed(grid) if layout == "columns" else grid,
        decimal or None,
        header == "yes" if header else None,
    )
    reading = _with_roles(found, f"{key}-{hash(found.names)}").read()
    _preview(reading.dataset)
    return reading


def _with_roles(sheet: Sheet, key: str) -> Sheet:
    def having(role: Role) -> list[str]:
        return [column.name for column in sheet.having(role)]

    def one(role: Role, label: Part) -> list[str]:
        options = ["", *sheet.names]
        index = options.index(next(iter(having(role)), ""))
        name = st.selectbox(tell(label), options, index, lambda name: name or "—", f"{role}-{key}")
        return [name] if name else []

    features, names, classes = st.columns([2, 1, 1])
    chosen = features.multiselect(
        tell(say("Features")),
        sheet.names,
        having("feature"),
        key=f"features-{key}",
        placeholder=" ",
        select_all=False,
    )
    with names:
        name = one("name", say("Names"))
    with classes:
        label = one("class", say("Classes"))
    return sheet.giving(chosen, name, label)


def _preview(dataset: Dataset) -> None:
    """What was read, before it is used."""
    numbers = dataset.points if dataset.distances is None else dataset.distances
    titles: list[Part] = list(dataset.features[:WIDEST])
    if dataset.distances is not None:
        titles = [dataset.name(x) for x in range(min(WIDEST, len(dataset)))]
    rows = [
        [dataset.name(x), *map(Exact, values[:WIDEST]), *(dataset.classes or ())[x : x + 1]]
        for x, values in enumerate(numbers[:PREVIEWED].tolist())
    ]
    head = [say("Object"), *titles, *([say("Class")] if dataset.classes else [])]
    caption = say("The first rows, as they were read:")
    table(Table(caption, tuple(map(Cell, head)), tuple(tuple(map(Cell, row)) for row in rows)))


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
    return typed_sheet(titles, frame.fillna("").to_numpy().tolist()).read()
