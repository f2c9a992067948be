"""The controls that settle how a table is read, and a preview of what was read."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import streamlit as st

from clustersteps.algorithms import Refused
from clustersteps.data.reading import (
    ENCODINGS,
    SEPARATORS,
    Column,
    Options,
    Reading,
    Role,
    read,
)
from clustersteps.text import Listing, Part, reason, say

from .basics import paragraph, tell
from .table_preview import preview

AUTO = say("Automatic")
SIGNS = say("Tab"), say("Semicolon"), say("Vertical bar"), say("Comma"), say("Space")
CHOICES: dict[str, tuple[Part, dict[Any, Part]]] = {
    "separator": (say("Separator"), dict(zip(SEPARATORS.values(), SIGNS, strict=True))),
    "decimal": (say("Decimal mark"), {".": say("Point"), ",": say("Comma")}),
    "header": (say("First row"), {True: say("Is a header"), False: say("Is data")}),
    "layout": (
        say("Objects"),
        {"rows": say("In rows"), "columns": say("In columns"), "matrix": say("A distance matrix")},
    ),
    "encoding": (say("Encoding"), {name: name for name in ENCODINGS}),
}


def table_reader(content: bytes | str, key: str) -> Reading | None:
    """None if the table is refused. The controls stay, as they may settle that."""
    verdict = st.container()
    roles = st.container()
    controls = st.container(horizontal=True, vertical_alignment="bottom")

    def choose(name: str, label: Part, titles: dict[Any, Part]) -> Any:
        values = [None, *titles]
        said = [tell(title) for title in (AUTO, *titles.values())]
        index = controls.selectbox(
            tell(label),
            range(len(values)),
            format_func=said.__getitem__,
            key=f"{name}-{key}",
            filter_mode=None,
        )
        return values[index]

    offered = [name for name in CHOICES if name != "encoding" or isinstance(content, bytes)]
    options = Options(**{name: choose(name, *CHOICES[name]) for name in offered})
    found = _tried(content, options)
    sheets = getattr(found, "sheets", ())
    if len(sheets) > 1:
        sheet = choose("sheet", say("Sheet"), {name: name for name in sorted(sheets)})
        options = replace(options, sheet=sheet)
        found = _tried(content, options) if sheet else found
    if columns := getattr(found, "columns", ()):
        with roles:
            chosen = _with_roles(options, columns, key)
        found = found if chosen == options else _tried(content, chosen)
    with verdict:
        if isinstance(found, Refused):
            paragraph(reason(found), "fault")
            return None
        preview(found)
        if found.notes:
            paragraph(Listing(found.notes, " "), "hint")
    return found


@lru_cache(maxsize=3)
def _tried(content: bytes | str, options: Options) -> Reading | Refused:
    """Every click in the dialog reruns it, and a large workbook takes seconds."""
    try:
        return read(content, options)
    except Refused as refused:
        return refused


def _with_roles(options: Options, columns: tuple[Column, ...], key: str) -> Options:
    """Only what differs from the reader's own finding counts as chosen."""
    names = [column.name for column in columns]
    key = f"{key}-{hash(tuple((column.name, column.role) for column in columns))}"

    def having(role: Role) -> list[str]:
        return [column.name for column in columns if column.role == role]

    def one(role: Role, label: Part) -> str | None:
        found, offered = next(iter(having(role)), ""), ["", *names]
        name = st.selectbox(
            tell(label), offered, offered.index(found), lambda name: name or "—", f"{role}-{key}"
        )
        return None if name == found else name

    left, middle, right = st.columns([2, 1, 1])
    features = left.multiselect(
        tell(say("Features")),
        names,
        having("feature"),
        key=f"features-{key}",
        placeholder=" ",
        select_all=False,
    )
    with middle:
        name = one("name", say("Names"))
    with right:
        label = one("class", say("Classes"))
    features = [feature for feature in features if feature not in (name, label)]
    is_found = features == [each for each in having("feature") if each not in (name, label)]
    return replace(
        options, features=None if is_found else tuple(features), names=name, classes=label
    )
