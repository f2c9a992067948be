"""A table made to fit a width. Its text wraps; failing that, it goes in pieces."""

from itertools import pairwise
from math import ceil
from typing import NamedTuple

from clustersteps.text import Span

from .document import Tabular
from .typesetting import Spans, Type, bold, joined

# In ems: the space between two columns, and the width to which a cell's text may be squeezed.
GAP = 1.3
SQUEEZED = 11
# A table of up to so many lines is kept on one page.
SHORT_TABLE = 24


class Fitted(NamedTuple):
    """The first of the table's `columns` is in every piece. `widths` leave out the gaps."""

    rows: list[list[Spans]]
    columns: list[int]
    widths: list[float]
    are_words: list[bool]

    def lines(self, type_: Type) -> list[list[list[Spans]]]:
        """Each cell's."""
        return [[*map(type_.lines, row, self.widths)] for row in self.rows]

    def is_long(self, type_: Type) -> bool:
        return sum(max(map(len, row)) for row in self.lines(type_)) > SHORT_TABLE


def fitted(table: Tabular, type_: Type, width: float, gap: float = GAP) -> list[Fitted]:
    rows = [
        [
            bold(type_.spans(c)) if (r, j) in table.bold else type_.spans(c)
            for j, c in enumerate(row)
        ]
        for r, row in enumerate(table.rows)
    ]
    gap *= type_.style.size
    if table.is_matrix and sum(_widest(rows, type_)) + gap * len(rows[0]) > width:
        rows = _numbered(rows, type_)
    most, least = _widest(rows, type_), _narrowest(rows, type_)
    pieces = []
    for columns in _split([each + gap for each in least], width):
        spare = width - sum(least[j] + gap for j in columns)
        share = max(0, min(1, spare / (sum(most[j] - least[j] for j in columns) or 1)))
        pieces.append(
            Fitted(
                [[row[j] for j in columns] for row in rows],
                columns,
                [least[j] + share * (most[j] - least[j]) for j in columns],
                [not j or any(_is_words(row[j]) for row in rows[1:]) for j in columns],
            )
        )
    return pieces


def _is_words(cell: Spans) -> bool:
    return bool(cell) and cell[0].text[:1].isalpha()


def _numbered(rows: list[list[Spans]], type_: Type) -> list[list[Spans]]:
    """If it makes them narrower, the columns go by numbers. The rows' names are the key."""
    numbers = [f"({n})" for n in range(1, len(rows))]
    body = [
        [joined([Span(number + "\u00a0"), *row[0]]), *row[1:]]
        for number, row in zip(numbers, rows[1:], strict=True)
    ]
    numbered = [[rows[0][0], *([Span(number)] for number in numbers)], *body]
    return min(rows, numbered, key=lambda each: sum(_widest(each, type_)))


def _widest(rows: list[list[Spans]], type_: Type) -> list[float]:
    return [max(map(type_.width, column)) for column in zip(*rows, strict=True)]


def _narrowest(rows: list[list[Spans]], type_: Type) -> list[float]:
    """A heading may break after any word."""
    return [
        min(
            SQUEEZED * type_.style.size,
            max(map(type_.width, [*type_.words(head), *body]), default=0),
        )
        for head, *body in zip(*rows, strict=True)
    ]


def _split(widths: list[float], width: float) -> list[list[int]]:
    """The fewest pieces of like numbers of columns."""
    others = len(widths) - 1
    pieces = [[0]]
    for count in range(1, others + 1):
        cuts = [1 + ceil(others * n / count) for n in range(count + 1)]
        pieces = [[0, *range(start, end)] for start, end in pairwise(cuts)]
        if all(sum(widths[j] for j in piece) <= width for piece in pieces):
            break
    return pieces
