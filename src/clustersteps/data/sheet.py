"""A sheet of named columns, each with a role → a dataset."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from clustersteps.algorithms import Refused
from clustersteps.text import Listing, Text, say, say_counted

from .dataset import Dataset, column_index, own_names, printable
from .limits import LONGEST_NAME, check_size
from .numerals import number

Role = Literal["feature", "name", "class", "unused"]

MISSING = {"", "na", "n/a", "nan", "null", "none", "?", "-", "—", "–", "#n/a", "#н/д", "н/д"}
FORMULA_SIGNS = ("=", "+", "-", "@")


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

        def texts(role: Role) -> tuple[str, ...]:
            for column in self.having(role):
                kept = (cell for cell, keep in zip(column.cells, whole, strict=True) if keep)
                return tuple(map(_as_text, kept))
            return ()

        names, classes = own_names(texts("name")), texts("class")
        titles = tuple(column.name for column in features)
        dataset = Dataset(table[whole], titles, names, classes if any(classes) else None)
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


def typed_sheet(titles: list[str], rows: list[list[str]]) -> Sheet:
    """A table whose first column names the objects, and whose last gives their classes."""
    filled = {
        line: [printable(c).strip() for c in row] for line, row in enumerate(rows, 1) if any(row)
    }
    if not filled:
        raise Refused("No rows of numbers were found.")
    feature: Role = "feature"
    roles: list[Role] = ["name", *[feature] * (len(titles) - 2), "class"]
    columns = zip(titles, zip(*filled.values(), strict=True), roles, strict=True)
    return Sheet(
        tuple(Column(t, c, tuple(map(number, c)), role) for t, c, role in columns), tuple(filled)
    )


def _as_text(cell: str) -> str:
    """The apostrophe that keeps a spreadsheet from working out a name is not part of it."""
    if cell.startswith("'") and cell[1:].startswith(FORMULA_SIGNS):
        cell = cell[1:]
    return "" if cell.casefold() in MISSING else cell[:LONGEST_NAME]
