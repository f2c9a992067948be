"""A grid of cells → a sheet: finding the header, and guessing each column's role."""

import re
from collections import Counter

from clustersteps.algorithms import Refused

from .dataset import plain_features
from .grids import Grid, Row
from .limits import LONGEST_NAME, MOST_CELLS, too_many_cells
from .numerals import decimal_mark, number
from .sheet import MISSING, Column, Role, Sheet

NAME_HEADER = re.compile(
    r"|#|№.*|no\.|n[°º]|id|.*[_ ]id|index|row ?names?|row|names?|objects?|points?|unnamed: 0"
    r"|номер.*|имя|название|объект|точка|п/п"
)
CLASS_HEADER = re.compile(
    r"class(es)?|cluster|labels?|group|species|target|category|класс|кластер|группа|метка|вид"
)
YEAR_HEADER = re.compile(r"year|год")
TOTAL = re.compile(r"(grand )?total:?|sum:?|итого:?|всего:?|сумма:?")


def sheet_of(grid: Grid, decimal: str | None = None, header: bool | None = None) -> Sheet:
    """`decimal` and `header` are found from the cells unless they are given."""
    decimal = decimal or decimal_mark((c for row in grid.rows for c in row.cells), grid.separator)
    titles, names, body = _parts(grid.rows, header)
    totals = [row for row in body[-1:] if TOTAL.fullmatch(row.cells[0].casefold())]
    body = body[: len(body) - len(totals)]
    if not body:
        raise Refused("No rows of numbers were found.")
    width = _width(names, body)
    if names and grid.separator and all(len(row.cells) == len(names) + 1 for row in body):
        names = ["", *names]  # R writes no heading over its row names.
    padded = [row.cells + [""] * (width - len(row.cells)) for row in body]
    headings = [*names, *[""] * (width - len(names))] if names else [None] * width
    columns = [
        _column(heading, cells, decimal, is_first=j == 0 and width > 1)
        for j, (heading, cells) in enumerate(
            pair for pair in zip(headings, zip(*padded, strict=True), strict=True) if any(pair[1])
        )
    ]
    columns = [
        c._replace(role="class") if c.name in grid.nominal and c.role == "feature" else c
        for c in columns
    ]
    skipped = tuple(row.line for row in titles + totals)
    return Sheet(_named(_settled(columns)), tuple(row.line for row in body), skipped)


def _parts(rows: list[Row], header: bool | None) -> tuple[list[Row], list[str], list[Row]]:
    """The titles, the header and the body. The body begins with the first usual row."""

    def numbers(row: Row) -> set[int]:
        return {j for j, cell in enumerate(row.cells) if number(cell) is not None}

    sample = [row for row in rows[:200] if numbers(row)]
    if not sample:
        raise Refused("No rows of numbers were found.")
    usual = Counter(frozenset(numbers(row)) for row in reversed(sample)).most_common(1)[0][0]
    first = next(at for at, row in enumerate(rows) if numbers(row) >= usual)

    def is_data(row: Row) -> bool:
        """A row with a gap or a stray word is still data, if the rest of it is numbers."""
        gaps = [j for j in usual - numbers(row) if j < len(row.cells)]
        words = [j for j in gaps if row.cells[j].casefold() not in MISSING]
        found = usual & numbers(row)
        return len(found) >= max(1, len(words)) or (not words and len(gaps) == len(usual))

    while first and is_data(rows[first - 1]):
        first -= 1
    if header is None and first == 0 and len(rows) > 1:
        header = _is_numbered_header(rows[0].cells)
    first += bool(header and first == 0)
    wide = [at for at in range(first) if len(rows[at].cells) >= max(usual)]
    wide = [at for at in wide if len(rows[at].cells) > max(usual)] or [
        at for at in wide if len(rows[at].cells) > 1 or header
    ]
    if header is False or not wide:
        return rows[:first], [], rows[first:]
    # A row under the header that holds no number, such as units, is left out by name.
    at = max(wide, key=lambda at: (sum(map(bool, rows[at].cells)), -at))
    return rows[:at], rows[at].cells, rows[at + 1 :]


def _is_numbered_header(cells: list[str]) -> bool:
    """Headings such as years are numbers too: the corner cell gives them away."""
    corner = cells[0].casefold()
    return bool(NAME_HEADER.fullmatch(corner)) and all(cell.isdecimal() for cell in cells[1:])


def _width(names: list[str], body: list[Row]) -> int:
    """A row with cells to spare has most likely been split at a decimal comma."""
    lengths = Counter(len(row.cells) for row in body)
    width = max(len(names), *lengths)
    usual = max(len(names), lengths.most_common(1)[0][0])
    if (names and usual > len(names) and len(lengths) > 1) or usual > len(names) + 1 > 1:
        usual = len(names)
    for row in body:
        if any(number(cell) is not None for cell in row.cells[usual:]):
            raise Refused(
                "Line {line} has more values than the table has columns ({found} against {usual})."
                " If commas mark decimals, separate the columns with semicolons.",
                line=str(row.line),
                found=len(row.cells),
                usual=usual,
            )
    if width * len(body) > MOST_CELLS:
        raise too_many_cells()
    return width


def _column(
    heading: str | None, cells: tuple[str, ...], decimal: str | None, is_first: bool
) -> Column:
    known = {cell: number(cell, decimal) for cell in set(cells)}
    values = tuple(known[cell] for cell in cells)
    present = [cell for cell in cells if cell.casefold() not in MISSING]
    numbers = len(values) - values.count(None)
    title = (heading or "").casefold()
    counts_rows = is_first and values == tuple(range(1, len(cells) + 1))
    role: Role
    if CLASS_HEADER.fullmatch(title):
        role = "class"
    elif (heading is not None and NAME_HEADER.fullmatch(title) and (title or is_first)) or (
        counts_rows and title in ("n", "i", "no", "nr", "num", "number")
    ):
        role = "name"
    elif numbers and 2 * numbers >= len(present):
        role = "unused" if YEAR_HEADER.fullmatch(title) else "feature"
    elif not present:
        role = "unused"
    else:
        role = "name" if len(set(present)) == len(present) else "class"
    return Column((heading or "")[: LONGEST_NAME - 10], cells, values, role)


def _settled(columns: list[Column]) -> list[Column]:
    """One column names the objects, and one gives classes; a telling heading goes first."""
    features = [column for column in columns if column.role == "feature"]
    first = columns[0]
    counts_rows = len(first.cells) > 3 and first.values == tuple(range(1, len(first.cells) + 1))
    if not first.name and first.role == "feature" and counts_rows and len(features) > 2:
        columns[0] = first._replace(role="name")
    names = [c for c in columns if c.role == "name"]
    classes = [c for c in columns if c.role == "class"]
    kept = [
        max(names, key=lambda c: None in c.values, default=None),
        max(classes, key=lambda c: bool(CLASS_HEADER.fullmatch(c.name.casefold())), default=None),
    ]
    return [
        c if c.role == "feature" or any(c is k for k in kept) else c._replace(role="unused")
        for c in columns
    ]


def _named(columns: list[Column]) -> tuple[Column, ...]:
    """Give every column a name of its own."""
    plain = iter(plain_features(sum(column.role == "feature" for column in columns)))
    taken: set[str] = set()
    named = []
    for j, column in enumerate(columns, 1):
        name = column.name or (next(plain) if column.role == "feature" else f"#{j}")
        name = f"{name} ({j})" if name in taken else name
        taken.add(name)
        named.append(column._replace(name=name))
    return tuple(named)
