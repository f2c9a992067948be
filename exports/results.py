"""The objects and their classes, for a spreadsheet."""

import csv
import io

from data.sheet import FORMULA_SIGNS
from methods.run import Run
from words import Voice, say

Rows = list[list[str | float]]


def result_rows(run: Run, voice: Voice) -> Rows:
    """In the data's own units and order."""
    dataset, labels = run.spec.dataset, run.steps[-1].labels.tolist()
    features = dataset.features if dataset.distances is None else ()
    known = [voice(say("Known class"))] if dataset.classes else []
    rows: Rows = [[voice(say("Object")), *features, *known, voice(say("Class"))]]
    for x, point in enumerate(dataset.points.tolist()):
        known = [dataset.classes[x]] if dataset.classes else []
        rows.append([voice(dataset.name(x)), *point[: len(features)], *known, labels[x]])
    return rows


def results_csv(run: Run, voice: Voice) -> bytes:
    """As Excel expects it where this language is spoken: with a BOM, and its separators."""

    def cell(value: str | float) -> str:
        if isinstance(value, str):
            return "'" + value if value.lstrip().startswith(FORMULA_SIGNS) else value
        return repr(value).removesuffix(".0").replace(".", voice.decimal_mark)

    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if voice.decimal_mark == "," else ",")
    writer.writerows(map(cell, row) for row in result_rows(run, voice))
    return text.getvalue().encode("utf-8-sig")


def results_xlsx(run: Run, voice: Voice) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in result_rows(run, voice):
        cells = [WriteOnlyCell(sheet, value) for value in row]
        for cell, value in zip(cells, row, strict=True):
            cell.data_type = "s" if isinstance(value, str) else "n"
        sheet.append(cells)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
