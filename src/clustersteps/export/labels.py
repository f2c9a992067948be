"""Labels on paper, each where it covers no point and no other label, and few lines."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from clustersteps.algorithms.core.arrays import Floats
from clustersteps.scenes.model import Dots, Labels, Links, Mark
from clustersteps.text import Span

from .frame import Frame
from .marks import dot_size

TURNS = ("leaf", "row", "prototype", "name", "value")
ANGLES = np.radians([-45, 0, -90, -135, 45, 180, 90, 135, -22, -68, 22, 68, -112, -158, 112, 158])
RINGS = 7


class Placed(NamedTuple):
    """`box` is left, top, right, bottom. A label far from its `point` gets a leader."""

    spans: list[Span]
    scale: float
    box: Floats
    point: Floats
    is_far: bool
    is_boxed: bool


def squares(centres: Floats, radius: float) -> Floats:
    return np.hstack([centres - radius, centres + radius])


def overlaps(boxes: Floats, others: Floats) -> Floats:
    def shared(low: int, high: int) -> Floats:
        length = np.minimum(boxes[:, high, None], others[:, high]) - np.maximum(
            boxes[:, low, None], others[:, low]
        )
        return np.maximum(length, 0)

    return (shared(0, 2) * shared(1, 3)).sum(axis=1)


def markers_of(marks: Iterable[Mark], frame: Frame, objects: int) -> Floats:
    boxes = [
        squares(frame.place(m.at), 0.55 * dot_size(m, objects, frame.paper.style))
        for m in marks
        if isinstance(m, Dots)
    ]
    return np.vstack([np.empty((0, 4)), *boxes])


def placed(marks: list[Mark], frame: Frame, objects: int) -> list[Placed]:
    """Objects' names shrink if they are crowded, and are left out if they would mislead."""
    for name_scale in (0.95, 0.72):
        found = _attempt(marks, frame, objects, name_scale)
        if sum(label.is_far for label in found) <= len(found) // 8 + 1:
            return found
    fewer = [
        mark
        for mark in marks
        if not (isinstance(mark, Labels) and mark.role == "name" and len(mark.at) > 1)
    ]
    return _attempt(fewer, frame, objects, 0.95)


def _attempt(marks: list[Mark], frame: Frame, objects: int, name_scale: float) -> list[Placed]:
    paper, em = frame.paper, frame.paper.style.size
    taken = markers_of(marks, frame, objects)
    strokes = [
        frame.place(m.ends).reshape(-1, 2, 2)
        for m in marks
        if isinstance(m, Links) and len(m.ends) <= 40
    ]
    along = [np.linspace(s[:, 0], s[:, 1], 40).reshape(-1, 2) for s in strokes]
    lines = squares(np.vstack([np.empty((0, 2)), *along]), 0.06 * em)
    inside = np.append(frame.corner, frame.corner + frame.size)[None]
    found = []
    for mark in sorted(
        (m for m in marks if isinstance(m, Labels)), key=lambda m: TURNS.index(m.role)
    ):
        scale = {"name": name_scale, "prototype": 0.95}.get(mark.role, 0.85)
        for point, text in zip(frame.place(mark.at), mark.texts, strict=True):
            spans = paper.fitted(text, 12 * em)[0]
            half = np.array([paper.width(spans, scale) / 2 + 0.08 * em, 0.52 * em * scale])
            centres, costs = _candidates(mark.role, point, half, em)
            boxes = np.hstack([centres - half, centres + half])
            outside = 4 * half.prod() - overlaps(boxes, inside)
            costs = costs + 60 * (overlaps(boxes, taken) + outside) / em**2
            costs += (mark.role != "value") * 6 * overlaps(boxes, lines) / em**2
            best = int(costs.argmin())
            taken = np.vstack([taken, boxes[best]])
            is_far = best > 2 * len(ANGLES)
            found.append(Placed(spans, scale, boxes[best], point, is_far, mark.role == "value"))
    return found


def _candidates(role: str, point: Floats, half: Floats, em: float) -> tuple[Floats, Floats]:
    """Centres to try, and what each costs for being far or on a less usual side."""
    if role == "leaf":
        return point[None] + [0, half[1] + 0.2 * em], np.zeros(1)
    if role == "row":
        return point[None] - [half[0] + 0.2 * em, 0], np.zeros(1)
    rays = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]) * [-1 if role == "prototype" else 1, 1]
    edge = rays / np.abs(rays).max(axis=1, keepdims=True) * half
    gaps = em * (0.42 + 0.3 * np.arange(RINGS) ** 1.35)
    centres = (point + edge + gaps[:, None, None] * rays).reshape(-1, 2)
    costs = (np.arange(RINGS)[:, None] * 0.7 + np.arange(len(ANGLES)) * 0.02).ravel()
    if role == "value":
        return np.vstack([point, centres]), np.append(-1, costs)
    return centres, costs


def write_labels(marks: list[Mark], frame: Frame, objects: int) -> None:
    paper = frame.paper
    for spans, scale, box, point, is_far, is_boxed in placed(marks, frame, objects):
        left, top, right, bottom = box.tolist()
        if is_far:
            near = np.clip(point, box[:2], box[2:])
            paper.add(Line2D(*np.array([point, near]).T, color="#555555", linewidth=0.3, zorder=3))
        if is_boxed:
            paper.add(
                Rectangle(
                    (left, top), right - left, bottom - top, color="white", linewidth=0, zorder=3.5
                )
            )
        paper.write(spans, (left + right) / 2, top + 0.72 * (bottom - top), 0.5, scale)
