"""The first and last rows of a table as they were read, among the rows that were left out."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

import streamlit as st

from clustersteps.data.reading import Column, LeftOut, Reading
from clustersteps.text import Exact, Part, say

from .basics import locale

FIRST, LAST = 3, 2
MOST_LEFT_OUT = 3
WIDEST_MATRIX = 10
ROLES = {
    "feature": say("Feature"),
    "name": say("Names"),
    "class": say("Classes"),
    "unused": say("Not used"),
}


def preview(reading: Reading) -> None:
    count = len(reading.dataset)
    shown = [x for x in range(count) if x < FIRST or x >= count - LAST or count == FIRST + LAST + 1]
    rows = _table(reading, shown) if reading.columns else _matrix(reading, shown)
    caption = _tag("caption", say("The first and last rows, as they were read:"))
    st.html(f'<div class="app-table app-read" tabindex="0"><table>{caption}{rows}</table></div>')


def _table(reading: Reading, shown: list[int]) -> str:
    columns, dataset = reading.columns, reading.dataset

    def cell(column: Column, x: int) -> str:
        if column.role == "feature":
            return _tag("td", Exact(float(column.values.numbers[reading.rows[x]])))
        if column.role == "class" and dataset.classes:
            return _tag("td", dataset.classes[x])
        return _tag("td", column.cells[reading.rows[x]][:60], column.role)

    rows: list[tuple[float, str]] = [
        (reading.lines[x], _tag("td", str(reading.lines[x])) + "".join(cell(c, x) for c in columns))
        for x in shown
    ]
    aside = reading.left_out
    aside = aside if len(aside) <= MOST_LEFT_OUT else (*aside[: MOST_LEFT_OUT - 1], aside[-1])
    rows += [(row.line, _left_out(row, len(columns))) for row in aside]
    lines = sorted(reading.lines)
    for before, after in pairwise(sorted(int(line) for line, _ in rows)):
        if bisect_right(lines, before) < bisect_left(lines, after):
            rows.append((before + 0.5, _gap(len(columns))))
    head = "<td></td>"
    head += "".join(_tag("th", column.name, column.role) for column in columns)
    roles = "".join(
        f'<td class="role">{_tag("b", ROLES[column.role])}{_tag("small", column.reason or "")}</td>'
        for column in columns
    )
    body = [row for _, row in sorted(rows, key=lambda row: row[0])]
    return "".join(f"<tr>{row}</tr>" for row in (head, f"<td></td>{roles}", *body))


def _left_out(row: LeftOut, width: int) -> str:
    text = "  ".join(filter(None, row.cells))
    struck = _tag("del", text if len(text) <= 60 else text[:60] + "…")
    why = _tag("small", say("left out: {reason}", reason=row.reason))
    return f'{_tag("td", str(row.line))}<td class="out" colspan="{width}">{struck} {why}</td>'


def _matrix(reading: Reading, shown: list[int]) -> str:
    dataset = reading.dataset
    assert dataset.distances is not None
    across = range(min(WIDEST_MATRIX, len(dataset)))
    more = _tag("td", "…") * (len(dataset) > WIDEST_MATRIX)
    rows = ["<td></td>" + "".join(_tag("th", dataset.name(x)) for x in across) + more]
    for x in shown:
        cells = "".join(_tag("td", Exact(float(dataset.distances[x, y]))) for y in across)
        rows.append(_tag("th", dataset.name(x)) + cells + more)
        rows += [_gap(len(across))] * (x + 1 not in shown and x != shown[-1])
    return "".join(f"<tr>{row}</tr>" for row in rows)


def _gap(width: int) -> str:
    return f'<td colspan="{width + 1}">⋮</td>'


def _tag(name: str, text: Part, kind: str = "") -> str:
    looks = f' class="{kind}"' if kind else ""
    return f"<{name}{looks}>{locale().html(text)}</{name}>"
