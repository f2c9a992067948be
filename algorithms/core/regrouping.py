"""The state of ISODATA: centres that move, and also come and go."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .arrays import Ints, members_by_class
from .centres import Moved, Started, mean
from .compare import EPS, ZERO, Measure, Measures, exceeds, greatest, ranked
from .metrics import Points
from .nearest import Nearest
from .scaling import mean_of
from .space import Pair, Space
from .steps import Assigned, Beat, Event, State, Step


class Shape(NamedTuple):
    """A class's size Nj, mean distance Dj to its centre, and largest deviation σ with its axis."""

    size: int
    spread: Measure
    sigma: Measure
    axis: int
    tied: bool


@dataclass(frozen=True, slots=True)
class Dropped(Event):
    """These `classes` are gone, and their members have `moved` to the others."""

    classes: tuple[int, ...]
    moved: Ints


@dataclass(frozen=True, slots=True)
class Weighed(Event):
    """The classes' shapes and D, the `overall` mean of Dj. They may be `too_few`: K/2 or less."""

    beat = Beat.CONSIDER
    shapes: tuple[Shape, ...]
    overall: Measure
    too_few: bool


@dataclass(frozen=True, slots=True)
class Split(Event):
    """These `classes` split, in this order. There may be none."""

    classes: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Paired(Event):
    """The centres are measured against each other."""

    beat = Beat.CONSIDER


@dataclass(frozen=True, slots=True)
class Fused(Event):
    """These `pairs` of classes merge, by their old numbers. There may be none."""

    pairs: tuple[Pair, ...]


def shape_of(space: Space, members: Ints, centre: Measures) -> Shape:
    points = space.coordinates[members]
    middle = mean_of(points)
    sigmas = np.sqrt(((points.value - middle.value) ** 2).mean(axis=0))
    errors = points.error.max(axis=0) + middle.error + (4 + len(members) ** 0.5) * EPS * sigmas
    axis, sigma, tied = greatest(Measures(sigmas, errors))
    spread = space.from_point(centre, space.objects[members]).sum() * (1 / len(members))
    return Shape(len(members), spread, sigma, axis, tied)


def closest_classes(space: Space, centres: Points, most: int) -> list[Pair]:
    """The `most` closest pairs of classes, by their centres, the closest first."""
    table, (a, b) = space.between(centres, centres), np.triu_indices(len(centres), 1)
    apart = Measures(table.value[a, b], table.error[a, b])
    return [Pair(a.item(i) + 1, b.item(i) + 1, apart.item(i)) for i in ranked(apart, most)]


class Regrouping(State):
    """When a class goes, the later ones close up, so the numbers always run from 1."""

    def __init__(self, space: Space, theta_s: Measure, theta_c: Measure) -> None:
        super().__init__(space)
        self.theta_s, self.theta_c = theta_s, theta_c
        self.centres = [space.coordinates[int(space.order[0])]]
        # The last iteration whose assignment differs from the one before.
        self.last_change = 0

    @property
    def count(self) -> int:
        return len(self.centres)

    def step(self, event: Event) -> Step:
        return Step(event, self.round, self.labels.snapshot, self._stacked().value, t=self.theta_s)

    def begin(self) -> Step:
        return self.step(Started("first", self.space.order[:1]))

    def assign_all(self) -> Step:
        nearest = self._nearest()
        moved = len(self.labels.replace(nearest.labels))
        self.last_change = self.round if moved else self.last_change
        return self.step(Assigned(moved, np.flatnonzero(nearest.tied)))

    def smaller_than(self, least: int) -> list[int]:
        """The largest class is never among them."""
        sizes = self._sizes()
        return [k for k in range(1, self.count + 1) if sizes[k] < least and k != sizes.argmax()]

    def drop(self, classes: list[int]) -> Step:
        order = self.space.order
        moved = order[np.isin(self.labels.now[order], classes)]
        self._remove(classes)
        self.labels.replace(self._nearest().labels)
        self.last_change = self.round
        return self.step(Dropped(tuple(classes), moved))

    def move_centres(self) -> Step:
        zero = []
        for k, members in members_by_class(self.labels.now, self.space.order).items():
            self.space.spend(60_000 + 30 * len(members) * self.space.features)
            old = self.centres[k - 1]
            self.centres[k - 1] = mean(self.space, members, or_else=old)
            zero += [k] * (self.centres[k - 1] is old)
        return self.step(Moved((), tuple(zero)))

    def shapes(self) -> tuple[tuple[Shape, ...], Measure]:
        classes = members_by_class(self.labels.now, self.space.order)
        shapes = tuple(shape_of(self.space, m, self.centres[k - 1]) for k, m in classes.items())
        return shapes, sum((s.spread * (s.size / self.space.size) for s in shapes), ZERO)

    def split(self, classes: list[int], shapes: tuple[Shape, ...], factor: float) -> Step:
        """z + kσ keeps the number, and z − kσ takes a new one."""
        split = []
        for k in classes:
            centre, shift = self.centres[k - 1], shapes[k - 1].sigma * factor
            along = np.eye(self.space.features)[shapes[k - 1].axis]
            halves = [centre.value + sign * shift.value * along for sign in (1, -1)]
            if all(map(self.space.can_measure, halves)):
                error = centre.error + along * (shift.error + EPS * np.abs(centre.value))
                self.centres[k - 1] = Measures(halves[0], error)
                self.centres.append(Measures(halves[1], error))
                self.last_change = self.round + 1
                split.append(k)
        return self.step(Split(tuple(split)))

    def closest_pairs(self, most: int) -> list[Pair]:
        """Up to `most` pairs of classes whose centres are nearer than θC, the closest first."""
        points = self.space.metric.prepare(self._stacked())
        pairs = closest_classes(self.space, points, most)
        return [pair for pair in pairs if exceeds(self.theta_c, pair.distance)]

    def merge(self, pairs: list[Pair]) -> Step:
        """Each class merges once at most, and the lower number stays."""
        sizes = self._sizes()
        merged: list[Pair] = []
        for pair in pairs:
            if not {pair.a, pair.b} & {k for earlier in merged for k in earlier[:2]}:
                merged.append(pair)
        labels = self.labels.now.copy()
        for a, b, _ in merged:
            both = Measures.stacked([self.centres[a - 1], self.centres[b - 1]])
            centre = mean_of(both[np.repeat([0, 1], sizes[[a, b]])])
            if self.space.can_measure(centre.value):
                self.centres[a - 1] = centre
            labels[labels == b] = a
            self.last_change = self.round + 1
        gone = sorted(pair.b for pair in merged)
        self.labels.replace(labels - np.searchsorted(gone, labels))
        self._remove(gone)
        return self.step(Fused(tuple(merged)))

    def _remove(self, classes: list[int]) -> None:
        self.centres = [centre for k, centre in enumerate(self.centres, 1) if k not in classes]

    def _sizes(self) -> Ints:
        return np.bincount(self.labels.now, minlength=self.count + 1)

    def _stacked(self) -> Measures:
        return Measures.stacked(self.centres)

    def _nearest(self) -> Nearest:
        space = self.space
        return Nearest.among(space, space.objects, space.metric.prepare(self._stacked()))
