"""An Excel workbook → a grid of cells."""

import io
import warnings
import zipfile
import zlib
from xml.etree.ElementTree import ParseError

from openpyxl import load_workbook

from clustersteps.algorithms import Refused

from .grids import Grid, grid_of
from .limits import MOST_BYTES, too_large
from .numerals import TWO_WAYS, number

DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    KeyError,
    ValueError,
    TypeError,
    OSError,
    IndexError,
    RuntimeError,
    EOFError,
)


def workbook_grid(content: bytes, sheet: str | None) -> Grid:
    """The named sheet, or else the first that has numbers. Formulas give their saved values."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise too_large()
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        names = tuple(each.title for each in book.worksheets)
        if sheet is not None and sheet not in names:
            raise Refused(
                "There is no sheet “{name}”. The sheets are: {names}.",
                name=sheet[:40],
                names=", ".join(names),
            )
        grid = Grid([])
        for name in names if sheet is None else [sheet]:
            book[name].reset_dimensions()
            rows = (map(_text, row) for row in book[name].iter_rows(values_only=True))
            grid = grid_of(enumerate(rows, 1))._replace(sheet=name, sheets=names)
            if any(number(cell) is not None for row in grid.rows for cell in row.cells):
                break
        return grid
    except Refused:
        raise
    except DAMAGE:
        raise Refused("This is not an Excel workbook (xlsx), or it is damaged.") from None


def _text(value: object) -> str:
    """A true number must not be mistaken for thousands, as the text 1.234 may be."""
    text = "" if value is None else str(value)
    return text + "0" if isinstance(value, float) and TWO_WAYS.fullmatch(text) else text
