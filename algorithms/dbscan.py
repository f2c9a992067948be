"""DBSCAN: a class spreads from core object to core object, and what it never reaches is noise."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from .core.arrays import Ints
from .core.compare import Measure, exceeds
from .core.history import History, Snapshot
from .core.neighbourhoods import chosen_radius, typical_reach
from .core.space import Space
from .core.steps import Beat, Event, Finished, State, Step


def dbscan(space: Space, eps: float | str = "by-density", min_points: int = 4) -> Iterator[Step]:
    """A core has at least `min_points` objects, itself too, at d ≤ eps. Noise is class 0."""
    by_density = eps == "by-density"
    radius = typical_reach(space, min_points - 1) * 2 if by_density else chosen_radius(space, eps)
    state = Spreading(space, radius)
    for first in space.order.tolist():
        if state.roles.now[first] != Role.UNSEEN:
            continue
        frontier = deque([first])
        while frontier:
            x = frontier.popleft()
            yield state.step(Probed(x, state.roles.snapshot))
            around = state.around(x)
            if len(around) >= min_points:
                yield state.spread(x, around, frontier)
            else:
                yield state.leave(x, around)
    yield state.step(Sorted(roles=state.roles.snapshot))


class Role(IntEnum):
    UNSEEN = 0
    WAITING = 1
    CORE = 2
    BORDER = 3
    NOISE = 4


@dataclass(frozen=True, slots=True)
class Probed(Event):
    """The objects within eps of object x are counted."""

    beat = Beat.CONSIDER
    x: int
    roles: Snapshot


@dataclass(frozen=True, slots=True)
class Spread(Event):
    """With this `count`, x is a core. The `joined` come into its class, which may be new."""

    x: int
    roles: Snapshot
    count: int
    joined: Ints
    is_new: bool


@dataclass(frozen=True, slots=True)
class Left(Event):
    """With this `count`, x is no core: it is on its class's border or, so far, noise."""

    x: int
    roles: Snapshot
    count: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Sorted(Finished):
    """Every object is a core, on a border, or noise."""

    roles: Snapshot


class Spreading(State):
    def __init__(self, space: Space, radius: Measure) -> None:
        super().__init__(space)
        space.afford(space.cost(space.size**2))
        self.radius = radius
        self.roles = History(np.zeros(space.size, dtype=np.int8))
        self._in_order = space.objects[space.order]

    def step(self, event: Event) -> Step:
        return Step(event, self.round, self.labels.snapshot, t=self.radius)

    def around(self, x: int) -> Ints:
        distances = self.space.between(self.space.objects[x : x + 1], self._in_order)[0]
        return self.space.order[~exceeds(distances, self.radius)]

    def spread(self, x: int, around: Ints, frontier: deque[int]) -> Step:
        """A round is a class. Noise that is reached is known to be no core, so it need not wait."""
        if is_new := not self.labels.now[x]:
            self.next_round()
            self.labels.set(x, self.round)
        self.roles.set(x, Role.CORE)
        joined = around[self.labels.now[around] == 0]
        was_noise = self.roles.now[joined] == Role.NOISE
        self.labels.set(joined, self.round)
        self.roles.set(joined, np.where(was_noise, Role.BORDER, Role.WAITING))
        frontier.extend(joined[~was_noise].tolist())
        return self.step(Spread(x, self.roles.snapshot, len(around), joined, is_new))

    def leave(self, x: int, around: Ints) -> Step:
        self.roles.set(x, Role.BORDER if self.labels.now[x] else Role.NOISE)
        return self.step(Left(x, self.roles.snapshot, len(around)))
