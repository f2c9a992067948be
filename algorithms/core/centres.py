"""The state of K-means: classes with centres that move."""

import numpy as np

from .arrays import Ints
from .compare import Match, Measures
from .history import History
from .nearest import Nearest
from .space import Space
from .starts import FirstCentres
from .steps import Event, Moved, State, Step

LOOK_AHEAD = 64


class Stayed(Event):
    """No centre is nearer to object x than its `own`."""

    x: int
    own: Match


class Transferred(Event):
    """Object x leaves its `own` class for the `nearest`, and both centres follow."""

    x: int
    own: Match
    nearest: Match
    zero: tuple[int, ...]


class Centres(State):
    """J sums the distances to the objects' own centres, each to this `power`."""

    def __init__(self, space: Space, first: FirstCentres, power: int) -> None:
        super().__init__(space)
        self.power = power
        self._history = History(first.centres.value)
        self.prototypes = self._history.snapshot
        self.centres = space.metric.prepare(Measures(self._history.now.copy(), first.centres.error))
        self._own = Measures(np.zeros(space.size), np.zeros(space.size))
        self._ahead: tuple[int, Nearest] | None = None
        self._position = np.argsort(space.order)

    def assign(self, nearest: Nearest) -> Step:
        self._own = nearest.distances
        self._add_up()
        return super().assign(nearest)

    def move(self, centres: dict[int, Measures]) -> Step:
        """A class that is given no centre is empty, and keeps the one it has."""
        empty = tuple(k for k in range(1, len(self.centres) + 1) if k not in centres)
        return self.step(Moved(empty, self.place(centres, self.classes())))

    def own(self, x: int) -> Match:
        """Object x's class, and the distance to its centre."""
        return Match(self.labels.now.item(x), self._own.item(x))

    def nearest(self, x: int) -> Match:
        """Most objects stay put, so the next few are measured together, until a centre moves."""
        self.space.spend(9_000)
        at = self._position.item(x)
        if self._ahead is None or not 0 <= at - self._ahead[0] < LOOK_AHEAD:
            coming = self.space.objects[self.space.order[at : at + LOOK_AHEAD]]
            self._ahead = at, Nearest.among(self.space, coming, self.centres)
        first, nearest = self._ahead
        return nearest[at - first]

    def place(self, centres: dict[int, Measures], classes: dict[int, Ints]) -> tuple[int, ...]:
        """Put these classes' centres here. Under cosine, any that would be zero stay: say which."""
        zero = []
        for k, members in classes.items():
            centre = centres[k]
            if self.space.can_measure(centre.value):
                self._history.set(k - 1, centre.value)
                point = self.space.metric.prepare(Measures.stacked([centre]))
                self.centres.image[k - 1] = point.image[0]
                self.centres.error[k - 1] = point.error[0]
            else:
                zero.append(k)
            own = self.space.between(self.centres[k - 1 : k], self.space.objects[members])
            self._own.value[members], self._own.error[members] = own.value[0], own.error[0]
        self.prototypes, self._ahead = self._history.snapshot, None
        self._add_up()
        return tuple(zero)

    def _add_up(self) -> None:
        self.criterion = float((self._own.value**self.power).sum())
