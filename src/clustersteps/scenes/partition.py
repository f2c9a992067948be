"""What the threshold and maximin stories share: the first prototypes, T and its balls."""

from itertools import combinations

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Ints
from clustersteps.algorithms.core.compare import Measure
from clustersteps.algorithms.core.partition import Began, FarthestTaken, ThresholdSet
from clustersteps.algorithms.core.space import Pair
from clustersteps.algorithms.core.steps import Measured
from clustersteps.text import Exact, Listing, Number, Part, formula, say
from clustersteps.text.terms import Operand, Worked, bracket, over, plus, times

from .formulas import d, equation, rival, z
from .model import Line, Links, Marks, Question, Table
from .prototypes import MOST_SPOKES, PrototypeStory
from .questions import which_object
from .story import Caption, caption, earliest_wins, ends

T = formula("$T$")
MOST_PAIRED = 4

FIRST = Line("first", say("$Z_1$ ← the first object"))
SECOND = Line("second", say("$Z_2$ ← the object farthest from $Z_1$"))


class PartitionStory(PrototypeStory):
    def t(self, step: Step, distance: Measure | None = None) -> Part:
        """T, with enough decimals to be compared with this distance."""
        assert step.t is not None
        return Number(step.t.value, rival(step.t, distance) if distance else None)

    def gauge(self, step: Step) -> Part:
        count = equation(formula("$K$"), len(self.prototypes(step)))
        return count if step.t is None else Listing((count, equation(T, self.t(step))), "\u2003")

    def opening(self, step: Step) -> Caption:
        """The captions of the steps that come before T is used."""
        match step.event:
            case Began(x):
                sentence = say(
                    "The first object, {x}, becomes the prototype $Z_1$.", x=self.name(x)
                )
                return caption("first", sentence)
            case Measured():
                return caption("second", say("Measure from $Z_1$ to every object."))
            case FarthestTaken(far) if far.distance.value:
                sentence = say(
                    "The farthest from $Z_1$ is {x}, at {d}. It becomes the prototype $Z_2$.",
                    x=self.name(far.which),
                    d=self.distance(far.which, self.prototypes(step)[0], far.distance.value),
                )
                return caption("second", sentence, earliest_wins(far.tied))
            case FarthestTaken():
                return caption("second", say("No object differs from $Z_1$, so there is no $Z_2$."))
            case ThresholdSet() as event:
                return caption("threshold", self._how_t_is_found(step, event))
        raise NotImplementedError(step.event)

    def question(self, step: Step, then: Step) -> Question | None:
        if isinstance(then.event, FarthestTaken) and then.event.farthest.distance.value:
            prompt = say("Which object is the farthest from $Z_1$?")
            return self.which_is_farthest(prompt, step, then.event.farthest.which, self.space.order)
        return None

    def which_is_farthest(self, prompt: Part, step: Step, right: int, among: Ints) -> Question:
        """Of these objects, from the nearest prototype."""
        assert step.leaders is not None
        image = self.space.objects.image
        distances = self.space.metric.values(image, image[step.leaders]).min(axis=1)
        return which_object(
            prompt, self.canvas, right, np.setdiff1d(among, step.leaders), -distances
        )

    def written_tables(self, step: Step) -> list[Table]:
        return (
            []
            if isinstance(step.event, Began | FarthestTaken | ThresholdSet)
            else self.tables(step)
        )

    def common_marks(self, step: Step) -> Marks:
        prototypes = self.prototypes(step)
        marks = self.prototype_marks(step)
        if step.t is not None:
            classes = np.arange(1, len(prototypes) + 1)
            marks["balls"] = self.canvas.balls(prototypes, classes, step.t.value)
        match step.event:
            case Measured():
                marks |= self.spokes(step, np.ones(self.space.size, dtype=int))
            case FarthestTaken(far) if far.distance.value:
                marks |= self.verdict_marks(
                    step, far.which, 1, Number(far.distance.value), taken=True
                )
            case ThresholdSet(pair=Pair(a, b, distance)):
                link = Links("chosen", ends(self.xy[a], self.xy[b]), np.zeros(1, dtype=int))
                marks |= self.measured("links", link, [Number(distance.value)])
            case ThresholdSet(rule="mean") if len(prototypes) ** 2 < MOST_SPOKES:
                at = self.canvas.project(prototypes)
                pairs = np.array([np.append(a, b) for a, b in combinations(at, 2)])
                links = Links("candidate", pairs, np.zeros(len(pairs), dtype=int))
                marks |= self.measured("links", links, [*map(Number, self._pair_distances(step))])
        return marks

    def current(self, step: Step) -> int | None:
        event = step.event
        return event.farthest.which if isinstance(event, FarthestTaken) else super().current(step)

    def _pair_distances(self, step: Step) -> list[float]:
        """Between the prototypes, if they are few enough to write out."""
        assert step.leaders is not None
        if len(step.leaders) > MOST_PAIRED:
            return []
        points = self.space.objects[step.leaders]
        table = self.space.between(points, points).value
        return [table.item(pair) for pair in combinations(range(len(table)), 2)]

    def _how_t_is_found(self, step: Step, event: ThresholdSet) -> Part:
        def worked(typical: Operand) -> Worked:
            return Worked(T, times(event.fraction, typical), Number(event.t.value))

        if event.rule == "given":
            return say("The threshold is given: {t}.", t=equation(T, Exact(event.t.value)))
        if event.pair is None:
            if distances := self._pair_distances(step):
                t = worked(over(bracket(plus(*distances)), float(len(distances))))
                return say("From the mean distance between the prototypes, {t}.", t=t)
            t, mean = worked(event.typical.value), event.typical.value
            return say(
                "The mean distance between the prototypes is {mean}, so {t}.", mean=mean, t=t
            )
        a, b, distance = event.pair
        number, t = self.distance(a, self.space.points[b], distance.value), worked(distance.value)
        if event.rule == "half-diameter":
            apart = equation(d(self.name(a), self.name(b)), number)
            return say("The greatest distance between objects is {d}, so {t}.", d=apart, t=t)
        if event.rule == "half-farthest":
            apart = equation(d(z(1), self.name(b)), number)
            return say("The greatest distance from $Z_1$ is {d}, so {t}.", d=apart, t=t)
        return say("The typical distance is {d}, so {t}.", d=equation(d(z(1), z(2)), number), t=t)
