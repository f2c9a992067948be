"""A plot's frame on paper: its box, its ticks, and where each point of the plane falls."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from clustersteps.algorithms.core.arrays import Floats
from clustersteps.scenes.model import Axes
from clustersteps.text import Exact, Span

from .paper import Paper, Type

TICK_TYPE = 0.85


def margins(axes: Axes, type_: Type) -> tuple[float, float]:
    """The room that ticks and titles need at the left and below."""
    em = type_.style.size
    ticks = [spans for _, spans in _ticks(axes.y, 8, type_)]
    left = (
        max(type_.width(spans, TICK_TYPE) for spans in ticks) + 2.2 * em
        if axes.y_title
        else 0.2 * em
    )
    return left, 2.5 * em if axes.x_title else 0.3 * em


def _ticks(
    span: tuple[float, float], count: float, type_: Type, *, whole: bool = False
) -> list[tuple[float, list[Span]]]:
    values = MaxNLocator(max(2, int(count)), steps=[1, 2, 5, 10], integer=whole).tick_values(*span)
    stride = values[1] - values[0]
    inside = [
        float(f"{round(v / stride) * stride:.13g}") for v in values if span[0] <= v <= span[1]
    ]
    return [(value, type_.locale.spans(Exact(value))) for value in inside or span]


class Frame:
    """With equal axes, one range widens to fill the box."""

    def __init__(
        self, paper: Paper, axes: Axes, left: float, top: float, width: float, height: float
    ) -> None:
        self.paper, self.axes = paper, axes
        inset, below = margins(axes, paper)
        self.outer_left = left
        self.corner = np.array([left + inset, top + 1])
        self.size = np.array([width - inset - 0.5 * paper.style.size, height - below - 1])
        self.ranges = np.array([axes.x, axes.y])
        if axes.equal:
            half = (np.ptp(self.ranges, axis=1) / self.size).max() * self.size / 2
            self.ranges = self.ranges.mean(axis=1, keepdims=True) + np.outer(half, [-1, 1])
        self.clip = Rectangle(
            (*self.corner.tolist(),), *self.size.tolist(), transform=paper.transform
        )

    def place(self, points: Floats) -> Floats:
        shares = (points.reshape(-1, 2) - self.ranges[:, 0]) / np.ptp(self.ranges, axis=1)
        return self.corner + np.clip(shares * [1, -1] + [0, 1], -1e3, 1e3) * self.size

    def draw(self) -> None:
        paper, axes, em = self.paper, self.axes, self.paper.style.size
        (left, top), (right, bottom) = self.corner.tolist(), (self.corner + self.size).tolist()
        (x0, x1), (y0, y1) = self.ranges.tolist()
        grid, rules = [], []
        # Equal axes get equal strides, so that the grid is of squares.
        widest = max(paper.width(spans, TICK_TYPE) for _, spans in _ticks((x0, x1), 6, paper))
        room = max(1.6 * em, widest + 0.8 * em)
        if axes.x_title:
            for value, spans in _ticks((x0, x1), self.size[0] / room, paper, whole=axes.whole):
                x = self.place(np.array([value, y0]))[0, 0]
                grid.append([(x, top), (x, bottom)])
                paper.write(spans, x, bottom + 1.05 * em, 0.5, TICK_TYPE)
            title, scale = paper.fitted(axes.x_title, right - left)
            paper.write(title, (left + right) / 2, bottom + 2.15 * em, 0.5, scale)
            rules.append([(left, bottom), (right, bottom)])
        if axes.y_title:
            for value, spans in _ticks((y0, y1), self.size[1] / room, paper):
                y = self.place(np.array([x0, value]))[0, 1]
                grid.append([(left, y), (right, y)])
                paper.write(spans, left - 0.35 * em, y + 0.3 * em, 1, TICK_TYPE)
            title, scale = paper.fitted(axes.y_title, bottom - top)
            paper.write(title, self.outer_left + em, (top + bottom) / 2, 0.5, scale, upright=True)
            rules.append([(left, top), (left, bottom)])
        for lines, colour, width in (
            (grid, paper.style.grid, 0.04 * em),
            (rules, "#333333", 0.06 * em),
        ):
            paper.add(LineCollection(lines, colors=colour, linewidths=width, zorder=0))
