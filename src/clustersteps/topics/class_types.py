"""The story of checking classes against the four types."""

from dataclasses import replace
from typing import Any

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.class_types import TYPES, Checked, Posed, Typed, Verdict
from clustersteps.algorithms.core.arrays import Ints
from clustersteps.scenes.formulas import rival
from clustersteps.scenes.model import Areas, Cell, Dots, Line, Links, Marks, Question, Table
from clustersteps.scenes.questions import yes_or_no
from clustersteps.scenes.story import Caption, Story, caption, ends
from clustersteps.text import Number, Part, Vector, formula, say

MOST_ROWS = 12
MOST_PAIRS = 250

TITLES = {
    "core": say("Core"),
    "cluster": say("Cluster"),
    "band": say("Band"),
    "centre": say("With a centre"),
}
QUESTIONS = {
    "core": say("Is class {k} a core: is every distance inside less than every distance out?"),
    "cluster": say("Is class {k} a cluster: is the mean distance inside less than the mean out?"),
    "band": say(
        "Is class {k} a band: is there a $T$ that links each member to another, and to no outsider?"
    ),
    "centre": say("Has class {k} a centre: does some ball hold all its members, and no outsider?"),
}
ANSWERS = {True: say("yes"), False: say("no"), None: say("undefined")}


