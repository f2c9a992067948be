"""Weka's ARFF → a grid of cells."""

import csv
import io
import re
from itertools import chain

from clustersteps.algorithms import Refused

from .grids import Grid, grid_of

DATA = re.compile(r"^[ \t]*@data\b", re.IGNORECASE | re.MULTILINE)
ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(\S+)""", re.IGNORECASE | re.MULTILINE
)


def arff_grid(text: str) -> Grid | None:
    """None if the text is not ARFF."""
    start = DATA.search(text)
    if not start or not (attributes := ATTRIBUTE.findall(text[: start.start()])):
        return None
    names = [name.strip("'\"") for name, _ in attributes]
    first = text.count("\n", 0, start.start()) + 1
    lines = enumerate(io.StringIO(text[start.end() :], newline=None), first)
    rows = (
        (number, _cells(line.strip()))
        for number, line in lines
        if line.strip()[:1] not in ("", "%")
    )
    numeric = ("numeric", "real", "integer")
    nominal = tuple(
        n for n, (_, kind) in zip(names, attributes, strict=True) if kind.lower() not in numeric
    )
    return grid_of(chain([(first, names)], rows))._replace(nominal=nominal)


def _cells(line: str) -> list[str]:
    if line.startswith("{") or len(line) > csv.field_size_limit():
        raise Refused("Sparse or very long ARFF rows are not read. Save the table as CSV.")
    delimiter = "," if "," in line else " "
    quote = '"' if '"' in line and "'" not in line else "'"
    cells = csv.reader(
        [line.replace("\t", " ")],
        delimiter=delimiter,
        quotechar=quote,
        escapechar="\\",
        skipinitialspace=True,
    )
    return next(cells)
