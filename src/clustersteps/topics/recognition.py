"""What the recognition stories share, and the story of the two rules with prototypes."""

from functools import cached_property
from typing import Any

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Floats
from clustersteps.algorithms.core.compare import Measures, ranked
from clustersteps.algorithms.recognition import Classified, Prototypes, Queried, Recognised, Taught
from clustersteps.scenes.formulas import (
    MOST_TERMS,
    WorkedDistance,
    d,
    equation,
    fits_a_line,
    told_apart,
    whole_square,
    z,
)
from clustersteps.scenes.model import Cell, Dots, Labels, Line, Links, Marks, Question, Table
from clustersteps.scenes.prototypes import MOST_LABELLED, NEAREST_FEW
from clustersteps.scenes.questions import which_class
from clustersteps.scenes.story import Caption, Story, caption, ends, lowest_wins
from clustersteps.text import Listing, Number, Part, Vector, formula, say
from clustersteps.text.terms import Worked, minus, plus, times

MOST_ROWS = 30


class RecognitionStory(Story):
    @cached_property
    def queries(self) -> Floats:
        return self.space.place(self.options["queries"]).value

    @property
    def verdicts(self) -> tuple[int, ...]:
        last = self.steps[-1].event
        assert isinstance(last, Recognised)
        return last.verdicts

    def also_in_view(self) -> Floats | None:
        """A query is usually a click inside the view, which must not move the axes."""
        low, high = self.space.points.min(axis=0), self.space.points.max(axis=0)
        margin = 0.06 * (high - low).max()
        return self.queries[
            ((self.queries < low - margin) | (self.queries > high + margin)).any(axis=1)
        ]

    def summary(self) -> dict[str, Any]:
        return {"classes": [self.class_name(label) for label in self.verdicts]}

    def query(self, number: int) -> Part:
        return formula("$u_{n}$", n=str(number + 1)) if len(self.queries) > 1 else formula("$u$")

    def located(self, number: int) -> Part:
        return equation(self.query(number), Vector(tuple(self.queries[number].tolist())))

    def gauge(self, step: Step) -> Part:
        return self.located(max(0, step.round - 1))

    def closing(self) -> Caption:
        listed = tuple(
            formula("{u} → {k}", u=self.query(number), k=self.class_name(label))
            for number, label in enumerate(self.verdicts[:MOST_LABELLED])
        )
        more = len(self.verdicts) > MOST_LABELLED
        return caption("end", say("Done: {verdicts}.", verdicts=Listing(listed, "; ", more)))

    def question(self, step: Step, then: Step) -> Question | None:
        if not isinstance(event := then.event, Classified):
            return None
        who, classes = self.query(event.query), np.unique(step.labels[step.labels > 0]).tolist()
        return which_class(
            who, classes, event.label, lambda k: self.places(step, k), self.class_name
        )

    def places(self, step: Step, label: int) -> Floats:
        """Where a click means this class."""
        return self.xy[step.labels == label]

    def query_marks(self, step: Step) -> Marks:
        """Each query wears its class from its verdict on."""
        decided = step.round - (not isinstance(step.event, Classified | Recognised))
        classes = np.where(np.arange(len(self.queries)) < decided, self.verdicts, 0)
        at = self.canvas.project(self.queries)
        marks: Marks = {"queries": Dots("query", at, classes)}
        if len(at) <= MOST_LABELLED:
            marks["query names"] = Labels(
                "prototype", at, (*map(self.query, range(len(at))),), classes
            )
        return marks

    def distance_cell(self, number: int, name: Part, point: Floats, value: Number) -> Cell:
        metric, a, b = (
            self.space.metric,
            tuple(self.queries[number].tolist()),
            tuple(point.tolist()),
        )
        if not fits_a_line(metric, len(a)):
            return Cell(value)
        result = Number(value.value, value.rival, whole_square(metric, a, b))
        return Cell(value, WorkedDistance(d(self.query(number), name), metric, a, b, result))

    def result(self, step: Step, *, scored: bool = True) -> list[Table]:
        rows = tuple(
            (Cell(self.located(number)), Cell(self.class_name(label), label=label))
            for number, label in enumerate(self.verdicts[:MOST_ROWS])
        )
        return [Table(say("The verdicts"), (Cell(say("New object")), Cell(say("Class"))), rows)]

    def key_steps(self) -> list[int]:
        return [at for at, step in enumerate(self.steps[:-1]) if step.round <= 1]


