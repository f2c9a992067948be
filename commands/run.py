"""`clustersteps run`."""

from typing import Any

import click

from methods.registry import METHODS, method_named
from methods.run import Run, run
from scenes.model import Table
from words import Voice

from .request import json_flag, print_json, requested, setting_flags


@click.command("run", epilog=f"ALGORITHM is one of: {', '.join(METHODS)}.")
@click.argument("algorithm")
@click.argument("data")
@setting_flags(METHODS.values())
@json_flag
def run_command(algorithm: str, data: str, as_json: bool, **flags: Any) -> None:
    """Print the steps of ALGORITHM on DATA, a file or a sample, and the result."""
    spec, voice = requested(method_named(algorithm), data, flags)
    finished = run(spec)
    if as_json:
        print_json(finished.summary())
    else:
        narrate(finished, voice)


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
