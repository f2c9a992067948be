"""The story of the threshold algorithms."""

from dataclasses import replace

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Ints
from clustersteps.algorithms.core.compare import Match, Measure
from clustersteps.algorithms.core.nearest import Nearest
from clustersteps.algorithms.core.partition import Founded, Refined
from clustersteps.algorithms.core.steps import NOBODY, Considered, Finished, Joined
from clustersteps.scenes.formulas import d, equation, rival, z
from clustersteps.scenes.model import Line, Links, Marks, Option, Question, Series, Table
from clustersteps.scenes.partition import FIRST, SECOND, PartitionStory, T
from clustersteps.scenes.prototypes import MOST_SPOKES
from clustersteps.scenes.story import Caption, caption, done, ends, lowest_wins, spread
from clustersteps.text import Exact, Number, Part, formula, say, say_counted


class ThresholdStory(PartitionStory):
    opening_lines: tuple[Line, ...] = (FIRST,)

    def pseudocode(self) -> list[Line]:
        rules = {
            "half-diameter": say("$T$ ← half the greatest distance between objects"),
            "half-farthest": say("$T$ ← half the greatest distance from $Z_1$"),
        }
        refine = Line("refine", say("Move each object to its nearest prototype"))
        return [
            *self.opening_lines,
            Line("threshold", rules.get(self.options["t"], say("$T$ ← the given threshold"))),
            Line("consider", say("For each other object $x$, find the nearest prototype $Z_p$:")),
            Line("join", say("if $d(x, Z_p) ≤ T$, then $x$ joins class $p$"), 1),
            Line("found", say("else $x$ becomes the prototype of a new class"), 1),
            *([refine] if self.options["refine"] else []),
            Line("end", say("Stop")),
        ]

    def t(self, step: Step, distance: Measure | None = None) -> Part:
        """A given T reads as it was typed, unless it stands beside an equal distance."""
        given = self.options["t"]
        if isinstance(given, str) or (distance and step.t and rival(distance, step.t) is None):
            return super().t(step, distance)
        return Exact(given)

    def caption(self, step: Step) -> Caption:
        match step.event:
            case Considered(x):
                return caption("consider", self.taking(step, x))
            case Joined(x, nearest):
                sentence = say(
                    "The nearest prototype is {z}, and {d} ≤ {t}. So {x} joins class {k}.",
                    k=nearest.which,
                    **self._comparison(step, x, nearest),
                )
                return caption("join", sentence, lowest_wins(nearest.tied))
            case Founded(x, nearest):
                sentence = say(
                    "Even the nearest prototype, {z}, is too far: {d} > {t}."
                    " So {x} becomes the prototype {new}.",
                    new=z(len(self.prototypes(step))),
                    **self._comparison(step, x, nearest),
                )
                return caption("found", sentence)
            case Refined(moved) if len(moved):
                sentence = say_counted(
                    "{n} object moves to a nearer prototype: {objects}.",
                    "{n} objects move to nearer prototypes: {objects}.",
                    len(moved),
                    objects=self.names(moved),
                )
                return caption("refine", sentence)
            case Refined():
                return caption("refine", say("No object has a nearer prototype, so none moves."))
            case Finished(_, misplaced):
                return caption("end", done(len(self.prototypes(step))), self._flaw(misplaced))
        return self.opening(step)

    def question(self, step: Step, then: Step) -> Question | None:
        if not isinstance(event := then.event, Joined | Founded):
            return super().question(step, then)
        asked = self.whose(step, event.x, event.nearest.which)
        return replace(
            asked,
            prompt=say("Which class takes {x}, or does it found a new one?", x=self.name(event.x)),
            options=(*asked.options, Option(say("A new class"), self.xy[[event.x]])),
            right=asked.right if isinstance(event, Joined) else (len(asked.options),),
        )

    def marks(self, step: Step) -> Marks:
        marks = self.common_marks(step)
        if step.t is not None:
            # Kept while empty, so that the browser is sent the ball's outline only once.
            marks["lit"] = self.canvas.balls(
                self.prototypes(step)[:0], NOBODY, step.t.value, lit=True
            )
        match step.event:
            case Considered(x):
                marks |= self.candidate_marks(step, x)
            case Joined(x, nearest) | Founded(x, nearest):
                assert step.t is not None
                joined, k = isinstance(step.event, Joined), nearest.which
                value = Number(nearest.distance.value, rival(nearest.distance, step.t))
                marks |= self.verdict_marks(step, x, k, value, taken=joined)
                lit = np.array([k if joined else len(self.prototypes(step))])
                centre = self.prototypes(step)[lit - 1]
                marks["lit"] = self.canvas.balls(centre, lit, step.t.value, lit=True)
            case Refined(objects) | Finished(_, objects):
                marks |= self.spokes(step, step.labels) | self._nearer(step, objects[:MOST_SPOKES])
        return marks

    def tables(self, step: Step) -> list[Table]:
        x = self.current(step)
        if whole := self.whole_table(step, step.labels, [] if x is None else [x]):
            return whole
        match step.event:
            case Considered(x) | Founded(x):
                return self.object_table(step, x)
            case Joined(x, nearest):
                return self.object_table(step, x, nearest.which)
        return []

    def chart(self) -> list[Series]:
        events = (step.event for step in self.steps)
        nearest = [
            e.nearest.distance.value if isinstance(e, Joined | Founded) else None for e in events
        ]
        return [
            self.series(T, [step.threshold for step in self.steps]),
            self.series(formula("$d(x, Z_p)$"), nearest, dots=True),
        ]

    def key_steps(self) -> list[int]:
        """T, the first object to join a class, the new classes, and the end."""
        events = [step.event for step in self.steps]
        start = next(at for at, step in enumerate(self.steps) if step.t)
        joins = [at for at, event in enumerate(events) if isinstance(event, Joined)]
        news = [at for at, event in enumerate(events) if isinstance(event, Founded)]
        return sorted({start, *joins[:1], *spread(news, 3), len(events) - 1})

    def _comparison(self, step: Step, x: int, nearest: Match) -> dict[str, Part]:
        assert step.t is not None
        prototype = self.prototypes(step)[nearest.which - 1]
        number = self.against(x, prototype, nearest.distance, step.t)
        return {
            "x": self.name(x),
            "z": z(nearest.which),
            "d": equation(d(self.name(x), z(nearest.which)), number),
            "t": equation(T, self.t(step, nearest.distance)),
        }

    def _flaw(self, misplaced: Ints) -> Part:
        if not len(misplaced):
            return say("No object is nearer to another class’s prototype than to its own.")
        return say_counted(
            "{n} object is nearer to another class’s prototype than to its own: {objects}.",
            "{n} objects are nearer to another class’s prototype than to their own: {objects}.",
            len(misplaced),
            objects=self.names(misplaced),
        )

    def _nearer(self, step: Step, objects: Ints) -> Marks:
        """Rings on these objects, and links to their nearest prototypes."""
        assert step.leaders is not None
        points = self.space.objects
        classes = Nearest.among(self.space, points[objects], points[step.leaders]).labels
        segments = ends(self.xy[objects], self.xy[step.leaders[classes - 1]])
        links = Links("flagged", segments[:12], classes[:12])
        return {"links": links, "flagged": self.rings("flagged", objects)}


class ThresholdFarthestStory(ThresholdStory):
    opening_lines = (FIRST, SECOND)
