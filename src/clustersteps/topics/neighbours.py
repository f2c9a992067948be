"""The story of the nearest-neighbours rule."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Ints
from clustersteps.algorithms.core.compare import ranked
from clustersteps.algorithms.recognition import (
    Ballot,
    Classified,
    Counted,
    Queried,
    Ranked,
    Recognised,
    Taught,
    leave_one_out,
)
from clustersteps.scenes.formulas import rival
from clustersteps.scenes.model import (
    Areas,
    Axes,
    Cell,
    Dots,
    Line,
    Links,
    Marks,
    Plot,
    Question,
    Table,
)
from clustersteps.scenes.prototypes import MOST_SPOKES, NEAREST_FEW
from clustersteps.scenes.questions import which_object
from clustersteps.scenes.story import Caption, caption, earliest_wins, ends
from clustersteps.scenes.territories import territories
from clustersteps.text import Listing, Number, Part, Percent, formula, say, say_counted

from .recognition import MOST_ROWS, RecognitionStory

MOST_TESTED = 400
MOST_CHARTED = 25


class NeighboursStory(RecognitionStory):
    def pseudocode(self) -> list[Line]:
        return [
            Line("teach", say("Keep the objects with their classes")),
            Line("measure", say("Measure from the new object $u$ to each of them")),
            Line("rank", say("Take the $q$ nearest")),
            Line("count", say("Count their classes")),
            Line("verdict", say("$u$ goes to the class with most votes")),
            Line("end", say("Stop")),
        ]

    def caption(self, step: Step) -> Caption:
        match step.event:
            case Taught():
                return caption("teach", say("There is nothing to learn: the objects are the rule."))
            case Queried(query):
                sentence = say("Measure from {u} to every object.", u=self.located(query))
                return caption("measure", sentence)
            case Ranked(_, distances, voters, tied):
                sentence = say_counted(
                    "The {n} nearest, within {d}: {objects}.",
                    "The {n} nearest, within {d}: {objects}.",
                    len(voters),
                    d=distances.value.item(voters[-1]),
                    objects=self.names(voters),
                )
                return caption("rank", sentence, earliest_wins(tied))
            case Counted(ballot=ballot):
                sentence = say("The votes: {votes}.", votes=self._votes(ballot))
                return caption("count", sentence)
            case Classified(query, _, label, _, _, ballot) if ballot:
                parts: dict[str, Part] = {"u": self.query(query), "k": self.class_name(label)}
                if ballot.tied:
                    sentence = say(
                        "The vote is tied, and class {k} has the nearest voter. So it takes {u}.",
                        **parts,
                    )
                else:
                    sentence = say("Class {k} has most votes, so it takes {u}.", **parts)
                return caption("verdict", sentence)
        return self.closing()

    def question(self, step: Step, then: Step) -> Question | None:
        if isinstance(event := then.event, Ranked):
            prompt = say("Which object is the nearest to {u}?", u=self.query(event.query))
            known = np.flatnonzero(step.labels)
            return which_object(
                prompt, self.canvas, int(event.voters[0]), known, event.distances.value
            )
        asked = super().question(step, then)
        return asked and replace(asked, why=self.caption(step).sentence)

    def marks(self, step: Step) -> Marks:
        marks, event = self.query_marks(step), step.event
        if isinstance(event, Classified | Recognised) and self._regions:
            marks["regions"] = self._regions
        if isinstance(event, Ranked | Counted | Classified) and event.voters is not None:
            query, voters = self.queries[[event.query]], event.voters[:MOST_SPOKES]
            reach = event.distances.value.item(event.voters[-1])
            marks["lit"] = self.canvas.balls(query, np.zeros(1, dtype=int), reach, lit=True)
            segments = ends(self.canvas.project(query), self.xy[voters])
            marks["links"] = Links("vote", segments, step.labels[voters])
        return marks

    def plots(self, step: Step, labels: Ints) -> tuple[Plot, ...]:
        return (*super().plots(step, labels), *self._accuracy)

    def tables(self, step: Step) -> list[Table]:
        if not isinstance(event := step.event, Queried | Ranked | Counted | Classified):
            return []
        labels, distances, q = step.labels, event.distances, self.options["q"]
        known = self.space.order[labels[self.space.order] > 0]
        shown = known[ranked(distances[known], MOST_ROWS)].tolist()
        edge = [distances.item(x) for x in shown[q - 1 : q + 1]]
        if isinstance(event, Queried):
            shown = known[np.isin(known, shown)].tolist()
        rows = []
        for x in shown:
            # The last voter and the first object left out never read the same, unless they are.
            distance = distances.item(x)
            rivals = [r for other in edge if (r := rival(distance, other)) is not None]
            number = Number(
                distance.value, min(rivals, key=lambda r: abs(r - distance.value), default=None)
            )
            cell = self.distance_cell(event.query, self.name(x), self.space.points[x], number)
            rows.append((Cell(self.name(x), x=x), Cell(self.class_name(labels[x])), cell))
        head = Cell(""), Cell(say("Class")), Cell(say("Distance"))
        focus = () if isinstance(event, Queried) else tuple(range(min(q, len(rows))))
        title = (
            say("Distances to the objects")
            if len(shown) == len(known)
            else say("Distances to the nearest objects")
        )
        return [Table(title, head, tuple(rows), focus=focus)]

    def _votes(self, ballot: Ballot) -> Listing:
        leading = sorted(ballot.votes.items(), key=lambda item: -item[1])[:NEAREST_FEW]
        listed = tuple(
            say("{n} for class {k}", n=n, k=self.class_name(k)) for k, n in sorted(leading)
        )
        return Listing(listed, more=len(ballot.votes) > NEAREST_FEW)

    @cached_property
    def _regions(self) -> Areas | None:
        return territories(self.canvas, self.steps[0].labels, self.options["q"])

    @cached_property
    def _accuracy(self) -> tuple[Plot, ...]:
        """Leave-one-out accuracy against q."""
        labels, q = self.steps[0].labels, self.options["q"]
        known = np.flatnonzero(labels)
        if len(known) < 3:
            return ()
        qs = list(range(1, min(len(known), MOST_CHARTED + 1)))
        tested = np.random.RandomState(0).permutation(known)[:MOST_TESTED]
        shares = leave_one_out(self.space, labels, tested, qs)
        points = np.column_stack([qs, 100 * np.array(shares)])
        plain = np.zeros(len(qs), dtype=int)
        marks: Marks = {
            "curve": Links("edge", ends(points[:-1], points[1:]), plain[1:]),
            "points": Dots("past", points, plain),
        }
        if q in qs:
            marks["current"] = Dots("current", points[[q - 1]], plain[:1])
            marks["value"] = self.texts("name", points[[q - 1]], [Percent(shares[q - 1])])
        low, high = float(points[:, 1].min()), float(points[:, 1].max())
        pad = max(2, 0.3 * (high - low))
        axes = Axes(
            (0.3, len(qs) + 0.7),
            (low - pad, high + pad),
            formula("$q$"),
            formula("%"),
            False,
            whole=True,
        )
        title = say("Leave-one-out accuracy")
        if len(tested) < len(known):
            title = say("Leave-one-out accuracy, on a sample of {n}", n=len(tested))
        return (Plot(axes, marks, title, picks="q"),)
