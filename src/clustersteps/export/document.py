"""A document, as PDF, Word, LaTeX and the page all take it."""

from collections.abc import Callable
from dataclasses import dataclass

from clustersteps.text import Part

MOST_COLUMNS = 11

# A table of up to so many rows is kept on one page.
SHORT_TABLE = 22


@dataclass(frozen=True)
class Heading:
    text: Part
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    """`lead` is set in bold before the text. `indent` counts levels."""

    text: Part
    lead: Part | None = None
    indent: int = 0


@dataclass(frozen=True)
class Grid:
    """A table whose first row is its head. `bold` has (row, column) pairs."""

    rows: tuple[tuple[Part, ...], ...]
    bold: frozenset[tuple[int, int]] = frozenset()


@dataclass(frozen=True)
class Drawing:
    """`saved(form)` gives the figure as svg, pdf or png. `width` is in cm."""

    saved: Callable[[str], bytes]
    width: float


@dataclass(frozen=True)
class NewPage:
    pass


Block = Heading | Paragraph | Grid | Drawing | NewPage
Document = list[Block]


def grids(
    rows: list[tuple[Part, ...]], bold: set[tuple[int, int]] | None = None, most: int = MOST_COLUMNS
) -> list[Block]:
    """A table, in pieces if it is too wide for a page. Each repeats the first column."""
    pieces: list[Block] = []
    for start in range(1, max(2, len(rows[0])), most):
        cells = tuple((row[0], *row[start : start + most]) for row in rows)
        marked = frozenset((r, c - start + 1) for r, c in bold or () if start <= c < start + most)
        pieces.append(Grid(cells, marked))
    return pieces
