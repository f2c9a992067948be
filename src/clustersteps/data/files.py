"""A file's bytes → a grid of cells. The content decides the format, not the file's name."""

import chardet

from clustersteps.algorithms import Refused

from .arff import arff_grid
from .grids import Grid, text_grid
from .limits import MOST_BYTES, too_large


def file_grid(content: bytes, separator: str | None = None, sheet: str | None = None) -> Grid:
    if len(content) > MOST_BYTES:
        raise too_large()
    if content.startswith(b"PK\x03\x04"):
        from .workbooks import workbook_grid

        return workbook_grid(content, sheet)
    encoding = chardet.detect(content)["encoding"]
    if encoding is None:
        raise Refused("This file is not a table of text. Save it as CSV or xlsx.")
    text = content.decode(encoding, errors="replace")
    return arff_grid(text) or text_grid(text, separator)
