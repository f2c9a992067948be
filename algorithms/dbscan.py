"""DBSCAN: a class spreads from core object to core object, and what it never reaches is noise."""

from collections import deque
from collections.abc import Iterator
from enum import IntEnum

import numpy as np

from .core.arrays import Ints
from .core.compare import Measure, exceeds
from .core.history import History
from .core.neighbourhoods import typical_reach
from .core.parameters import count, number, takes
from .core.space import Space
from .core.steps import Considered, Event, Finished, State, Step


@takes(eps=number("by-density"), min_points=count())
def dbscan(
    space: Space, eps: float | str = "by-density", min_points: int | None = None
) -> Iterator[Step]:
    """Spread each class through its cores. Noise is class 0, and `details` has the roles.

    Parameters
    ----------
    space
        The objects, their metric and their order.
    eps
        The radius ε: a number, or twice the median distance to the (m − 1)-th neighbour.
    min_points
        A core has at least this many objects, m, itself too, at d ≤ ε. By default 4, or 3 for
        up to 30 objects.

    Examples
    --------
    >>> *_, last = dbscan(Space([[0], [1], [2], [9]]), eps=1)
    >>> last.labels.tolist()
    [1, 1, 1, 0]

    References
    ----------
    Ester, Kriegel, Sander and Xu, A density-based algorithm for discovering clusters in large
    spatial databases with noise (1996).
    """
    space.foresee(space.size * 60_000 + space.cost(space.size**2) * (1 + isinstance(eps, str)))
    m = min_points or usual_min_points(space.size)
    radius = typical_reach(space, m - 1) * 2 if isinstance(eps, str) else Measure.typed(eps)
    state, in_order = Spreading(space, radius), space.objects[space.order]
    for first in space.order.tolist():
        if state.roles.now[first] != Role.UNSEEN:
            continue
        frontier = deque([first])
        while frontier:
            x = frontier.popleft()
            yield state.step(Considered(x))
            distances = space.between(space.objects[x : x + 1], in_order)[0]
            around = space.order[~exceeds(distances, radius)]
            if len(around) >= m:
                yield state.spread(x, around, frontier)
            else:
                yield state.leave(x, around)
    yield state.step(Finished())


def usual_min_points(size: int) -> int:
    return 3 if size <= 30 else 4


class Role(IntEnum):
    UNSEEN = 0
    WAITING = 1
    CORE = 2
    BORDER = 3
    NOISE = 4


class Spread(Event):
    """With this `count`, x is a core. The `joined` come into its class, which may be new."""

    x: int
    count: int
    joined: Ints
    is_new: bool


class Left(Event):
    """With this `count`, x is no core: it is on its class's border or, so far, noise."""

    x: int
    count: int


class Spreading(State):
    def __init__(self, space: Space, radius: Measure) -> None:
        super().__init__(space, radius)
        self.roles = History(np.zeros(space.size, dtype=np.int8))

    def step(self, event: Event) -> Step:
        self.space.spend(12_000)
        self.details = self.roles.snapshot
        return super().step(event)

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
        return self.step(Spread(x, len(around), joined, is_new))

    def leave(self, x: int, around: Ints) -> Step:
        self.roles.set(x, Role.BORDER if self.labels.now[x] else Role.NOISE)
        return self.step(Left(x, len(around)))
