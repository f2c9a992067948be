"""Numbers as people type them and spreadsheets save them."""

import re
from collections.abc import Iterable

from clustersteps.algorithms import Refused

TIDY = str.maketrans({**dict.fromkeys("−–‒‑－", "-"), **dict.fromkeys("\u00a0\u202f\u2009", " ")})
MARKS = {"point": ".", "comma": ","}
PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", re.ASCII)
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ ,.'’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?", re.ASCII)
TWO_WAYS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)


def number(text: str, decimal: str | None = None) -> float | None:
    """The value of a cell, if it is a number. Only `1,234` and `1.234` need `decimal`."""
    text = text.translate(TIDY).strip()
    grouped = GROUPED.fullmatch(text)
    if grouped and (not TWO_WAYS.fullmatch(text) or decimal not in (None, grouped[1])):
        text = text.replace(grouped[1], "")
    return float(text.replace(",", ".")) if PLAIN.fullmatch(text) else None


def decimal_mark(cells: Iterable[str], separator: str) -> str | None:
    """The decimal mark of a table's numbers, where it decides what `1,234` or `1.234` is."""
    evident, doubtful = set(), {}
    for cell in {cell for cell in cells if "," in cell or "." in cell}:
        text = cell.translate(TIDY)
        if TWO_WAYS.fullmatch(text):
            doubtful[text[-4]] = cell
        elif (grouped := GROUPED.fullmatch(text)) and grouped[1] in ".,":
            evident.add("," if grouped[1] == "." else ".")
        elif grouped or PLAIN.fullmatch(text):
            evident.add("," if "," in text else ".")
    if not doubtful or (not evident and set(doubtful) == {"."}):
        return None
    if len(evident) == 1:
        return evident.pop()
    if not evident and separator == ";" and set(doubtful) == {","}:
        return ","
    raise Refused(
        "“{cell}” could be a fraction or a number of thousands. Choose the decimal mark"
        " (on the command line, --decimal point or --decimal comma).",
        cell=doubtful.get(",") or doubtful["."],
    )
