"""FOREL: a ball rolls to the mean of what it holds, and where it stops, that is a class."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from .core.arrays import Ints
from .core.centres import mean
from .core.compare import Measure, Measures, exceeds
from .core.neighbourhoods import chosen_radius
from .core.space import Space
from .core.steps import Beat, Event, Finished, State, Step

Why = Literal["repeat", "cycle", "empty"]


def forel(space: Space, r: float | str = "quarter-diameter") -> Iterator[Step]:
    state = Rolling(space, chosen_radius(space, r))
    while len(state.free):
        state.next_round()
        ball = state.ball_on_first()
        yield state.step(Placed(ball))
        yield state.step(Caught(ball))
        while not (why := ball.repeats()):
            following = state.rolled(ball)
            if not len(following.members):
                why = "empty"
                break
            ball = following
            yield state.step(Placed(ball))
            yield state.step(Caught(ball))
        yield state.form_class(ball, why)
    yield state.step(Finished("cycle" if state.has_cycled else "converged"))


@dataclass(frozen=True, slots=True, eq=False)
class Ball:
    """`members` are the unclassified objects within R of the `centre`, in order.

    A ball stands on the object `first`, or has rolled from the one `before`.
    """

    centre: Measures
    members: Ints
    first: int
    before: "Ball | None" = field(default=None, repr=False)

    def earlier(self) -> Iterator["Ball"]:
        ball = self
        while ball.before:
            yield (ball := ball.before)

    def repeats(self) -> Why | None:
        for age, other in enumerate(self.earlier()):
            if np.array_equal(other.members, self.members):
                return "cycle" if age else "repeat"
        return None


@dataclass(frozen=True, slots=True)
class Placed(Event):
    """The ball is in a new place."""

    beat = Beat.CONSIDER
    ball: Ball


@dataclass(frozen=True, slots=True)
class Caught(Event):
    """Its members are known."""

    ball: Ball


@dataclass(frozen=True, slots=True)
class Formed(Event):
    """They are a class: they repeat those of the last ball or an earlier, or the next has none."""

    ball: Ball
    why: Why


class Rolling(State):
    def __init__(self, space: Space, radius: Measure) -> None:
        super().__init__(space)
        self.radius = radius
        self.free = space.order
        self.has_cycled = False
        self._free_points = space.objects[self.free]
        self._centres = np.empty_like(space.points)
        self._count = 0

    def step(self, event: Event) -> Step:
        centres = self._centres[: self._count]
        return Step(event, self.round, self.labels.snapshot, centres, t=self.radius)

    def ball_on_first(self) -> Ball:
        first = int(self.free[0])
        centre = self.space.coordinates[first]
        return Ball(centre, self._within(centre), first)

    def rolled(self, ball: Ball) -> Ball:
        centre = mean(self.space, ball.members, or_else=ball.centre)
        return Ball(centre, self._within(centre), ball.first, ball)

    def form_class(self, ball: Ball, why: Why) -> Step:
        self._centres[self._count] = ball.centre.value
        self._count += 1
        self.labels.set(ball.members, self._count)
        left = self.labels.now[self.free] == 0
        self.free, self._free_points = self.free[left], self._free_points[left]
        self.has_cycled |= why == "cycle"
        return self.step(Formed(ball, why))

    def _within(self, centre: Measures) -> Ints:
        distances = self.space.from_point(centre, self._free_points)
        return self.free[~exceeds(distances, self.radius)]
