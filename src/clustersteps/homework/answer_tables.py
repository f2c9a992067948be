"""A table of students' answers, as Excel or a web form saves it, or as someone types it."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from clustersteps.algorithms import Refused
from clustersteps.data.limits import MOST_BYTES, too_large
from clustersteps.data.reading.files import WORKBOOKS, decoded
from clustersteps.data.reading.grid import Grid, Row, left_out_notes, padded, tidy
from clustersteps.text import Part

MOST_ANSWERS = 5000
HEADER_WITHIN = 10
# A column's role is that of the first of these words in its heading.
WORDS = {
    "other": r"time|date|\bid\b|врем|дата",
    "variant": r"variant|вариант",
    "problem": r"problem|task|задач\w*|задани\w*",
    "student": r"student|name|студент|учени|ф\W*и\W*о\b|фамили|имя",
    "mail": r"mail|почт",
    "classes": r"class\w*|cluster\w*|answer\w*|response|класс\w*|кластер\w*|разбиени\w*|ответ\w*",
    "extra": r"prototype\w*|cent(?:re|er)s|heights?|эталон\w*|прототип\w*|центр\w*|высот\w*",
}


class Answer(NamedTuple):
    """A row's cells. The `problem` is blank if the table does not say."""

    variant: str
    problem: str
    student: str
    classes: str
    extra: str = ""


class Columns(NamedTuple):
    """Their indices. Answers and their extras go by the problem that the heading names, or ""."""

    variant: int
    problem: int | None
    student: list[int]
    classes: dict[str, int]
    extra: dict[str, int]


def read_answers(content: bytes | str) -> tuple[list[Answer], list[Part]]:
    """The answers, and notes on rows that were left out. Rows that nobody filled in are not."""
    if len(content) > MOST_BYTES:
        raise too_large()
    for grid in _grids(content):
        for at, head in enumerate(grid.rows[:HEADER_WITHIN]):
            if columns := _columns(head.cells):
                rows = grid.rows[at + 1 :]
                if len(rows) * len(columns.classes) > MOST_ANSWERS:
                    raise Refused("A table holds at most {most} answers.", most=MOST_ANSWERS)
                cells = (_rejoined(row.cells, len(head.cells), columns, grid) for row in rows)
                answers = [answer for each in cells for answer in _answers(each, columns)]
                return answers, [*left_out_notes(grid, grid.left_out)]
    raise Refused(
        "The table of answers needs a row of headings, with “variant”, “student” and “classes”."
    )


def _grids(content: bytes | str) -> Iterator[Grid]:
    """Each sheet of a workbook; or a text, split at each separator that gives it headings."""
    if isinstance(content, bytes) and content.startswith(WORKBOOKS):
        from clustersteps.data.reading.workbooks import workbook_grid

        first = workbook_grid(content, None)
        yield first
        yield from (workbook_grid(content, sheet) for sheet in first.sheets[1:HEADER_WITHIN])
        return
    text = (content if isinstance(content, str) else decoded(content)[0]).removeprefix("\ufeff")
    lines = [line[:10_000] for line in text[:100_000].splitlines()[:HEADER_WITHIN]]
    for separator in "\t;,|":
        if any(_columns(next(csv.reader([line], delimiter=separator), [])) for line in lines):
            yield Grid([*_rows(text, separator)], separator)


def _rows(text: str, separator: str) -> Iterator[Row]:
    """A line break in a cell may part two classes, so it is kept."""
    lines = io.StringIO(text, newline=None)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Row(line, ["\n".join(map(tidy, cell.split("\n"))).strip() for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        raise Refused("A quotation mark on line {line} is not closed.", line=str(line)) from None


def _columns(headings: list[str]) -> Columns | None:
    """Of several columns in one role, that with our own heading wins, and otherwise the last."""
    found: dict[str, dict[str, int]] = {role: {} for role in WORDS}
    pattern = "|".join(f"(?P<{role}>{words})" for role, words in WORDS.items())
    texts = [heading.casefold().strip() for heading in headings]
    for at in sorted(range(len(texts)), key=lambda at: texts[at] in WORDS):
        if match := re.search(pattern, texts[at]):
            role = str(match.lastgroup)
            named = re.search(r"[^\W\d]{4} ?[№#_]? ?(\d{1,2})(?![\d,]|\.\d)", texts[at])
            number = named[1] if named and role in ("problem", "classes", "extra") else ""
            if role == "problem" and number:
                role = "extra" if re.search(WORDS["extra"], texts[at]) else "classes"
            found[role][str(at) if role == "student" else number] = at
    students = [texts.index("student")] if "student" in texts else [*found["student"].values()]
    classes = {n: at for n, at in found["classes"].items() if n} or found["classes"]
    if not (found["variant"] and classes):
        return None
    students = students or [*found["mail"].values()]
    return Columns(
        found["variant"][""], found["problem"].get(""), students, classes, found["extra"]
    )


def _rejoined(cells: list[str], width: int, columns: Columns, grid: Grid) -> list[str]:
    """An answer that was typed without quotation marks has been split at its own commas."""
    cells = padded(cells, width)
    while len(cells) > width and not cells[-1]:
        cells.pop()
    if grid.separator and len(columns.classes) == 1:
        (at,) = columns.classes.values()
        end = at + 1 + len(cells) - width
        cells[at:end] = [grid.separator.join(cells[at:end])]
    return cells


def _answers(cells: list[str], columns: Columns) -> Iterator[Answer]:
    student = tidy(" ".join(cells[at] for at in columns.student))
    for number, at in columns.classes.items():
        problem = number or ("" if columns.problem is None else cells[columns.problem])
        extra = cells[columns.extra[number]] if number in columns.extra else ""
        if student or cells[at]:
            yield Answer(cells[columns.variant], problem, student, cells[at], extra)
