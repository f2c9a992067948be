"""`clustersteps run`."""

from typing import Any

import click

from methods.registry import method_named, of_kind
from methods.run import Run, run
from scenes.model import Table
from words import Voice

from .request import Request, json_flag, print_json, requested, setting_flags

CLUSTERING = of_kind("clustering")


@click.command("run", epilog=f"ALGORITHM is one of: {', '.join(m.name for m in CLUSTERING)}.")
@click.argument("algorithm")
@click.argument("data")
@setting_flags(CLUSTERING)
@json_flag
def run_command(algorithm: str, data: str, as_json: bool, **flags: Any) -> None:
    """Print the steps of ALGORITHM on DATA, a file or a sample, and the result."""
    report(requested(method_named(algorithm, CLUSTERING), data, flags), as_json)


def report(request: Request, as_json: bool) -> None:
    finished = run(request.spec)
    if as_json:
        print_json(finished.story.summary())
    else:
        narrate(finished, request.voice)


def narrate(finished: Run, voice: Voice) -> None:
    story = finished.story
    lines = [f"{n}. {voice(story.caption(s).sentence)}" for n, s in enumerate(finished.steps, 1)]
    for table in story.result(finished.steps[-1]):
        lines += ["", *table_lines(table, voice)]
    click.echo("\n".join(lines).replace("\u00a0", " "))


def table_lines(table: Table, voice: Voice) -> list[str]:
    rows = [[voice(cell.text) for cell in row] for row in (table.head, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return [*lines, voice(table.caption)]
