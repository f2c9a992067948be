"""The state of K-means: classes with centres that move."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from .arrays import Ints, blocks, members_by_class
from .compare import EPS, Match, Measure, Measures, least
from .errors import Refused
from .history import History
from .nearest import Nearest
from .scaling import mean_of
from .space import Space
from .starts import Start
from .steps import Assigned, Beat, Event, Finished, State, Status, Step

LOOK_AHEAD = 64


@dataclass(frozen=True, slots=True)
class Started(Event):
    """The first centres are placed by a `rule`, perhaps on `objects`."""

    beat = Beat.MILESTONE
    rule: str
    objects: Ints | None


@dataclass(frozen=True, slots=True)
class Moved(Event):
    """The centres follow their classes, but for `empty` classes and those with a `zero` centre."""

    beat = Beat.MILESTONE
    empty: tuple[int, ...]
    zero: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Stayed(Event):
    """No centre is nearer to object x than its `own`."""

    x: int
    own: Match


@dataclass(frozen=True, slots=True)
class Transferred(Event):
    """Object x leaves its `own` class for the `nearest`, and both centres follow."""

    x: int
    own: Match
    nearest: Match
    zero: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PassEnded(Event):
    beat = Beat.MILESTONE
    moved: int


def mean(space: Space, members: Ints, or_else: Measures | None = None) -> Measures:
    """`or_else` stands in for a mean from which nothing can be measured."""
    centre = mean_of(space.coordinates[np.sort(members)])
    return centre if or_else is None or space.can_measure(centre.value) else or_else


def median(space: Space, members: Ints) -> Measures:
    points = space.coordinates[members]
    count = len(members)
    middle = np.argsort(points.value, axis=0)[[(count - 1) // 2, count // 2]]
    values, errors = (np.take_along_axis(a, middle, axis=0) for a in (points.value, points.error))
    return mean_of(Measures(values, errors))


def medoid(space: Space, members: Ints) -> Measures:
    """The earliest member with the least sum of distances to the others."""
    space.afford(space.cost(len(members) ** 2))
    points = space.objects[members]
    sums = Measures(np.empty(len(members)), np.empty(len(members)))
    for rows in blocks(len(members), len(members)):
        table = space.between(points[rows], points)
        sums.value[rows] = table.value.sum(axis=1)
        sums.error[rows] = table.error.sum(axis=1) + 4 * EPS * sums.value[rows]
    return space.coordinates[int(members[least(sums).which])]


CENTRES: dict[str, Callable[[Space, Ints], Measures]] = {
    "mean": mean,
    "median": median,
    "medoid": medoid,
}


def criterion_falls(space: Space, centre: str) -> bool:
    """Whether this kind of centre minimises J under this metric, so that J can never rise."""
    metric = space.metric
    if centre == "mean":
        return metric.is_norm and metric.p == 2
    return centre == "medoid" or metric.p == 1


class Centres(State):
    def __init__(self, space: Space, start: Start, centre: str) -> None:
        if centre not in CENTRES:
            raise Refused("There is no kind of centre called “{name}”.", name=centre)
        super().__init__(space)
        self.start = start
        self.centre_of = CENTRES[centre]
        self.power = 2 if centre == "mean" else 1
        self.centres = History(start.centres.value)
        self.points = space.metric.prepare(Measures(self.centres.now.copy(), start.centres.error))
        self.criterion: float | None = None
        self.moved = 0
        self._own = Measures(np.zeros(space.size), np.zeros(space.size))
        self._ahead: tuple[int, Nearest] | None = None
        self._position = np.argsort(space.order)
        self._seen: set[bytes] = set()

    def step(self, event: Event) -> Step:
        labels, centres = self.labels.snapshot, self.centres.snapshot
        return Step(event, self.round, labels, centres, criterion=self.criterion)

    def begin(self) -> Step:
        return self.step(Started(self.start.rule, self.start.objects))

    def assign_all(self) -> Step:
        nearest = Nearest.among(self.space, self.space.objects, self.points)
        self.moved = len(self.labels.replace(nearest.labels))
        self._own = nearest.distances
        self._add_up()
        return self.step(Assigned(self.moved, np.flatnonzero(nearest.tied)))

    def move_centres(self) -> Step:
        classes = members_by_class(self.labels.now, self.space.order)
        empty = tuple(k for k in range(1, len(self.points) + 1) if k not in classes)
        return self.step(Moved(empty, self._follow(classes)))

    def own(self, x: int) -> Measure:
        """The distance from object x to the centre of its class."""
        return self._own.item(x)

    def nearest(self, x: int) -> Match:
        """Most objects stay put, so the next few are measured together, until a centre moves."""
        self.space.spend(9_000)
        at = self._position.item(x)
        if self._ahead is None or not 0 <= at - self._ahead[0] < LOOK_AHEAD:
            coming = self.space.objects[self.space.order[at : at + LOOK_AHEAD]]
            self._ahead = at, Nearest.among(self.space, coming, self.points)
        first, nearest = self._ahead
        return nearest[at - first]

    def stay(self, x: int, nearest: Match) -> Step:
        return self.step(Stayed(x, Match(self.labels.now.item(x), self.own(x), nearest.tied)))

    def transfer(self, x: int, nearest: Match) -> Step:
        own = Match(self.labels.now.item(x), self.own(x))
        self.labels.set(x, nearest.which)
        order = self.space.order
        labels = self.labels.now[order]
        zero = self._follow({k: order[labels == k] for k in (own.which, nearest.which)})
        return self.step(Transferred(x, own, nearest, zero))

    def came_back(self) -> bool:
        """Whether the run has been in this very state at an earlier asking."""
        state = blake2b(self.labels.now.tobytes() + self.centres.now.tobytes()).digest()
        seen = state in self._seen
        self._seen.add(state)
        return seen

    def finish(self, status: Status) -> Step:
        return self.step(Finished(status))

    def _follow(self, classes: dict[int, Ints]) -> tuple[int, ...]:
        """Move these classes' centres. Under cosine, those that would be zero stay: say which."""
        zero = []
        for k, members in classes.items():
            self.space.spend(60_000 + 30 * len(members) * self.space.features)
            centre = self.centre_of(self.space, members)
            if self.space.can_measure(centre.value):
                self.centres.set(k - 1, centre.value)
                point = self.space.metric.prepare(Measures.stacked([centre]))
                self.points.image[k - 1], self.points.error[k - 1] = point.image[0], point.error[0]
            else:
                zero.append(k)
            own = self.space.between(self.points[k - 1 : k], self.space.objects[members])
            self._own.value[members], self._own.error[members] = own.value[0], own.error[0]
        self._ahead = None
        self._add_up()
        return tuple(zero)

    def _add_up(self) -> None:
        self.criterion = float((self._own.value**self.power).sum())
