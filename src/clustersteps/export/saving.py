"""A run's exports as files, by the ends of their names. Each imports what it draws with."""

from collections.abc import Sequence
from pathlib import Path

from clustersteps.algorithms import Refused
from clustersteps.lab.experiments import Worker
from clustersteps.runs.run import recent
from clustersteps.runs.spec import RunSpec
from clustersteps.runs.steps import steps_named
from clustersteps.text import Locale

from .design import Design

STILLS = ("svg", "pdf", "png")
ANIMATIONS = ("gif", "mp4")
FIGURES = (*STILLS, *ANIMATIONS, "html")
SOLUTIONS = ("pdf", "docx", "tex")


def form_of(output: Path, forms: Sequence[str]) -> str:
    if (form := output.suffix[1:].lower()) not in forms:
        raise Refused("The file’s name must end in one of: {options}.", options=", ".join(forms))
    if not output.parent.is_dir():
        raise Refused("There is no folder “{name}”.", name=str(output.parent))
    return form


def usual_style(form: str) -> str:
    return "slide" if form in ANIMATIONS else "paper"


def save_figure(
    spec: RunSpec, output: Path, step: str | None, design: Design, locale: Locale, work: Worker
) -> None:
    """A step or a filmstrip, an animation, or the player."""
    from .animations import animation
    from .jobs import step_figure
    from .webpage import run_page

    form = form_of(output, FIGURES)
    steps = steps_named(step or ("1" if form == "html" else "last"), recent(spec))
    if form in ANIMATIONS:
        output.write_bytes(animation(recent(spec), design, locale, form, work))
    elif form == "html":
        output.write_bytes(run_page([spec], locale, steps[0]))
    else:
        output.write_bytes(step_figure([spec], steps, design, locale, form))


def save_solution(spec: RunSpec, output: Path, style: str, locale: Locale) -> None:
    """LaTeX has its figures beside it."""
    from .jobs import solution_files

    form = form_of(output, SOLUTIONS)
    (_, content), *figures = solution_files(spec, locale, form, style, output.stem).items()
    output.write_bytes(content)
    for name, drawn in figures:
        (output.parent / name).write_bytes(drawn)
