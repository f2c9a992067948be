"""Figures: panels of plots, with a title, a legend and captions."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np
from matplotlib.patches import Rectangle

from clustersteps.algorithms import Refused
from clustersteps.lab.census import Census
from clustersteps.lab.charts import partition_plot
from clustersteps.runs.run import Run
from clustersteps.scenes.model import Dots, Labels, Plot, Shades
from clustersteps.text import Listing, Locale, Part, Percent, formula, say

from . import marks
from .design import POINTS_PER_CM, STYLES, Design
from .frame import Frame, margins
from .labels import write_labels
from .paper import LEADING, Paper, Type, drawing

FORMS = ("svg", "pdf", "png")
MOST_PANELS = 12
MOST_IN_LEGEND = 14
CAPTION = 0.9
LETTERS = say("abcdefghijkl")


class Panel(NamedTuple):
    plots: tuple[Plot, ...]
    caption: Part | None = None


class Picture(NamedTuple):
    """`legend` names the classes. Room is left for `caption_lines`, if the captions need fewer."""

    panels: Sequence[Panel]
    title: Part | None = None
    legend: Sequence[tuple[int, Part]] = ()
    caption_lines: int = 0


def picture_of(run: Run, steps: Sequence[int], locale: Locale) -> Picture:
    """One step, or a filmstrip of several. Steps count from 0."""
    if len(steps) > MOST_PANELS:
        raise Refused("A filmstrip holds at most {most} steps.", most=MOST_PANELS)
    panels, classes = [], set()
    for letter, at in zip(locale(LETTERS), steps, strict=False):
        scene = run.story.scene(at)
        lead = say("Step {n}.", n=at + 1)
        lead = formula("({letter}) {lead}", letter=letter, lead=lead) if len(steps) > 1 else lead
        plots = tuple(plot for plot in scene.plots if plot.title is None)
        panels.append(Panel(plots, Listing((lead, scene.sentence), " ")))
        classes |= set(scene.labels.tolist())
    # While a tree grows, colours stand for clusters that have no numbers yet.
    final = set(run.steps[-1].labels.tolist())
    is_numbered = all(
        (run.story.colours(run.steps[at]) == run.steps[at].labels).all() for at in steps
    )
    named = [
        (k, say("Class {k}", k=run.story.class_name(k))) for k in sorted(classes & final - {0})
    ]
    if 0 in final and run.spec.method.kind == "clustering" and steps[-1] == len(run.steps) - 1:
        named.append((0, say("Noise") if len(steps) == 1 else say("No class")))
    return Picture(
        panels, run.spec.method.title, named if is_numbered and len(named) <= MOST_IN_LEGEND else []
    )


def figure(picture: Picture, design: Design, locale: Locale, form: str, dpi: int = 300) -> bytes:
    with drawing():
        return laid_out(picture, design, locale).saved(form, dpi)


def laid_out(picture: Picture, design: Design, locale: Locale) -> Paper:
    panels, style = picture.panels, STYLES[design.style]
    is_double = len(panels[0].plots) > 1
    columns = 1 if len(panels) == 1 else 2 if len(panels) <= 6 or is_double else 3
    width = POINTS_PER_CM * (design.width or style.width * (1.4 if columns > 1 or is_double else 1))
    # Type keeps its size in points, unless the panels are too small to hold it.
    style = replace(style, size=min(style.size, width / columns / (30 if is_double else 21)))
    type_, em = Type(style, locale), style.size
    pad, gap = 0.4 * em, 1.2 * em
    cell = (width - 2 * pad - gap * (columns - 1)) / columns
    has_words = "title" not in design.without
    title = type_.lines(picture.title, width - 2 * pad, 1.2) if picture.title and has_words else []
    captions = [
        type_.lines(p.caption, cell, CAPTION) if p.caption and has_words else [] for p in panels
    ]
    if not has_words and len(panels) > 1:
        captions = [[locale.spans(f"({letter})")] for letter in locale(LETTERS)[: len(panels)]]
    note = panels[0].plots[0].axes.note
    notes = type_.lines(note, width - 2 * pad, 0.8) if note else []
    legend = _legend(picture, type_, width - 2 * pad) if "legend" not in design.without else []

    tall = _plot_height(panels[0].plots, cell, type_)
    rows = [captions[start : start + columns] for start in range(0, len(panels), columns)]
    heights = [
        tall + em * (0.5 + CAPTION * LEADING * max(picture.caption_lines, *map(len, row)))
        for row in rows
    ]
    top = pad + em * (1.2 * LEADING * len(title) + 0.4 * bool(title))
    bottom = top + sum(heights)
    key_height = 1.5 * em * (legend[-1][1] + 1 if legend else 0)
    paper = Paper(
        width, ceil(bottom + key_height + 0.8 * LEADING * em * len(notes) + pad), style, locale
    )
    paper.paragraph(title, pad, pad, 1.2)
    for number, (panel, caption) in enumerate(zip(panels, captions, strict=True)):
        left, y = pad + number % columns * (cell + gap), top + sum(heights[: number // columns])
        for place, plot in enumerate(panel.plots):
            share = cell / len(panel.plots)
            _draw(Frame(paper, plot.axes, left + place * share, y, share, tall), plot, design)
        paper.paragraph(caption, left, y + tall, CAPTION)
    for x, line, label, name in legend:
        at = np.array([[pad + x + 0.4 * em, bottom + em * (0.7 + 1.5 * line)]])
        paper.add(next(marks.dots(paper, Dots("object", at, np.array([label])), at, 1)))
        paper.write(locale.spans(name), pad + x + em, at[0, 1] + 0.3 * em, scale=CAPTION)
    paper.paragraph(notes, pad, bottom + key_height, 0.8)
    return paper


def _plot_height(plots: Sequence[Plot], width: float, type_: Type) -> float:
    axes = plots[0].axes
    left, below = margins(axes, type_)
    shape = np.ptp(axes.y) / np.ptp(axes.x) if axes.equal else 0.65
    flattest, tallest = (0.85, 1.1) if len(plots) > 1 else (0.35, 1.0)
    tallest = (
        0.62 if type_.style.family == "sans-serif" and len(plots) == 1 and width > 400 else tallest
    )
    return (width / len(plots) - left) * float(np.clip(shape, flattest, tallest)) + below


def _legend(picture: Picture, type_: Type, width: float) -> list[tuple[float, int, int, Part]]:
    """Each entry's place across, its line, its class and its name."""
    entries, x, line = [], 0.0, 0
    for label, name in picture.legend:
        needed = 2 * type_.style.size + type_.width(type_.locale.spans(name), CAPTION)
        if x and x + needed > width:
            x, line = 0, line + 1
        entries.append((x, line, label, name))
        x += needed
    return entries


