"""Cases to try a program on: a few whole points in the plane, with one right answer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations, cycle, islice
from typing import Any

import numpy as np
from numpy.random import RandomState

from clustersteps.algorithms import Refused, Step
from clustersteps.algorithms.core.arrays import Floats, Ints
from clustersteps.algorithms.dbscan import Role
from clustersteps.data.dataset import Dataset
from clustersteps.runs.spec import RunSpec
from clustersteps.settings.kinds import spelled
from clustersteps.topics.method import Method

from .problems import has_tie
from .slips import Rule, same_classes, steps_of

COUNT = 60
SIZES = (5, 7, 9, 10, 11, 12)
SIDE = 30
NUDGE = 1e-5
# The main settings, which a program is given. A count is drawn from a range; a length lies between
# two quantiles of the distances.
COUNTS = {"k": (2, 4), "min-points": (2, 4)}
LENGTHS = {
    "t": (0.15, 0.55),
    "r": (0.15, 0.5),
    "eps": (0.1, 0.35),
    "height": (0.1, 0.5),
    "theta-s": (0.02, 0.15),
    "theta-c": (0.05, 0.3),
}


@dataclass(frozen=True, eq=False)
class Case:
    spec: RunSpec

    @property
    def points(self) -> Floats:
        return self.spec.dataset.points

    @cached_property
    def steps(self) -> list[Step]:
        return steps_of(self.spec)

    @cached_property
    def labels(self) -> Ints:
        return self.steps[-1].labels

    @cached_property
    def main_settings(self) -> dict[str, Any]:
        """As Python names them."""
        return {
            s.name.replace("-", "_"): self.spec.value(s)
            for s in self.spec.method.settings
            if s.name in self.spec.fields and s.name in COUNTS | LENGTHS
        }

    @cached_property
    def is_fair(self) -> bool:
        """No tie was met, and no class emptied: rules for those differ from book to book."""
        try:
            events = [step.event for step in self.steps]
        except Refused:
            return False
        return not (
            self.steps[-1].status == "cycle"
            or any(has_tie(event) or getattr(event, "empty", ()) for event in events)
            or (self.spec.method.name == "dbscan" and self._has_shared_border())
        )

    def is_firm(self, rule: Rule | None = None) -> bool:
        """Whether our answer, or this rule's, outlasts a nudge to the points or the tolerance.

        This finds the ties that no step names. It is asked only before an answer is held wrong.
        """
        rule = rule or (lambda spec: steps_of(spec)[-1].labels)
        spec, nudge = self.spec, RandomState(0).normal(0, NUDGE, self.points.shape)
        others = [self._on(self.points + nudge).spec, self._on(self.points - nudge).spec]
        if tolerance := spec.options().get("tolerance"):
            others += [spec.changed({"tolerance": spelled(tolerance * x)}) for x in (0.01, 10)]
        with suppress(Refused):
            labels = rule(spec)
            return all(same_classes(labels, rule(other)) for other in others)
        return False

    def smaller(self) -> Iterator["Case"]:
        """With one object less, a class less, or two objects less."""
        size, k = len(self.points), int(self.spec.fields.get("k", 0))

        def without(count: int) -> Iterator[Case]:
            for gone in combinations(reversed(range(size)), count):
                if size - count > max(k, 1):
                    yield self._on(np.delete(self.points, gone, axis=0))

        yield from without(1)
        if k > 2:
            yield Case(self.spec.changed({"k": str(k - 1)}))
        yield from without(2)

    def _on(self, points: Floats) -> "Case":
        return Case(replace(self.spec, data=Dataset(points, self.spec.dataset.features)))

    def _has_shared_border(self) -> bool:
        last, space = self.steps[-1], self.spec.space()
        near = space.between(space.objects, space.objects).value <= self.main_settings["eps"]
        cores = self.labels * (last.details.array() == Role.CORE)
        return any(len(set(cores[row].tolist()) - {0}) > 1 for row in near)


@lru_cache(maxsize=16)
def cases(method: Method, fixed: tuple[tuple[str, str], ...] = ()) -> list[Case]:
    """Always the same ones, the smallest first. The `fixed` settings hold in all of them."""
    for name, text in fixed:
        # A given length would not suit these points, and nearly any program would pass.
        if name in LENGTHS or (name in COUNTS and not text.isdecimal()):
            raise Refused("Leave {name} out: each problem has its own.", name=name)
    random = RandomState(16)
    drawn = (_drawn(method, dict(fixed), size, random) for size in islice(cycle(SIZES), 5 * COUNT))
    found = [*islice((case for case in drawn if case.is_fair and case.labels.any()), COUNT)]
    if len(found) < COUNT // 6:
        steps_of(_drawn(method, dict(fixed), SIZES[-1], random).spec)  # It may say what is wrong.
        raise Refused("No problem without ties was found for these settings. Try other ones.")
    return sorted(found, key=lambda case: len(case.points))


def _drawn(method: Method, fixed: dict[str, str], size: int, random: RandomState) -> Case:
    names = {setting.name for setting in method.settings}
    counts = {name: str(random.randint(low, high + 1)) for name, (low, high) in COUNTS.items()}
    spec = RunSpec.of(method, Dataset(_points(size, random), ("x", "y")), counts | fixed)
    if "start-seed" in spec.fields:
        raise Refused(
            "From a random start, {algorithm} has no one right answer. Name another start as init.",
            algorithm=method.name,
        )
    space = spec.space()
    distances = space.between(space.objects, space.objects).value[np.triu_indices(size, 1)]
    lengths = {
        name: spelled(_length(float(np.quantile(distances, random.uniform(*shares)))))
        for name, shares in LENGTHS.items()
        if name in names and name not in fixed
    }
    return Case(spec.changed(lengths) if lengths else spec)


def _length(near: float) -> float:
    """Short to write, and never a whole number, so that it equals no distance of whole points."""
    length = float(f"{near:.3g}")
    return round(length, 1) + 0.5 * (round(length, 1) % 1 == 0) if length >= 1 else length


def _points(size: int, random: RandomState) -> Floats:
    """No two Euclidean distances between them are equal."""
    points: list[tuple[int, int]] = []
    taken = {0}
    while len(points) < size:
        x, y = random.randint(1, SIDE + 1, 2).tolist()
        squares = {(x - u) ** 2 + (y - v) ** 2 for u, v in points}
        if len(squares - taken) == len(points):
            points.append((x, y))
            taken |= squares
    return np.array(points, dtype=float)
