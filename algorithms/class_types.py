"""Mirkin's four types of class. Each class is checked against all the other objects."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .core.arrays import Floats, Ints, blocks
from .core.compare import ZERO, Measure, Measures, exceeds, greatest, least
from .core.enclosing import best_centre, programme_cost
from .core.parameters import takes
from .core.space import Pair, Space
from .core.steps import Beat, Event, Finished, State, Step

TYPES = ("core", "cluster", "band", "centre")


class Verdict(NamedTuple):
    """A type holds when `inside` < `outside`. None is "undefined".

    The witnesses are the `pairs` that give those two numbers. For a `centre`, a pair's first
    object is the farthest member or the nearest outsider.
    """

    holds: bool | None
    inside: Measure = ZERO
    outside: Measure = ZERO
    pairs: tuple[Pair, ...] = ()
    centre: Floats | None = None
    is_mean: bool = True

    @property
    def is_measured(self) -> bool:
        return self.holds is not None or self.centre is not None


UNDEFINED = Verdict(None)


class Posed(Event):
    """Is class `label` of this `kind`?"""

    beat = Beat.CONSIDER
    label: int
    kind: str


class Checked(Event):
    label: int
    kind: str
    verdict: Verdict


@takes()
def class_types(space: Space, labels: ArrayLike) -> Iterator[Step]:
    """Check each class for each type. The last step's `details` has all the answers.

    Parameters
    ----------
    space
        The objects, their metric and their order.
    labels
        Each object's class, from 1.

    Examples
    --------
    >>> *_, last = class_types(Space([[0], [1], [8], [9]]), [1, 1, 2, 2])
    >>> last.details[1]
    {'core': True, 'cluster': True, 'band': True, 'centre': True}

    References
    ----------
    Mirkin's types of class, defined in docs/algorithms.md.
    """
    state = State(space)
    state.labels.replace(space.known_classes(labels))
    classes = state.classes()

    def sides(label: int) -> tuple[Ints, Ints]:
        return classes[label], space.order[state.labels.now[space.order] != label]

    work = space.cost(space.size**2) + 4 * space.size**2
    space.foresee(work, 2 * work)
    masses = {label: around_mass(space, *sides(label)) for label in classes}
    doubtful = {label for label in classes if needs_search(masses[label])}
    for number, label in enumerate(sorted(doubtful), 1):
        work += (cost := programme_cost(space, *sides(label)))
        space.foresee(work, work + cost * (len(doubtful) - number), growth=1)
    types: dict[int, dict[str, bool | None]] = {}
    for label in classes:
        centre = around_best(space, *sides(label)) if label in doubtful else masses[label]
        verdicts = by_distances(space, *sides(label)) | {"centre": centre}
        state.next_round()
        for kind in TYPES:
            yield state.step(Posed(label, kind))
            yield state.step(Checked(label, kind, verdicts[kind]))
        types[label] = {kind: verdicts[kind].holds for kind in TYPES}
    state.details = types
    yield state.step(Finished())


def by_distances(space: Space, members: Ints, outsiders: Ints) -> dict[str, Verdict]:
    """The three types that need a pair inside and an outsider."""
    if len(members) < 2 or not len(outsiders):
        return dict.fromkeys(TYPES[:3], UNDEFINED)
    inside, outside = survey(space, members, members), survey(space, members, outsiders)

    def less(a: Pair, b: Pair) -> Verdict:
        return Verdict(exceeds(b.distance, a.distance), a.distance, b.distance, (a, b))

    return {
        "core": less(inside.farthest, outside.nearest),
        "cluster": Verdict(exceeds(outside.mean, inside.mean), inside.mean, outside.mean),
        "band": less(inside.loneliest, outside.nearest),
    }


def around_mass(space: Space, members: Ints, outsiders: Ints) -> Verdict:
    """The centre of mass is tried first. If it fails, only Euclidean distance can decide."""
    mass = space.mean(members)
    if not len(outsiders) or not space.can_measure(mass.value):
        return UNDEFINED
    verdict = ball(space, mass, members, outsiders)
    is_decided = verdict.holds or not verdict.inside.value or space.metric.is_euclidean
    return verdict if is_decided else verdict._replace(holds=None)


def needs_search(verdict: Verdict) -> bool:
    return verdict.holds is False and verdict.inside.value > 0


def around_best(space: Space, members: Ints, outsiders: Ints) -> Verdict:
    """The best point of the convex hull decides."""
    best = Measures(best_centre(space, members, outsiders), space.mean(members).error)
    return ball(space, best, members, outsiders)._replace(is_mean=False)


def ball(space: Space, point: Measures, members: Ints, outsiders: Ints) -> Verdict:
    """Whether a ball around this point holds all the members and no outsider."""
    distances = space.from_point(point, space.objects)
    far, near = space.farthest(distances, members), least(distances[outsiders])
    intruder = int(outsiders[near.which])
    pairs = Pair(far.which, far.which, far.distance), Pair(intruder, intruder, near.distance)
    holds = exceeds(near.distance, far.distance)
    return Verdict(holds, far.distance, near.distance, pairs, point.value)


class Survey(NamedTuple):
    """`loneliest` is the object whose nearest partner is farthest away, with that partner."""

    nearest: Pair
    farthest: Pair
    loneliest: Pair
    mean: Measure


def survey(space: Space, these: Ints, those: Ints) -> Survey:
    """The distances from `these` objects to `those`, leaving out an object's own 0."""
    space.spend(200_000 + 4 * len(these) * len(those) + len(those) * (20 + space.features))
    total, same = ZERO, these is those
    shape = 2, len(these)
    partners, values, errors = np.empty(shape, dtype=int), np.empty(shape), np.empty(shape)
    targets = space.objects[those]
    for rows in blocks(len(these), len(those)):
        table = space.between(space.objects[these[rows]], targets)
        total += table.sum()
        for end, pick in enumerate((np.argmax, np.argmin)):
            if same:
                np.fill_diagonal(table.value[:, rows], np.inf if end else -1)
            cells = np.arange(len(table.value)), pick(table.value, axis=1)
            partners[end, rows] = those[cells[1]]
            values[end, rows], errors[end, rows] = table.value[cells], table.error[cells]
    far, near = Measures(values[0], errors[0]), Measures(values[1], errors[1])
    pairs = [
        Pair(int(these[match.which]), int(partners[end, match.which]), match.distance)
        for end, match in ((1, least(near)), (0, greatest(far)), (1, greatest(near)))
    ]
    return Survey(pairs[0], pairs[1], pairs[2], total * (1 / (len(these) * (len(those) - same))))
