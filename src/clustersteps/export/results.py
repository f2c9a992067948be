"""The objects and their classes, for a spreadsheet."""

import csv
import io

from clustersteps.data.dataset import FORMULA_SIGNS
from clustersteps.runs.run import Run
from clustersteps.text import Locale, say

Rows = list[list[str | float]]


def result_rows(run: Run, locale: Locale) -> Rows:
    """In the data's own units and order."""
    dataset, labels = run.spec.dataset, run.steps[-1].labels.tolist()
    features = dataset.features if dataset.distances is None else ()
    known = [locale(say("Known class"))] if dataset.classes else []
    found = say("Found class") if known else say("Class")
    rows: Rows = [[locale(say("Object")), *features, *known, locale(found)]]
    for x, point in enumerate(dataset.points.tolist()):
        known = [dataset.classes[x]] if dataset.classes else []
        rows.append([locale(dataset.name(x)), *point[: len(features)], *known, labels[x]])
    return rows


def results_csv(run: Run, locale: Locale) -> bytes:
    """As Excel expects it where this language is spoken: with a BOM, and its separators."""

    def cell(value: str | float) -> str:
        if isinstance(value, str):
            return "'" + value if value.lstrip().startswith(FORMULA_SIGNS) else value
        return repr(value).removesuffix(".0").replace(".", locale.decimal_mark)

    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if locale.decimal_mark == "," else ",")
    writer.writerows(map(cell, row) for row in result_rows(run, locale))
    return text.getvalue().encode("utf-8-sig")


def results_xlsx(run: Run, locale: Locale) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in result_rows(run, locale):
        cells = [WriteOnlyCell(sheet, value) for value in row]
        for cell, value in zip(cells, row, strict=True):
            cell.data_type = "s" if isinstance(value, str) else "n"
        sheet.append(cells)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
