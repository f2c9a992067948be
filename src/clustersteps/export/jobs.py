"""Each export as a function of a request alone, so that another process can make it."""

from dataclasses import replace

import numpy as np

from clustersteps.algorithms.core.arrays import Ints
from clustersteps.lab.pairs import contrast, titles
from clustersteps.runs.run import recent
from clustersteps.runs.spec import RunSpec
from clustersteps.scenes.model import Mark, Plot, Shades
from clustersteps.text import Locale, formula

from .design import Design
from .figures import Panel, Picture, figure, picture_of
from .solution import solution
from .to_html import to_html
from .webpage import webpage
from .writers import Files, written


def step_figure(
    specs: list[RunSpec],
    steps: list[int],
    design: Design,
    locale: Locale,
    form: str,
    dpi: int = 300,
) -> bytes:
    """The steps of one run; or one step of two runs, side by side and in like colours."""
    runs = [recent(spec) for spec in specs]
    if len(runs) == 1:
        return figure(picture_of(runs[0], steps, locale), design, locale, form, dpi)
    panels = [
        picture_of(run, [min(steps[0], len(run.steps) - 1)], locale).panels[0] for run in runs
    ]
    colours = contrast(*runs).colours
    panels[1] = Panel(
        tuple(recoloured(plot, colours) for plot in panels[1].plots), panels[1].caption
    )
    named = [
        Panel(p.plots, formula("{title}. {rest}", title=t, rest=p.caption or ""))
        for p, t in zip(panels, titles(*specs), strict=True)
    ]
    return figure(Picture(named, specs[0].method.title), design, locale, form, dpi)


def recoloured(plot: Plot, colours: Ints) -> Plot:
    def mapped(mark: Mark) -> Mark:
        if isinstance(mark, Shades):
            return mark
        known = mark.classes < len(colours)
        return replace(
            mark,
            classes=np.where(known, colours[mark.classes * known], mark.classes + len(colours)),
        )

    return replace(plot, marks={key: mapped(mark) for key, mark in plot.marks.items()})


def player_page(spec: RunSpec, locale: Locale, step: int = 0) -> bytes:
    return webpage(recent(spec), locale, step)


def solution_files(spec: RunSpec, locale: Locale, form: str, style: str, stem: str) -> Files:
    return written(solution(recent(spec), locale, style), locale, form, stem)


def solution_html(spec: RunSpec, locale: Locale) -> str:
    return to_html(solution(recent(spec), locale)[1:], locale)
