"""The arguments and flags that commands share, and the run that they ask for."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import click

from clustersteps.algorithms import Refused
from clustersteps.data.dataset import Dataset
from clustersteps.data.files import file_grid
from clustersteps.data.grids import SEPARATORS, transposed
from clustersteps.data.layout import sheet_of
from clustersteps.data.limits import MOST_BYTES
from clustersteps.data.matrix import matrix_of
from clustersteps.data.numerals import MARKS
from clustersteps.data.samples import SAMPLES
from clustersteps.runs.spec import RunSpec
from clustersteps.settings import common
from clustersteps.settings.kinds import Setting, Switch, with_implied
from clustersteps.settings.known_classes import Queries
from clustersteps.settings.objects import points_listed, spelled_points
from clustersteps.text import Locale, say
from clustersteps.topics.method import Method

Flags = dict[str, Any]
Decorator = Callable[[Callable[..., None]], Callable[..., None]]

FOR_ALL = (*common.OF_SAMPLE, *common.OF_SPACE, common.LANGUAGE, common.DIGITS)
FILE_FLAGS = (
    click.option("--columns", metavar="A,B", help="The features, by name or number."),
    click.option("--classes", metavar="COLUMN", help="The column of known classes."),
    click.option("--names", metavar="COLUMN", help="The column that names the objects."),
    click.option("--separator", type=click.Choice(list(SEPARATORS)), help="Between columns."),
    click.option("--decimal", type=click.Choice(list(MARKS)), help="The decimal mark."),
    click.option("--header/--no-header", default=None, help="Whether the first row is a header."),
    click.option(
        "--layout", type=click.Choice(["rows", "columns", "matrix"]), help="Where the objects are."
    ),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
)
output_flag = click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="Where to write."
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


class Request(NamedTuple):
    spec: RunSpec
    locale: Locale


def setting_flags(methods: Iterable[Method]) -> Decorator:
    """A flag for each setting of these algorithms, and for those that all of them have."""
    by_name: dict[str, list[Setting]] = {}
    for setting in (*(s for method in methods for s in method.settings), *FOR_ALL):
        by_name.setdefault(setting.name, []).append(setting)

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for flag in reversed([*map(_flag, by_name.values()), *FILE_FLAGS]):
            command = flag(command)
        return command

    return decorate


def _flag(settings: list[Setting]) -> Decorator:
    first = settings[0]
    options = ", ".join(dict.fromkeys(name for setting in settings for name in setting.options))
    label = Locale()(first.label) + (f": {options}" if options else "")
    if isinstance(first, Switch):
        return click.option(f"--{first.name}", flag_value="yes", default=None, help=label)
    if isinstance(first, Queries):
        return click.option(
            f"--{first.name}", metavar="X,Y", multiple=True, callback=_joined, help=label
        )
    return click.option(f"--{first.name}", metavar="VALUE", help=label)


def _joined(context: click.Context, flag: click.Parameter, points: tuple[str, ...]) -> str | None:
    """Each point is read alone, so that `1,5;2` and `1,2` can stand in one command."""
    read = [points_listed(text if "(" in text else f"({text})") for text in points]
    return spelled_points([point for listed in read for point in listed]) or None


def requested(method: Method, source: str, flags: Flags) -> Request:
    """Notes on how a file was read go to standard error."""
    given = {name.replace("_", "-"): value for name, value in flags.items() if value is not None}
    lang = common.LANGUAGE.read(given.pop("lang", "en"), None)
    locale = Locale(lang, int(common.DIGITS.read(given.pop("digits", "2"), None)))
    how = {
        name: given.pop(name, None)
        for name in ("separator", "decimal", "header", "layout", "sheet")
    }
    roles = {name: given.pop(name, None) for name in ("columns", "classes", "names")}
    for name in given.keys() - {setting.name for setting in (*method.settings, *FOR_ALL)}:
        raise Refused("--{flag} does not apply to {algorithm}.", flag=name, algorithm=method.name)
    given = with_implied(given, (*FOR_ALL, *method.settings))
    if roles["classes"]:
        given = {**method.with_classes, **given}
    data: str | Dataset = source
    if source not in SAMPLES:
        data = _read(Path(source), how, roles, locale, method.takes_matrix)
        if data.distances is not None and (unfit := {"metric", "scale"} & given.keys()):
            raise Refused("--{flag} does not apply to a distance matrix.", flag=min(unfit))
    elif roles["columns"]:
        sample = RunSpec.of(method, source, {k: given[k] for k in ("n", "data-seed") if k in given})
        data = sample.dataset.only(roles["columns"].split(","))
    return Request(RunSpec.of(method, data, given), locale)


def _read(path: Path, how: Flags, roles: Flags, locale: Locale, takes_matrix: bool) -> Dataset:
    if not path.exists():
        raise Refused(
            "“{name}” is neither a file nor a sample. The samples are {options}.",
            name=str(path),
            options=", ".join(SAMPLES),
        )
    with path.open("rb") as file:
        grid = file_grid(file.read(MOST_BYTES + 1), SEPARATORS.get(how["separator"]), how["sheet"])
    layout, decimal = how["layout"], MARKS.get(how["decimal"])
    if len(grid.sheets) > 1:
        click.echo(locale(say("Read from the sheet “{name}”.", name=grid.sheet)), err=True)
    if layout in (None, "matrix") and (matrix := matrix_of(grid, decimal, surely=bool(layout))):
        if not takes_matrix:
            raise Refused(
                "This is a distance matrix, and the algorithm needs coordinates. If the rows are"
                " coordinates after all, add --layout rows."
            )
        click.echo(locale(say("Read as a distance matrix.")), err=True)
        return matrix
    sheet = sheet_of(transposed(grid) if layout == "columns" else grid, decimal, how["header"])
    sheet = sheet.giving(
        feature=roles["columns"].split(",") if roles["columns"] else None,
        name=[roles["names"]] if roles["names"] else None,
        label=[roles["classes"]] if roles["classes"] else None,
    )
    dataset, notes = sheet.read()
    for note in notes:
        click.echo(locale(note), err=True)
    return dataset


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))
