"""A file's bytes → a grid of cells."""

import chardet

from algorithms import Refused

from .grids import Grid, text_grid

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 2**20


def too_large() -> Refused:
    return Refused("The file is larger than {most} MB, which is the limit.", most=MOST_MEGABYTES)


def file_grid(content: bytes, separator: str | None = None) -> Grid:
    if len(content) > MOST_BYTES:
        raise too_large()
    return text_grid(decoded(content), separator)


def decoded(content: bytes) -> str:
    encoding = chardet.detect(content)["encoding"]
    if encoding is None:
        raise Refused("This file is not a table of text. Save it as CSV.")
    return content.decode(encoding, errors="replace")
