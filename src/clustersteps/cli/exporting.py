"""`clustersteps figure`, `solve` and `exercises`. Each imports what it draws with, when it runs."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from clustersteps.export.design import PARTS, STYLES, WIDTH, Design
from clustersteps.export.saving import (
    FIGURES,
    SOLUTIONS,
    form_of,
    save_figure,
    save_solution,
    usual_style,
)
from clustersteps.homework.problems import ProblemSet
from clustersteps.settings.common import DATA_SEED, OF_SPACE
from clustersteps.topics.registry import METHODS, method_named

from .folders import OutputFolder
from .request import output_flag, requested, setting_flags

EVERY = list(METHODS.values())
style_flag = click.option(
    "--style", type=click.Choice(list(STYLES)), help="Default: paper; slide for animations."
)


def design_flags(command: Callable[..., None]) -> Callable[..., None]:
    width = click.option("--width", metavar="CM", help="The figure's width.")
    without = click.option(
        "--without", type=click.Choice(PARTS), multiple=True, help="Leave this out."
    )
    return style_flag(width(without(command)))


def design_of(flags: dict[str, Any], style: str = "paper") -> Design:
    width = flags.pop("width")
    return Design(
        flags.pop("style") or style,
        width and WIDTH.read(width, None),
        frozenset(flags.pop("without")),
    )


def with_progress(jobs: Sequence[Callable[[], Any]]) -> list[Any]:
    errors = sys.stderr
    with click.progressbar(jobs, file=errors, hidden=len(jobs) < 3 or not errors.isatty()) as shown:
        return [job() for job in shown]


@click.command()
@click.argument("algorithm")
@click.argument("data")
@output_flag
@click.option(
    "--step",
    metavar="N",
    help="A step; several, as 2,5,9, for a filmstrip; or key. Default: the last.",
)
@design_flags
@setting_flags(EVERY)
def figure(algorithm: str, data: str, output: Path, step: str | None, **flags: Any) -> None:
    """Write a step or a filmstrip (svg, pdf, png), an animation (gif, mp4) or the player (html)."""
    design = design_of(flags, usual_style(form_of(output, FIGURES)))
    spec, locale = requested(method_named(algorithm), data, flags)
    save_figure(spec, output, step, design, locale, with_progress)


@click.command()
@click.argument("algorithm")
@click.argument("data")
@output_flag
@style_flag
@setting_flags(EVERY)
def solve(algorithm: str, data: str, output: Path, style: str | None, **flags: Any) -> None:
    """Write the worked solution: pdf, docx, or tex with its figures beside it."""
    form_of(output, SOLUTIONS)
    spec, locale = requested(method_named(algorithm), data, flags)
    save_solution(spec, output, style or "paper", locale)


@click.command()
@click.argument("algorithm")
@output_flag
@click.option("--count", type=click.IntRange(1), default=30, show_default=True, help="Variants.")
@click.option("--format", "form", type=click.Choice(["pdf", "docx", "tex"]), default="pdf")
@click.option(
    "--key",
    type=click.Choice(["short", "full"]),
    default="short",
    help="The answers alone, or worked.",
)
@click.option("--force", is_flag=True, help="Overwrite the sheets of another request.")
@click.option("--two-orders", is_flag=True, help="Ask for two orders that give different answers.")
@setting_flags(EVERY)
def exercises(
    algorithm: str,
    output: Path,
    count: int,
    form: str,
    key: str,
    two_orders: bool,
    force: bool,
    **flags: Any,
) -> None:
    """Write exercise sheets and their answer key into a folder. --data-seed picks the set."""
    from clustersteps.export import sheets

    method = method_named(algorithm)
    seed = DATA_SEED.read(flags.pop("data_seed") or "1", None)
    spec, locale = requested(method, "ten-objects", flags)
    asked = {name.replace("_", "-") for name, value in flags.items() if value is not None}
    asked |= {s.implies[0] for s in (*OF_SPACE, *method.settings) if s.implies and s.name in asked}
    request = ProblemSet(
        method.name, tuple(pair for pair in spec.settings if pair[0] in asked), two_orders, seed
    )
    wanted = {
        **request._asdict(),
        "count": count,
        "key": key,
        "lang": locale.lang,
        "digits": locale.digits,
    }
    folder = OutputFolder(output, wanted, force)
    folder.check(sheets.FILES)
    folder.write(sheets.exercises(request, count, locale, form, key == "full", with_progress))
