"""A grid of cells → a sheet of named columns, each with a role → a dataset."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from algorithms import Refused
from words import Listing, Text, say, say_counted

from .dataset import LONGEST_NAME, Dataset, check_size, column_index, plain_features
from .grids import MOST_CELLS, Grid, Row, too_many_cells
from .numerals import decimal_mark, number

Role = Literal["feature", "name", "class", "unused"]

NAME_HEADER = re.compile(
    r"|#|№.*|no\.|n[°º]|id|.*[_ ]id|index|row ?names?|row|names?|objects?|points?|unnamed: 0"
    r"|номер.*|имя|название|объект|точка|п/п"
)
CLASS_HEADER = re.compile(
    r"class(es)?|cluster|labels?|group|species|target|category|класс|кластер|группа|метка|вид"
)
YEAR_HEADER = re.compile(r"year|год")
MISSING = {"", "na", "n/a", "nan", "null", "none", "?", "-", "—", "–", "#n/a", "#н/д", "н/д"}
TOTAL = re.compile(r"(grand )?total:?|sum:?|итого:?|всего:?|сумма:?")


class Column(NamedTuple):
    name: str
    cells: tuple[str, ...]
    values: tuple[float | None, ...]
    role: Role


class Reading(NamedTuple):
    """A dataset, and what the reader must be told about how it was made."""

    dataset: Dataset
    notes: list[Text]


@dataclass(frozen=True)
class Sheet:
    """`lines` says where each row is in the file; `skipped` lines were not part of the table."""

    columns: tuple[Column, ...]
    lines: tuple[int, ...]
    skipped: tuple[int, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def having(self, role: Role) -> list[Column]:
        return [column for column in self.columns if column.role == role]

    def giving(
        self,
        feature: list[str] | None = None,
        name: list[str] | None = None,
        label: list[str] | None = None,
    ) -> "Sheet":
        """The sheet in which just these columns have each role. Features keep the order given."""
        columns = list(self.columns)
        wanted: dict[Role, list[str] | None] = {"name": name, "class": label, "feature": feature}
        chosen: list[int] = []
        for role, names in wanted.items():
            if names is not None:
                chosen = list(dict.fromkeys(column_index(self.names, n) for n in names))
                columns = [c._replace(role="unused") if c.role == role else c for c in columns]
                for j in chosen:
                    columns[j] = columns[j]._replace(role=role)
        first = chosen if feature else []
        order = [*first, *(j for j in range(len(columns)) if j not in first)]
        return replace(self, columns=tuple(columns[j] for j in order))

    def read(self) -> Reading:
        features = self.having("feature")
        check_size(0, len(features))
        if not features:
            raise Refused("No column of numbers was found or chosen.")
        table = np.array([column.values for column in features], dtype=float).T
        whole = ~np.isnan(table).any(axis=1)
        if not whole.any():
            worst = features[int(np.isnan(table).sum(axis=0).argmax())]
            raise Refused(
                "No row has a number in every chosen column. See column “{name}”.", name=worst.name
            )

        def texts(role: Role) -> tuple[str, ...] | None:
            for column in self.having(role):
                kept = (cell for cell, keep in zip(column.cells, whole, strict=True) if keep)
                return tuple("" if c.casefold() in MISSING else c[:LONGEST_NAME] for c in kept)
            return None

        names = texts("name")
        if names and all(re.fullmatch(f"[xXхХ]?{x}", name) for x, name in enumerate(names, 1)):
            names = None
        dataset = Dataset(table[whole], tuple(c.name for c in features), names, texts("class"))
        return Reading(dataset, self._notes(features, np.flatnonzero(~whole).tolist()))

    def _notes(self, features: list[Column], left_out: list[int]) -> list[Text]:
        def fault(row: int) -> Text:
            column = next(column for column in features if column.values[row] is None)
            line, cell = str(self.lines[row]), column.cells[row][:30]
            return say("line {line} ({name}: “{cell}”)", line=line, name=column.name, cell=cell)

        notes = []
        if left_out:
            note = say_counted(
                "{n} row was left out for a missing or non-numeric value: {rows}.",
                "{n} rows were left out for missing or non-numeric values: {rows}.",
                len(left_out),
                rows=Listing(tuple(map(fault, left_out[:10])), more=len(left_out) > 10),
            )
            notes.append(note)
        if self.skipped:
            lines = Listing(tuple(map(str, self.skipped[:10])), more=len(self.skipped) > 10)
            notes.append(say("Lines taken for titles, notes or totals: {lines}.", lines=lines))
        if unused := [column.name for column in self.having("unused")]:
            names = Listing(tuple(unused[:10]), more=len(unused) > 10)
            notes.append(say("Columns not used: {names}.", names=names))
        return notes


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
