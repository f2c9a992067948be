"""Files as people save them give the same objects as a clean one."""

import pytest

from algorithms import Refused
from data.files import file_grid
from data.sheet import sheet_of
from words import Voice

POINTS = [[1.5, -2], [3, 1234.25], [0.125, 6]]
CLEAN = "рост,вес\n1.5,-2\n3,1234.25\n0.125,6\n"
RUSSIAN = "рост;вес\r\n1,5;-2\r\n3;1234,25\r\n0,125;6\r\n"

FORMS = {
    "clean": CLEAN,
    "semicolons and decimal commas": RUSSIAN,
    "spaces and decimal commas": RUSSIAN.replace(";", "   "),
    "tabs": RUSSIAN.replace(";", "\t"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "quoted decimal commas": 'рост,вес\n"1,5",-2\n3,"1234,25"\n"0,125",6',
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "Windows-1251": ("Измерения группы студентов\r\n" + RUSSIAN).encode("cp1251"),
    "UTF-16": RUSSIAN.encode("utf-16"),
    "a BOM": CLEAN.encode("utf-8-sig"),
    "a sep= line": "sep=;\r\n" + RUSSIAN,
    "a title": "Таблица 1. Данные за 2024 год\n\n" + CLEAN,
    "a padded title": "Вариант 7;\r\n;\r\n" + RUSSIAN,
    "blank rows": CLEAN.replace("\n", "\n\n,\n"),
    "trailing separators": RUSSIAN.replace("\r", ";;\r"),
    "a typographic minus": CLEAN.replace("-", "−"),
    "thousands spaces": RUSSIAN.replace("1234", "1\u00a0234"),
    "thousands commas": CLEAN.replace("1234.25", '"1,234.25"'),
    "row numbers": "№;рост;вес\n1;1,5;-2\n2;3;1234,25\n3;0,125;6",
    "a blank heading": ",рост,вес\n0,1.5,-2\n1,3,1234.25\n2,0.125,6",
    "R's row names": '"рост" "вес"\n"1" 1.5 -2\n"2" 3 1234.25\n"3" 0.125 6',
    "a total": "имя;рост;вес\nА;1,5;-2\nБ;3;1234,25\nВ;0,125;6\nИтого;4,625;1238,25",
}
HEADLESS = {
    "commas": "1.5,-2\n3,1234.25\n0.125,6",
    "semicolons": "1,5;-2\n3;1234,25\n0,125;6",
    "spaces": "1,5 -2\n3 1234,25\n0,125 6",
    "a list": "(1.5,-2), (3,1234.25), (0.125,6)",
    "a named list": "X1(1,5; -2), X2(3; 1234,25)\nX3 = (0,125; 6).",
    "Python's": "[[1.5, -2], [3, 1234.25], [0.125, 6]]",
}


def read(content, separator=None, **how):
    content = content.encode() if isinstance(content, str) else content
    dataset, notes = sheet_of(file_grid(content, separator), **how).read()
    return dataset, " ".join(map(Voice(), notes))


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_ordinary_forms(content):
    dataset, _ = read(content)
    assert (dataset.features, dataset.points.tolist()) == (("рост", "вес"), POINTS)


@pytest.mark.parametrize("content", HEADLESS.values(), ids=HEADLESS)
def test_no_header(content):
    dataset, notes = read(content)
    assert (dataset.features, dataset.points.tolist(), dataset.names) == (("x", "y"), POINTS, None)
    assert not notes


@pytest.mark.parametrize(
    ("content", "points"),
    [
        ("0,0\n3,8", [[0, 0], [3, 8]]),
        ("1,1\n2,5\n3,2\n4,4", [[1, 1], [2, 5], [3, 2], [4, 4]]),
        ("0 0\n3 800", [[0, 0], [3, 800]]),
        ("1,5;2,5", [[1.5, 2.5]]),
        ("1,5 2,5\n3,5 4,5", [[1.5, 2.5], [3.5, 4.5]]),
        ("x\n1,5\n2,5", [[1.5], [2.5]]),
        ("x,y\n1,5\n2,5", [[1, 5], [2, 5]]),
        ("1\n2.5\n4", [[1], [2.5], [4]]),
        ("x;y\n1,234;2,500", [[1.234, 2.5]]),
        ("x,y\n1,234\n5,678", [[1, 234], [5, 678]]),
        ("длина (см),вес (кг)\n1,2\n3,4", [[1, 2], [3, 4]]),
        ("id,2023,2024\na,1,2\nb,3,4", [[1, 2], [3, 4]]),
    ],
)
def test_small_tables(content, points):
    assert read(content)[0].points.tolist() == points


def test_names_and_classes_are_not_features():
    dataset, notes = read("id,town,x,y,class,year\n7,Oslo,1,2,1,2007\n9,Rome,3,4,2,2008")
    assert (dataset.features, dataset.names, dataset.classes) == (
        ("x", "y"),
        ("Oslo", "Rome"),
        ("1", "2"),
    )
    assert "Columns not used: id, year." in notes


@pytest.mark.parametrize("bad", ["", "NA", "oops"])
@pytest.mark.parametrize("line", [2, 3])
def test_a_stray_word_costs_its_row_and_not_its_column(bad, line):
    rows = ["x,y", "1,2", "3,4", "5,6"]
    rows.insert(line - 1, f"9,{bad}")
    dataset, notes = read("\n".join(rows))
    assert (dataset.features, dataset.points.tolist()) == (("x", "y"), [[1, 2], [3, 4], [5, 6]])
    assert f"line {line} (y: “{bad}”)" in notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "No rows of numbers"),
        ("only,words\nin,here", "No rows of numbers"),
        ("x\ty\n1,234\t5\n2,500\t6", "fraction or a number of thousands"),
        ("1,5\n2\n3,25", "one number or two"),
        ("x,y\n1,5,2,5\n3,4\n5,6", "Line 2 has more values"),
        ("x,y\n1e101,1", "1e100"),
        (bytes(range(256)) * 9, "not a table"),
        ("x\n" + "1\n" * 10_001, "10000 objects"),
        (",".join(["1"] * 101), "100 features"),
        (b"1" * (20 * 2**20 + 1), "20 MB"),
    ],
    ids=lambda value: str(value[:24]),
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(Refused, match=cause):
        read(content)


def test_the_user_settles_what_is_ambiguous():
    assert read("x\ty\n1,234\t5", decimal=",")[0].points.tolist() == [[1.234, 5]]
    assert read("x\ty\n1,234\t5", decimal=".")[0].points.tolist() == [[1234, 5]]
    assert read("1,5\n2\n3,25", ";")[0].points.tolist() == [[1.5], [2], [3.25]]