class ClassTypesStory(Story):
    @property
    def types(self) -> dict[int, dict[str, bool | None]]:
        last = self.steps[-1].event
        assert isinstance(last, Typed) and last.types
        return last.types

    def pseudocode(self) -> list[Line]:
        return [
            Line("class", say("For each class, against all the other objects:")),
            Line("core", say("core: the greatest distance inside < the least out"), 1),
            Line("cluster", say("cluster: the mean distance inside < the mean out"), 1),
            Line("band", say("band: each member’s nearest fellow < the least out"), 1),
            Line("centre", say("centre: a ball holds the members and no others"), 1),
            Line("end", say("Stop")),
        ]

    def summary(self) -> dict[str, Any]:
        return {"types": {self.class_name(label): kinds for label, kinds in self.types.items()}}

    def gauge(self, step: Step) -> Part:
        if isinstance(event := step.event, Posed | Checked):
            return say("Class {k}", k=self.class_name(event.label))
        return formula("$K$ = {k}", k=len(self.types))

    def caption(self, step: Step) -> Caption:
        match step.event:
            case Posed(label, kind):
                return caption(kind, self._posing(label, kind))
            case Checked(_, kind, verdict):
                return caption(kind, *self._reasons(kind, verdict), self._answer(kind, verdict))
        return caption("end", say("Done: the table has the types of every class."))

    def question(self, step: Step, then: Step) -> Question | None:
        if isinstance(event := then.event, Checked) and event.verdict.holds is not None:
            return yes_or_no(self._posing(event.label, event.kind), event.verdict.holds)
        return None

    def _posing(self, label: int, kind: str) -> Part:
        return replace(QUESTIONS[kind], parts={"k": self.class_name(label)})

    def marks(self, step: Step) -> Marks:
        if not isinstance(event := step.event, Posed | Checked):
            return {}
        members, label = np.flatnonzero(step.labels == event.label), np.array([event.label])
        marks: Marks = {
            "hull": Areas("hull", (self.canvas.hull(members),), np.zeros((1, 2)), label)
        }
        if isinstance(event, Posed) or not event.verdict.is_measured:
            return marks
        verdict = event.verdict
        numbers = self._numbers(verdict)
        if event.kind == "cluster":
            return marks | self._all_pairs(step, members)
        inner, outer = (self.xy[[pair.a, pair.b]] for pair in verdict.pairs)
        if verdict.centre is not None:
            inner[0] = outer[0] = at = self.canvas.project(verdict.centre)
            marks = {"centre": Dots("prototype", at[None], label)}
            marks["lit"] = self.canvas.balls(
                verdict.centre[None], label, verdict.inside.value, lit=True
            )
        elif event.kind == "band":
            centres = self.space.points[members]
            marks = {
                "balls": self.canvas.balls(
                    centres, label.repeat(len(members)), verdict.inside.value
                )
            }
        marks |= self.measured("inside", Links("chosen", inner.reshape(1, 4), label), numbers[:1])
        marks |= self.measured(
            "outside", Links("flagged", outer.reshape(1, 4), label * 0), numbers[1:]
        )
        if not verdict.holds:
            marks["flagged"] = self.rings("flagged", [verdict.pairs[1].b])
        return marks

    def tables(self, step: Step) -> list[Table]:
        return [self._table(step.event)] if isinstance(step.event, Posed | Checked) else []

    def result(self, step: Step, *, scored: bool = True) -> list[Table]:
        return [self._table(None)]

    def key_steps(self) -> list[int]:
        return [at for at, step in enumerate(self.steps) if isinstance(step.event, Checked)][:4]

    def _table(self, event: Posed | Checked | None) -> Table:
        """The answers so far."""
        labels = list(self.types)
        row = labels.index(event.label) if event else 0
        answered = (
            4 * row + TYPES.index(event.kind) + isinstance(event, Checked) if event else np.inf
        )
        first = row - row % MOST_ROWS
        rows = tuple(
            (
                Cell(self.class_name(label), label=label),
                *(
                    Cell(ANSWERS[self.types[label][kind]] if 4 * at + j < answered else "")
                    for j, kind in enumerate(TYPES)
                ),
            )
            for at, label in enumerate(labels[first : first + (MOST_ROWS if event else 200)], first)
        )
        chosen = np.zeros(len(rows), dtype=int)
        chosen[row - first] = TYPES.index(event.kind) + 1 if event else 0
        head = (Cell(say("Class")), *map(Cell, TITLES.values()))
        return Table(say("The types"), head, rows, chosen, (row - first,) if event else ())

    def _numbers(self, verdict: Verdict) -> list[Number]:
        a, b = verdict.inside, verdict.outside
        return [Number(a.value, rival(a, b)), Number(b.value, rival(b, a))]

    def _reasons(self, kind: str, verdict: Verdict) -> list[Part]:
        if not verdict.is_measured:
            return [say("There is nothing here to compare.")]
        a, b = self._numbers(verdict)
        if kind == "cluster":
            return [say("The mean distance is {a} inside, and {b} to outsiders.", a=a, b=b)]
        inner, outer = ([self.name(pair.a), self.name(pair.b)] for pair in verdict.pairs)
        if verdict.centre is not None:
            parts: dict[str, Part] = {
                "c": Vector(tuple(verdict.centre.tolist()), most=4),
                "a": a,
                "b": b,
                "x": outer[1],
            }
            if verdict.is_mean:
                reason = say(
                    "From the centre of mass {c}, members are within {a},"
                    " and outsider {x} is at {b}.",
                    **parts,
                )
            else:
                reason = say(
                    "The centre of mass fails. From the best point, {c},"
                    " members are within {a}, and outsider {x} is at {b}.",
                    **parts,
                )
            only_mean = say("Only under Euclidean distance can other centres be ruled out.")
            return [reason, only_mean] if verdict.holds is None else [reason]
        nearest = say("The nearest outsider, {y}, is {b} from {x}.", x=outer[0], y=outer[1], b=b)
        if kind == "core":
            return [
                say(
                    "The farthest members, {x} and {y}, are {a} apart.", x=inner[0], y=inner[1], a=a
                ),
                nearest,
            ]
        return [say("{x} needs $T$ = {a} to reach a fellow member.", x=inner[0], a=a), nearest]

    def _answer(self, kind: str, verdict: Verdict) -> Part:
        return formula("{kind}: {answer}.", kind=TITLES[kind], answer=ANSWERS[verdict.holds])

    def _all_pairs(self, step: Step, members: Ints) -> Marks:
        """The distances that the two means are taken over, if they are few enough to see."""
        if len(members) * self.space.size > 2 * MOST_PAIRS:
            return {}
        labels = step.labels
        a, b = np.repeat(members, len(labels)), np.tile(np.arange(len(labels)), len(members))
        inside = labels[a] == labels[b]
        kept = ~inside | (a < b)
        return {
            "spokes": Links("spoke", ends(self.xy[a], self.xy[b])[kept], (labels[a] * inside)[kept])
        }
