"""What a teacher marks besides the result: the numbers that a student finds on the way.

A sheet asks for each working, the key has it, and a quiz has a blank for each of its first items.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.class_types import Checked
from clustersteps.algorithms.core.clusters import Cut
from clustersteps.algorithms.core.learning import Corrected
from clustersteps.algorithms.core.partition import Founded, ThresholdSet
from clustersteps.algorithms.core.regrouping import Split
from clustersteps.algorithms.core.steps import Joined, Moved, PassEnded
from clustersteps.algorithms.dbscan import Left, Spread
from clustersteps.algorithms.maximin import Nominated
from clustersteps.algorithms.recognition import Queried
from clustersteps.algorithms.sequential import Skipped
from clustersteps.algorithms.spanning_tree import Attached
from clustersteps.runs.run import Run
from clustersteps.scenes.formulas import z
from clustersteps.text import Listing, Part, Vector, formula, say

# What rounding to two decimals on the way may cost. In a sum of squares it grows with the sum.
TOLERANCE = 0.02
SHARE_OF_SUM = 0.01


class Item(NamedTuple):
    """A count, a number or a point. It may have no `name`."""

    name: Part
    value: int | float | Vector
    tolerance: float = TOLERANCE

    def told(self, value: Part) -> Part:
        return formula("{name}:\u00a0{value}", name=self.name, value=value) if self.name else value


class Working(NamedTuple):
    """A quiz asks for the first `quizzed` items, so that its blanks tell nothing; None is all."""

    title: Part
    items: list[Item]
    quizzed: int | None = None


class Chosen(NamedTuple):
    """Some of the objects."""

    title: Part
    objects: list[int]


def workings(run: Run) -> list[Working | Chosen]:
    kinds = _of_prototypes, _of_centres, _of_links, _of_known_classes
    return [working for kind in kinds for working in kind(run) if working[1]]


def told(working: Working | Chosen, run: Run) -> Part:
    if isinstance(working, Chosen):
        return Listing((*map(run.story.name, working.objects),))
    return Listing(tuple(item.told(item.value) for item in working.items), "; ")


def _of_prototypes(run: Run) -> Iterator[Working | Chosen]:
    events, last = [step.event for step in run.steps], run.steps[-1]
    rules = [event for event in events if isinstance(event, ThresholdSet)]
    farthest = [event.candidates for event in events if isinstance(event, Nominated)]
    if farthest:
        greatest = [max(x.distance.value for x in candidates) for candidates in farthest]
        yield Working(say("$T$ in each round"), _by_round([rule.t.value for rule in rules]), 2)
        title = say("The greatest distance to a nearest prototype, in each round")
        yield Working(title, _by_round(greatest), 2)
    elif rules:
        if rules[0].rule != "given":
            yield Working(say("The threshold $T$"), [Item("", rules[0].t.value)])
        met = [e for e in reversed(events) if isinstance(e, Joined | Founded | Skipped)]
        gaps = {event.x: event.nearest.distance.value for event in met}
        items = [Item(run.story.name(x), gaps[x]) for x in run.space.order.tolist() if x in gaps]
        yield Working(say("The distance to the nearest prototype, as each object comes up"), items)
    if last.leaders is not None:
        yield Chosen(say("The objects that are the prototypes"), last.leaders.tolist())


def _of_centres(run: Run) -> Iterator[Working]:
    last, story = run.steps[-1], run.story
    passes = [run.steps[at] for at in story.where(Moved, PassEnded)]
    if last.prototypes is not None and last.leaders is None:
        items = [
            Item(say("{z} after pass {n}", z=centre.name, n=n), centre.value)
            for n, step in enumerate(passes, 1)
            for centre in _centres(step)
        ]
        if items:
            # Books differ on the numbers that classes take after a split.
            quizzed = len(_centres(passes[0])) * (1 if story.where(Split) else 2)
            yield Working(say("The centres after each pass"), items, quizzed)
        else:
            yield Working(say("The centres at the end"), _centres(last), 1)
    if isinstance(last.criterion, int):
        counts = [Item(say("at the start"), int(run.steps[0].criterion or 0), 0)]
        counts += [Item(say("after pass {n}", n=s.round), int(s.criterion or 0), 0) for s in passes]
        yield Working(say("The count $J$ of pairs of neighbours in different classes"), counts, 2)
    elif last.criterion is not None:
        total = [Item("", last.criterion, max(TOLERANCE, SHARE_OF_SUM * last.criterion))]
        if run.spec.method.name == "pam":
            yield Working(say("The sum $J$ of distances to the medoids, at the end"), total)
        elif story.options.get("centre") == "mean" and run.space.metric.is_euclidean:
            yield Working(say("The sum $J$ of squared distances to the centres, at the end"), total)


def _of_links(run: Run) -> Iterator[Working]:
    events = [step.event for step in run.steps]
    if isinstance(cut := events[-1], Cut):
        yield Working(say("The merge heights"), _unnamed([m.height.value for m in cut.merges]))
    lengths = [event.edge.distance.value for event in events if isinstance(event, Attached)]
    yield Working(say("The lengths of the edges, as they are added"), _unnamed(lengths))
    counts = {event.x: event.count for event in events if isinstance(event, Spread | Left)}
    items = [Item(run.story.name(x), counts[x], 0) for x in sorted(counts)]
    yield Working(say("The count of objects within $ε$ of each, with itself"), items)


def _of_known_classes(run: Run) -> Iterator[Working]:
    events, story = [step.event for step in run.steps], run.story
    for event in events:
        if isinstance(event, Queried):
            title = say("The distance from $u$ to the nearest prototype")
            if "q" in story.options:
                title = say("The distance from $u$ to its nearest neighbour")
            yield Working(title, [Item("", float(event.distances.value.min()))])
    if story.where(Corrected):
        summary = story.summary()
        yield Working(say("The number of corrections"), [Item("", summary["corrections"], 0)])
        weights = [Item("", Vector(tuple(row), len(row))) for row in summary.get("weights", ())]
        yield Working(say("The weights at the end, with the constant last"), weights)
        charges = [Item(story.name(x), q, 0) for x, q in enumerate(summary.get("charges", ()))]
        yield Working(say("The charges at the end"), charges)
    cores = [e for e in events if isinstance(e, Checked) and e.kind == "core" and e.verdict.pairs]
    for title, side in (
        (say("The greatest distance inside each class"), "inside"),
        (say("The least distance from each class to an outsider"), "outside"),
    ):
        yield Working(
            title, [Item(story.class_name(e.label), getattr(e.verdict, side).value) for e in cores]
        )


def _by_round(values: list[float]) -> list[Item]:
    return [Item(say("round {n}", n=n), value) for n, value in enumerate(values, 1)]


def _unnamed(values: list[float]) -> list[Item]:
    return [Item("", value) for value in values]


def _centres(step: Step) -> list[Item]:
    centres = np.asarray(step.prototypes).tolist()
    return [Item(z(k), Vector(tuple(centre))) for k, centre in enumerate(centres, 1)]
