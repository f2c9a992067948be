"""`clustersteps orders`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from clustersteps.lab import charts as lab
from clustersteps.lab.census import Census
from clustersteps.lab.experiments import RUNS, census, replaying, unordered
from clustersteps.lab.stability import stability
from clustersteps.lab.studies import sweep
from clustersteps.runs.run import Run, run
from clustersteps.scenes.model import Cell, Table
from clustersteps.text import formula, say
from clustersteps.topics.registry import method_named

from .exporting import design_flags, design_of, form_of, with_progress
from .request import json_flag, print_json, requested, setting_flags
from .run import CLUSTERING, table_lines

if TYPE_CHECKING:
    from clustersteps.export.pictures import Picture

MOST_LISTED = 20
CHARTS = ("gallery", "classes", "scatter", "agreement", "unstable", "together", "sweep")


@click.command()
@click.argument("algorithm")
@click.argument("data")
@click.option(
    "--runs",
    default="auto",
    show_default=True,
    help="A number of random orders; all, to count every order; or auto, to count them if it is"
    " quick.",
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Also draw a chart: svg, pdf or png."
)
@click.option("--chart", type=click.Choice(CHARTS), default="gallery", show_default=True)
@design_flags
@setting_flags(CLUSTERING)
@json_flag
def orders(
    algorithm: str,
    data: str,
    runs: str,
    output: Path | None,
    chart: str,
    as_json: bool,
    **flags: Any,
) -> None:
    """Count the partitions that different orders of DATA lead to. --seed is the first order's."""
    design, form = design_of(flags), output and form_of(output, ("svg", "pdf", "png"))
    spec, locale = requested(method_named(algorithm, CLUSTERING), data, flags)
    found = census(
        unordered(spec), RUNS.read(runs, None), with_progress, int(spec.fields.get("seed", 1))
    )
    if output and form:
        from clustersteps.export.figures import figure

        output.write_bytes(figure(_picture(chart, run(spec), found), design, locale, form))
    if as_json:
        if runs == "all" and not found.exact:
            click.echo(locale(found.explained()), err=True)
        # N! has more digits than Python prints unasked, from 1,559 objects up.
        sys.set_int_max_str_digits(0)
        print_json(found.summary())
        return
    rows = tuple(
        (
            Cell(found.written(outcome.count)),
            Cell(found.share(outcome)),
            Cell(lab.class_count(outcome)),
            Cell(" ".join(f"--{name} {text}" for name, text in replaying(outcome).items())),
        )
        for outcome in found.outcomes[:MOST_LISTED]
    )
    head = tuple(map(Cell, (say("Orders"), formula("%"), say("Classes"), say("To replay"))))
    click.echo("\n".join(table_lines(Table(found.explained(), head, rows), locale)))


def _picture(chart: str, finished: Run, found: Census) -> "Picture":
    from clustersteps.export.pictures import Panel, chart_picture, gallery_picture

    spec, canvas, stable = finished.spec, finished.story.canvas, stability(found.outcomes)
    if chart == "gallery":
        return gallery_picture(finished, found)
    if chart == "sweep" and spec.dial:
        plots = lab.sweep_charts(
            sweep(spec, spec.dial, with_progress), spec.dial.setting.name, spec.dial.symbol
        )
        return chart_picture(
            spec, [Panel((plot,), plot.title) for plot in plots], spec.method.title
        )
    plot = {
        "classes": lambda: lab.classes_chart(found.outcomes),
        "scatter": lambda: lab.scatter_chart(canvas, found.outcomes),
        "agreement": lambda: lab.agreement_chart(stable),
        "unstable": lambda: lab.instability_plot(canvas, stable),
        "together": lambda: lab.together_plot(canvas, stable),
    }[chart]()
    return chart_picture(spec, [Panel((plot,), found.sentence())], plot.title)
