"""A grid of cells → a matrix of distances, whole or as either triangle, with or without names."""

from itertools import product

import numpy as np

from clustersteps.algorithms import Refused
from clustersteps.algorithms.core.arrays import Floats
from clustersteps.algorithms.core.matrices import MOST_OBJECTS

from .dataset import Dataset, own_names
from .grids import Grid
from .numerals import decimal_mark, number

BLANKS = {"", "-", "—", "–", "x", "×", "*"}


def matrix_of(grid: Grid, decimal: str | None = None, *, surely: bool = False) -> Dataset | None:
    """None if the cells are not shaped like one, unless the user says that they `surely` are."""
    rows = [row.cells for row in grid.rows]
    width = max(map(len, rows), default=0)
    if width <= MOST_OBJECTS + 1 and len(rows) <= width + 3:
        decimal = decimal or decimal_mark((cell for row in rows for cell in row), grid.separator)
        is_numbered = bool(rows) and rows[0] == ["", *map(str, range(1, width))]
        for top, left in product(
            range(max(is_numbered, len(rows) - width), min(4, len(rows))), (0, 1)
        ):
            table = _square([row[left:] for row in rows[top:]], decimal)
            if table is None or not (surely or _is_convincing(table)):
                continue
            names = (
                [row[0] for row in rows[top:]]
                if left
                else rows[top - 1][-len(table) :]
                if top
                else []
            )
            return Dataset.of_distances(
                table, own_names(names) if len(names) == len(table) else None
            )
    if surely:
        raise Refused(
            "This is not a distance matrix: a square table, or a triangle, with zeros on the"
            " diagonal."
        )
    return None


def _is_convincing(table: Floats) -> bool:
    """A slip or two in a larger matrix should be pointed out, not read as coordinates."""
    slips = np.count_nonzero(table != table.T) // 2
    return bool(len(table) > 2 and table.min() >= 0 and slips <= (len(table) - 2) // 2)


def _square(rows: list[list[str]], decimal: str | None) -> Floats | None:
    size = len(rows)
    if [len(row) for row in rows] == list(range(size, 0, -1)):
        rows = [[""] * at + row for at, row in enumerate(rows)]
    table = np.full((size, size), np.nan)
    for at, row in enumerate(rows):
        values = [number(cell, decimal) for cell in row]
        if len(row) > size or any(
            v is None and c not in BLANKS for v, c in zip(values, row, strict=True)
        ):
            return None
        table[at, : len(row)] = np.array(values, dtype=float)
    if np.nan_to_num(table.diagonal()).any():
        return None
    np.fill_diagonal(table, 0)
    table = np.where(np.isnan(table), table.T, table)
    return None if np.isnan(table).any() else table
