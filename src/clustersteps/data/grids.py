"""Text → a grid of cells: finding what separates the columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from clustersteps.algorithms import Refused

from .dataset import printable
from .limits import MOST_CELLS, MOST_OBJECTS, check_size, too_many_cells
from .numerals import number

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
MOST_COLUMNS = 2 * MOST_OBJECTS
SPARE_ROWS = 1000
POINT = re.compile(r"([^\s()\[\],;={}]{0,200})\s*=?\s*[(\[]([^()\[\]]*)[)\]]")


class Row(NamedTuple):
    """The cells of a row that is not blank, and its line in the file."""

    line: int
    cells: list[str]


class Grid(NamedTuple):
    """`separator` is empty where the format has cells of its own.

    `nominal` columns are declared not to be numbers. A workbook has `sheets`.
    """

    rows: list[Row]
    separator: str = ""
    nominal: tuple[str, ...] = ()
    sheet: str = ""
    sheets: tuple[str, ...] = ()


def grid_of(rows: Iterable[tuple[int, Iterable[str]]], separator: str = "") -> Grid:
    """Drop blank rows and trailing blank cells, and stop as soon as a limit is passed."""
    kept: list[Row] = []
    count = 0
    for line, raw in rows:
        cells = [
            " ".join((cell if cell.isprintable() else printable(cell)).split()) for cell in raw
        ]
        count += len(cells) or 1
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            kept.append(Row(line, cells))
        check_size(len(kept) - SPARE_ROWS, 0)
        if count > MOST_CELLS:
            raise too_many_cells()
    return Grid(kept, separator)


def transposed(grid: Grid) -> Grid:
    """For a sheet with its objects in columns. Titles, which have one cell, are dropped."""
    rows = [row.cells for row in grid.rows if len(row.cells) > 1]
    return grid_of(enumerate(zip_longest(*rows, fillvalue=""), 1))


def text_grid(text: str, separator: str | None = None) -> Grid:
    text = text.removeprefix("\ufeff").replace("\x1a", "")
    if listed := _listed_points(text):
        return listed
    if declared := re.match(r'"?sep=(.)"?[;,\t]*(?=[\r\n])', text, re.IGNORECASE):
        separator, text = separator or declared[1], text[declared.end() :]
    try:
        separator = separator or _separator(text)
        return grid_of(_split(text, separator), separator)
    except csv.Error:
        raise Refused("This is not a table: a quotation mark is not closed.") from None


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    def lines() -> Iterator[str]:
        for line in io.StringIO(text, newline=None):
            if line.count(separator) > 20 * MOST_COLUMNS:
                raise too_many_cells()
            yield " ".join(line.split()) if separator == " " else line

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    return ((reader.line_num, cells) for cells in reader if cells)


def _separator(text: str) -> str:
    """Commas and spaces also stand inside numbers, so they must prove that they separate."""
    samples = {
        separator: [cells for _, cells in islice(_split(text[:100_000], separator), 200)]
        for separator in SEPARATORS.values()
    }

    def filled(cells: list[str]) -> int:
        return sum(bool(cell.strip()) for cell in cells)

    def share_of_numbers(separator: str) -> float:
        """Taken from the commonest kind of row, so that titles and headers do not count."""
        kinds = Counter(
            (sum(number(cell) is not None for cell in cells), filled(cells))
            for cells in samples[separator]
        )
        numeric = [kind for kind, _ in kinds.most_common() if kind[0]]
        return numeric[0][0] / numeric[0][1] if numeric else 0

    for separator in "\t;|":
        rows = [cells for cells in samples[separator] if filled(cells)]
        if 2 * sum(filled(cells) > 1 for cells in rows) >= len(rows) and share_of_numbers(
            separator
        ):
            return separator
    whole = [cells[0] for cells in samples[";"] if filled(cells)]
    if whole and all(number(line) is not None for line in whole[1:]):
        return _one_column_or_two(whole, any(len(cells) > 1 for cells in samples[";"]))
    by_comma = [cells for cells in samples[","] if filled(cells)]
    if len({len(cells) for cells in by_comma}) == 1 < len(by_comma[0]) and share_of_numbers(","):
        return " " if share_of_numbers(" ") == 1 > share_of_numbers(",") else ","
    counts = {s: sum(number(cell) is not None for row in samples[s] for cell in row) for s in ", "}
    return max(", ", key=lambda separator: (share_of_numbers(separator), counts[separator]))


def _one_column_or_two(lines: list[str], semicolons: bool) -> str:
    """Lines such as `1,5` or `1 234` read as one number or as two."""
    headed = number(lines[0]) is None
    for separator in ", ":
        split = [separator in line.strip() for line in lines]
        if all(split) and not semicolons:
            return separator
        if separator == "," and any(split) and not headed and not semicolons:
            raise Refused(
                "“{cell}” could be one number or two. Choose the separator"
                " (on the command line, --separator comma or --separator semicolon).",
                cell=lines[split.index(True)],
            )
    return ";"


def _listed_points(text: str) -> Grid | None:
    """A list such as `(0,0), (3,8)` or `X1(0; 0,5)`. A semicolon anywhere frees the comma."""
    if not POINT.search(text[:1000]):
        return None
    found = list(islice(POINT.finditer(text), MOST_OBJECTS + SPARE_ROWS + 1))
    between = POINT.sub("", text[: found[-1].end()])
    if re.search(r"\d", between + text[found[-1].end() :][:1000]) and len(found) <= MOST_OBJECTS:
        return None
    inside = [point[2].strip() for point in found]
    if any(";" in point for point in inside):
        separator = ";"
    elif all(", " in point for point in inside):
        separator = ", "
    else:
        separator = " " if all(" " in p and not re.search(", | ,", p) for p in inside) else ","
    named = any(point[1] for point in found)
    rows = (
        [point[1]] * named + values.split(None if separator == " " else separator)
        for point, values in zip(found, inside, strict=True)
    )
    return grid_of(enumerate(rows, 1), separator)
