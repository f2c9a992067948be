"""`clustersteps orders`."""

from typing import Any

import click

from methods.experiments import RUNS, census, here, replaying, unordered
from methods.registry import method_named
from scenes.lab import class_count
from scenes.model import Cell, Table
from words import Percent, formula, say

from .request import json_flag, print_json, requested, setting_flags
from .run import CLUSTERING, table_lines

MOST_LISTED = 20


@click.command()
@click.argument("algorithm")
@click.argument("data")
@click.option("--runs", default="1000", show_default=True, help="How many random orders, or all.")
@setting_flags(CLUSTERING)
@json_flag
def orders(algorithm: str, data: str, runs: str, as_json: bool, **flags: Any) -> None:
    """Count the partitions that different orders of DATA lead to. --seed is the first order's."""
    spec, voice = requested(method_named(algorithm, CLUSTERING), data, flags)
    found = census(unordered(spec), RUNS.read(runs, None), here, int(spec.fields.get("seed", 1)))
    if as_json:
        print_json(found.summary())
        return
    rows = tuple(
        (
            Cell(outcome.count),
            Cell(Percent(outcome.count / found.orders)),
            Cell(class_count(outcome)),
            Cell(" ".join(f"--{name} {text}" for name, text in replaying(outcome).items())),
        )
        for outcome in found.outcomes[:MOST_LISTED]
    )
    head = tuple(map(Cell, (say("Orders"), formula("%"), say("Classes"), say("To replay"))))
    click.echo("\n".join(table_lines(Table(found.sentence(), head, rows), voice)))