class NearestPrototypeStory(RecognitionStory):
    @cached_property
    def prototypes(self) -> Prototypes:
        first = self.steps[0].event
        assert isinstance(first, Taught) and first.prototypes
        return first.prototypes

    @property
    def is_linear(self) -> bool:
        return self.space.metric.is_euclidean and self.space.features <= MOST_TERMS

    def teaching(self) -> Part:
        return say("Each class has one prototype: its mean, or a given point")

    def pseudocode(self) -> list[Line]:
        return [
            Line("teach", self.teaching()),
            Line("measure", say("Measure from the new object $u$ to each prototype")),
            Line("verdict", say("$u$ goes to the class of the nearest")),
            Line("end", say("Stop")),
        ]

    def places(self, step: Step, label: int) -> Floats:
        own = self.prototypes.points.value[self.prototypes.classes == label]
        return np.vstack([super().places(step, label), self.canvas.project(own)])

    def prototype(self, index: int) -> Part:
        return z(index + 1)

    def caption(self, step: Step) -> Caption:
        classes, points = self.prototypes.classes, self.prototypes.points.value
        match step.event:
            case Taught():
                listed = tuple(
                    equation(self.prototype(j), Vector(tuple(point), most=4))
                    for j, point in enumerate(points[:NEAREST_FEW].tolist())
                )
                sentence = say(
                    "The prototypes are {listed}.",
                    listed=Listing(listed, more=len(points) > NEAREST_FEW),
                )
                return caption("teach", sentence)
            case Queried(query, distances):
                shown, numbers = self._nearest(distances, NEAREST_FEW)
                listed = tuple(
                    equation(d(self.query(query), self.prototype(j)), numbers[j]) for j in shown
                )
                sentence = say(
                    "Take {x}: {listed}.",
                    x=self.located(query),
                    listed=Listing(listed, "; ", len(classes) > NEAREST_FEW),
                )
                return caption("measure", sentence)
            case Classified(query, distances, label, nearest) if nearest:
                sentence = say(
                    "The nearest prototype is {z}, at {d}. So {u} goes to class {k}.",
                    z=self.prototype(nearest.which),
                    d=told_apart(distances)[nearest.which],
                    u=self.query(query),
                    k=self.class_name(label),
                )
                largest = say("Its decision function is the largest.") if self.is_linear else None
                return caption("verdict", sentence, lowest_wins(nearest.tied) or largest)
        return self.closing()

    def marks(self, step: Step) -> Marks:
        points, classes = self.prototypes.points.value, self.prototypes.classes
        at = self.canvas.project(points)
        marks = self.query_marks(step) | {"prototypes": Dots("prototype", at, classes)}
        if len(at) <= MOST_LABELLED:
            names = tuple(map(self.prototype, range(len(at))))
            marks["prototype names"] = Labels("prototype", at, names, classes)
        if isinstance(step.event, Classified | Recognised):
            marks["regions"] = self.canvas.regions(points, classes)
        if isinstance(event := step.event, Queried | Classified):
            shown, numbers = self._nearest(event.distances, NEAREST_FEW)
            nearest = event.nearest if isinstance(event, Classified) else None
            shown = [nearest.which] if nearest else shown
            segments = ends(self.canvas.project(self.queries[event.query]), at[shown])
            links = Links("chosen" if nearest else "candidate", segments, classes[shown])
            marks |= self.measured("links", links, [numbers[j] for j in shown])
        return marks

    def tables(self, step: Step) -> list[Table]:
        points, classes = self.prototypes.points.value, self.prototypes.classes.tolist()
        event = step.event if isinstance(step.event, Queried | Classified) else None
        shown = list(range(min(len(classes), MOST_ROWS)))
        head = [Cell(""), Cell(say("Class"))]
        if event:
            shown, numbers = self._nearest(event.distances, MOST_ROWS)
            head.append(Cell(say("Distance")))
        if self.is_linear:
            head.append(Cell(say("Decision function")))
            head += [Cell(say("At {u}", u=self.query(event.query)))] if event else []
        rows = []
        for j in shown:
            row = [Cell(self.prototype(j)), Cell(self.class_name(classes[j]), label=classes[j])]
            if event:
                row.append(
                    self.distance_cell(event.query, self.prototype(j), points[j], numbers[j])
                )
            if self.is_linear:
                row += self._decision(points[j], event.query if event else None)
            rows.append(tuple(row))
        nearest = event.nearest if isinstance(event, Classified) else None
        focus = (shown.index(nearest.which),) if nearest else ()
        return [Table(say("The prototypes"), tuple(head), tuple(rows), focus=focus)]

    def _nearest(self, distances: Measures, count: int) -> tuple[list[int], list[Number]]:
        return sorted(ranked(distances, count).tolist()), told_apart(distances)

    def _decision(self, point: Floats, query: int | None) -> list[Cell]:
        """xᵀz − ½·zᵀz with its coefficients, and its value at the query."""
        weights, offset = point.tolist(), float(point @ point) / 2
        letters = "xy" if self.dataset.features == ("x", "y") else ""
        terms: list[Part] = []
        for j, weight in enumerate(weights):
            sign = ("−" if weight < 0 else "") if j == 0 else " − " if weight < 0 else " + "
            variable = formula(f"${letters[j]}$") if letters else formula("$f_{j}$", j=str(j + 1))
            terms += [sign, abs(weight), variable]
        cells = [Cell(Listing((*terms, " − ", offset), ""))]
        if query is not None:
            at = self.queries[query]
            term = minus(plus(*map(times, weights, at.tolist())), offset)
            value = float(at @ point) - offset
            cells.append(Cell(value, Worked(None, term, Number(value))))
        return cells


class SeveralPrototypesStory(NearestPrototypeStory):
    def teaching(self) -> Part:
        return say("Each class has several prototypes: by K-means, or given")