def _draw(frame: Frame, plot: Plot, design: Design) -> None:
    roles = {"labels": ("name", "value"), "balls": ("ball", "lit"), "regions": ("region",)}
    hidden = {role for part in design.without for role in roles.get(part, ())}
    shown = [mark for mark in plot.marks.values() if mark.role not in hidden]
    if "labels" in design.without:
        shown = [m for m in shown if not isinstance(m, Labels) or m.role != "prototype"]
    objects = next((len(m.at) for m in shown if isinstance(m, Dots) and m.role == "object"), 60)
    frame.draw()
    for mark in shown:
        if not isinstance(mark, Labels):
            marks.draw(mark, frame, objects)
        if isinstance(mark, Shades):
            _scale(frame)
    write_labels(shown, frame, objects)


def _scale(frame: Frame) -> None:
    """The key to the shades, in the margin under the plot's right corner."""
    paper, em = frame.paper, frame.paper.style.size
    right, top = (
        frame.corner[0] + frame.size[0] - 2.6 * em,
        frame.corner[1] + frame.size[1] + (1.6 if frame.axes.x_title else 0.1) * em,
    )
    for step, colour in enumerate(marks.ramp(paper.style.coloured)(np.linspace(0, 1, 10))):
        corner = right - 0.4 * em * (10 - step), top
        paper.add(
            Rectangle(
                corner, 0.4 * em, 0.6 * em, facecolor=colour, edgecolor="#555555", linewidth=0.2
            )
        )
    paper.write(paper.locale.spans("0"), right - 4.3 * em, top + 0.58 * em, 1, 0.8)
    paper.write(paper.locale.spans("100 %"), right + 0.3 * em, top + 0.58 * em, 0, 0.8)


def gallery_picture(run: Run, found: Census) -> Picture:
    """The commonest partitions, in the colours of this run."""
    canvas, reference = run.story.canvas, run.steps[-1].labels
    panels = [
        Panel(
            (partition_plot(canvas, outcome.labels, reference),),
            Percent(outcome.count / found.orders),
        )
        for outcome in found.outcomes[:6]
    ]
    return Picture(panels, found.sentence())
