"""What the stories of algorithms with prototypes share: distances to them, drawn and tabled."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Floats, Ints
from clustersteps.algorithms.core.compare import Measures, ranked
from clustersteps.algorithms.core.metrics import Points
from clustersteps.text import Listing, Number, Part, say, say_counted

from .canvas import MOST_NAMED
from .formulas import d, equation, told_apart, z
from .model import Cell, Dots, Labels, Links, Marks, Question, Table
from .questions import an_object, which_class
from .story import Story, ends

NEAREST_FEW = 4
MOST_LABELLED = 12
MOST_SPOKES = 300

Rows = tuple[tuple[Cell, ...], ...]


class Nearby(NamedTuple):
    """An object's distances to its nearest few prototypes, in class order."""

    classes: Ints
    numbers: list[Number]


class PrototypeStory(Story):
    _whole: tuple[bytes, Rows] = b"", ()
    _nearby: tuple[tuple[int, bytes], Nearby] | None = None

    @cached_property
    def place_in_order(self) -> Ints:
        return np.argsort(self.space.order)

    def prototypes(self, step: Step) -> Floats:
        prototypes = step.prototypes
        assert prototypes is not None
        return prototypes

    def nearby(self, step: Step, x: int) -> Nearby:
        prototypes = self.prototypes(step)
        key = x, prototypes.tobytes()
        if self._nearby is None or self._nearby[0] != key:
            row = self.space.between(self.space.objects[x : x + 1], self.targets(step))[0]
            kept = np.sort(ranked(row, NEAREST_FEW))
            self._nearby = key, Nearby(kept + 1, self._numbers(x, prototypes[kept], row[kept]))
        return self._nearby[1]

    def taking(self, step: Step, x: int) -> Part:
        """The sentence that opens the decision on object x."""
        listed = self.distances(step, x)
        if len(self.prototypes(step)) > NEAREST_FEW:
            return say("Take {x}. The nearest prototypes: {listed}.", x=self.name(x), listed=listed)
        return say("Take {x}: {listed}.", x=self.name(x), listed=listed)

    def whose(self, step: Step, x: int, right: int) -> Question:
        """Which prototype's class takes object x?"""
        at, classes = self.canvas.project(self.prototypes(step)), self.nearby(step, x).classes
        return which_class(
            self.name(x),
            classes.tolist(),
            right,
            lambda k: at[[k - 1]],
            why=self.distances(step, x),
        )

    def closest_call(self, step: Step, then: Step) -> Question | None:
        """When all objects are assigned at once, ask about the one nearest to a border."""
        if len(self.prototypes(step)) < 2:
            return None
        table = np.sort(self.space.between(self.space.objects, self.targets(step)).value)
        x = int((table[:, 1] - table[:, 0]).argmin())
        return replace(self.whose(step, x, int(then.labels[x])), about=an_object(self.canvas, x))

    def distances(self, step: Step, x: int) -> Listing:
        classes, numbers = self.nearby(step, x)
        pairs = zip(classes.tolist(), numbers, strict=True)
        return Listing(tuple(equation(d(self.name(x), z(k)), n) for k, n in pairs), "; ")

    def ties(self, tied: Ints) -> Part | None:
        if not len(tied):
            return None
        return say_counted(
            "{n} object had a tie, and went to the lowest class number: {objects}.",
            "{n} objects had ties, and went to the lowest class number: {objects}.",
            len(tied),
            objects=self.names(tied),
        )

    def prototype_marks(self, step: Step) -> Marks:
        at = self.canvas.project(self.prototypes(step))
        classes = np.arange(1, len(at) + 1)
        marks: Marks = {"prototypes": Dots("prototype", at, classes)}
        if len(at) <= MOST_LABELLED:
            marks["prototype names"] = Labels(
                "prototype", at, (*map(z, classes.tolist()),), classes
            )
        return marks

    def candidate_marks(self, step: Step, x: int) -> Marks:
        """Links from object x to its nearest prototypes."""
        classes, numbers = self.nearby(step, x)
        to = self.canvas.project(self.prototypes(step)[classes - 1])
        links = Links("candidate", ends(self.xy[x], to), classes)
        return self.measured("links", links, [Number(n.value, n.rival) for n in numbers])

    def verdict_marks(self, step: Step, x: int, k: int, value: Number, *, taken: bool) -> Marks:
        """The link from object x to prototype k that decided the step."""
        to = self.canvas.project(self.prototypes(step)[[k - 1]])
        link = Links("chosen" if taken else "flagged", ends(self.xy[x], to), np.array([k]))
        return self.measured("links", link, [Number(value.value, value.rival)])

    def spokes(self, step: Step, labels: Ints) -> Marks:
        """A thin link from each object to the prototype of its class."""
        if len(labels) > MOST_SPOKES:
            return {}
        classed = np.flatnonzero(labels)
        to = self.canvas.project(self.prototypes(step))[labels[classed] - 1]
        return {"spokes": Links("spoke", ends(self.xy[classed], to), labels[classed])}

    def whole_table(self, step: Step, chosen: Ints | None, focus: list[int]) -> list[Table]:
        """Every object against every prototype, for a few objects. `chosen` is by object."""
        if self.space.size > MOST_NAMED:
            return []
        prototypes, order = self.prototypes(step), self.space.order
        if self._whole[0] != prototypes.tobytes():
            table = self.space.between(self.space.objects, self.targets(step))
            classes = np.arange(1, len(prototypes) + 1)
            rows = tuple(
                self._row(x, prototypes, Nearby(classes, self._numbers(x, prototypes, table[x])))
                for x in order.tolist()
            )
            self._whole = prototypes.tobytes(), rows
        winners = np.zeros(len(order), dtype=int) if chosen is None else chosen[order]
        head = self._head(np.arange(1, len(prototypes) + 1))
        rows_in_focus = tuple(self.place_in_order[focus].tolist())
        return [
            Table(
                say("Distances to the prototypes"),
                head,
                self._whole[1],
                winners,
                rows_in_focus,
                by_row=True,
            )
        ]

    def object_table(self, step: Step, x: int, chosen: int = 0) -> list[Table]:
        """Object x against its nearest prototypes."""
        nearby = self.nearby(step, x)
        winner = np.flatnonzero(nearby.classes == chosen) + 1
        row = self._row(x, self.prototypes(step), nearby)
        title = say("Distances to the nearest prototypes")
        return [Table(title, self._head(nearby.classes), (row,), winner, (0,))]

    def distance_cell(self, x: int, k: int, prototype: Floats, number: Number) -> Cell:
        return self.worked_cell(x, z(k), prototype, number)

    def targets(self, step: Step) -> Points:
        if step.leaders is not None:
            return self.space.objects[step.leaders]
        return self.canvas.ready(self.prototypes(step))

    def _numbers(self, x: int, prototypes: Floats, row: Measures) -> list[Number]:
        pairs = zip(prototypes, told_apart(row), strict=True)
        return [self.distance(x, point, number.value, number.rival) for point, number in pairs]

    def _row(self, x: int, prototypes: Floats, nearby: Nearby) -> tuple[Cell, ...]:
        pairs = zip(nearby.classes.tolist(), nearby.numbers, strict=True)
        cells = (self.distance_cell(x, k, prototypes[k - 1], number) for k, number in pairs)
        return (Cell(self.name(x), x=x), *cells)

    def _head(self, classes: Ints) -> tuple[Cell, ...]:
        return (Cell(""), *(Cell(z(k), label=k) for k in classes.tolist()))
