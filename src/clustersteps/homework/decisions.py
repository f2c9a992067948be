"""The first decision of a run that a student's classes contradict."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Ints
from clustersteps.algorithms.core.clusters import Closest, Cut
from clustersteps.algorithms.core.steps import Beat, PassEnded
from clustersteps.algorithms.spanning_tree import EdgesCut, Grown
from clustersteps.runs.run import Run
from clustersteps.text import Part, say

from .slips import agree


class Contradiction(NamedTuple):
    """At this `step`, from 0, it is settled whether x and y are together. Noise has no y."""

    step: int
    x: int
    y: int | None

    def told(self, run: Run, theirs: Ints) -> Part:
        name = run.story.name
        if self.y is not None:
            return company(name(self.x), name(self.y), theirs[self.x] == theirs[self.y])
        if theirs[self.x]:
            return say("{x} is noise in ours, but has a class in yours.", x=name(self.x))
        return say("{x} has a class in ours, but is noise in yours.", x=name(self.x))


def company(x: Part, y: Part, is_theirs: bool) -> Part:
    if is_theirs:
        return say("{x} is with {y} in yours, but not in ours.", x=x, y=y)
    return say("{x} is with {y} in ours, but not in yours.", x=x, y=y)


def contradicted(run: Run, theirs: Ints) -> Contradiction:
    """Their classes must differ from the run's."""
    first = _of_objects(run, theirs)
    if isinstance(run.steps[-1].event, Cut):
        return _of_merges(run, theirs) or first._replace(step=len(run.steps) - 1)
    if run.story.where(EdgesCut):
        return _of_edges(run, theirs) or first
    return first


def _of_objects(run: Run, theirs: Ints) -> Contradiction:
    """Take the objects as their classes are settled, until one does not fit those before it."""
    settled, order = _settled(run.steps), run.space.order.tolist()
    pairs = [*zip(run.steps[-1].labels.tolist(), theirs.tolist(), strict=True)]
    sizes = Counter(pairs)
    by_ours: dict[int, int] = {}
    by_theirs: dict[int, int] = {}
    # Of objects that are settled at once, the odd one out comes last, and takes the blame.
    for x in sorted(order, key=lambda x: (settled[x], -sizes[pairs[x]])):
        mine, yours = pairs[x]
        # An object that starts in its class and has no step of its own stays in the first pass.
        step = settled.item(x) or next(iter(run.story.where(PassEnded)), 0)
        if bool(mine) != bool(yours):
            return Contradiction(step, x, None)
        for y in (by_ours.setdefault(mine, x), by_theirs.setdefault(yours, x)):
            if pairs[y] != pairs[x]:
                return Contradiction(step, x, y)
    raise ValueError("The classes agree.")


def _settled(steps: list[Step]) -> Ints:
    """The step that last changes each object's class or, if none does, first decides on it."""
    before = steps[0].labels
    settled = np.zeros(len(before), dtype=int)
    decided: dict[int, int] = {}
    for at, step in enumerate(steps):
        if step.event.beat is Beat.VERDICT and (x := getattr(step.event, "x", None)) is not None:
            settled[x], decided[x] = settled[x] or at, at
        labels = step.labels
        for x in np.flatnonzero(labels != before).tolist():
            # A vote may take effect only when its pass ends.
            settled[x] = decided.get(x, at) if isinstance(step.event, PassEnded) else at
        before = labels
    return settled


def _of_merges(run: Run, theirs: Ints) -> Contradiction | None:
    """None if their classes come of the same merges, and only the cut differs."""
    cut, order = run.steps[-1].event, run.space.order.tolist()
    assert isinstance(cut, Cut)
    for at, step in enumerate(run.steps):
        if isinstance(step.event, Closest) and step.round <= cut.kept:
            x, y = order[step.event.merge.u], order[step.event.merge.v]
            if theirs[x] != theirs[y]:
                return None if agree(step.labels, theirs) else Contradiction(at, y, x)
    return None


def _of_edges(run: Run, theirs: Ints) -> Contradiction | None:
    """None if their classes are pieces of the same tree, or hold all of ours together."""
    ours = run.steps[-1].labels
    tree = next(step.event.tree for step in run.steps if isinstance(step.event, Grown))
    crossing = [(a, b) for a, b, _ in tree if theirs[a] != theirs[b]]
    if len(crossing) < len({*theirs.tolist()}):
        return None
    for at, step in enumerate(run.steps):
        a, b, _ = getattr(step.event, "edge", (0, 0, 0))
        if (a, b) in crossing and ours[a] == ours[b]:
            return Contradiction(at, b, a)
    return None
