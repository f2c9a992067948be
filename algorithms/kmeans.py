"""K-means: objects go to the nearest centre, and centres go to the middle of their objects."""

from collections.abc import Iterator

import numpy as np

from .core.arrays import Ints, blocks
from .core.centres import Centres, Stayed, Transfers
from .core.compare import EPS, Measures, exceeds, least
from .core.nearest import Nearest
from .core.parameters import SEED, count, one_of, takes
from .core.scaling import mean_of
from .core.space import Space
from .core.starts import STARTS, Init, start
from .core.steps import Considered, Finished, Measured, Started, Step

LIMIT = 300
MANY = 1000
PARAMETERS = {
    "k": count(),
    "init": one_of(*STARTS, or_list=True),
    "centre": one_of("mean", "median", "medoid"),
    "seed": SEED,
    "limit": count(),
}


@takes(**PARAMETERS)
def kmeans(
    space: Space,
    k: int,
    init: Init = "first",
    centre: str = "mean",
    *,
    seed: int = 1,
    limit: int = LIMIT,
) -> Iterator[Step]:
    """Ball and Hall's, or Lloyd's: assign all objects, then move all centres.

    Parameters
    ----------
    space
        The objects, their metric and their order.
    k
        The number of classes: at most that of distinct objects.
    init
        "first", "random", "farthest-first" or "k-means++"; or K objects, indexed from 0; or K
        points in the data's units.
    centre
        "mean", "median" or "medoid".
    seed
        Of a random start.
    limit
        The most passes.

    Examples
    --------
    >>> *_, last = kmeans(Space([[0], [1], [8], [9]]), k=2)
    >>> last.labels.tolist(), last.prototypes.tolist()
    ([1, 1, 2, 2], [[0.5], [8.5]])

    References
    ----------
    Tou and Gonzalez, Pattern Recognition Principles (1974), chapter 3, the K-means algorithm.
    """
    first, middle = start(space, k, init, seed), CENTRES[centre]
    state = Centres(space, first, centre)
    yield state.step(Started(first.objects))
    for _ in range(limit):
        state.next_round()
        yield state.step(Measured())
        # x goes to the class j with the least d(x, Zj).
        yield state.assign(Nearest.among(space, space.objects, state.centres))
        if not len(state.moved):
            yield state.step(Finished("converged"))
            return
        # Zj becomes the middle of class j.
        yield state.move({j: middle(space, members) for j, members in state.classes().items()})
        if state.period():
            yield state.step(Finished("cycle"))
            return
    yield state.step(Finished("limit"))


@takes(**PARAMETERS)
def kmeans_macqueen(
    space: Space,
    k: int,
    init: Init = "first",
    centre: str = "mean",
    *,
    seed: int = 1,
    limit: int = LIMIT,
) -> Iterator[Step]:
    """MacQueen's: after one round of `kmeans`, move the objects one at a time.

    With more than 1,000 objects, those that stay in their class pass without a step.

    Parameters
    ----------
    space
        The objects, their metric and their order.
    k
        The number of classes: at most that of distinct objects.
    init
        "first", "random", "farthest-first" or "k-means++"; or K objects, indexed from 0; or K
        points in the data's units.
    centre
        "mean", "median" or "medoid".
    seed
        Of a random start.
    limit
        The most passes.

    Examples
    --------
    >>> *_, last = kmeans_macqueen(Space([[0], [1], [8], [9]]), k=2)
    >>> last.labels.tolist(), last.prototypes.tolist()
    ([1, 1, 2, 2], [[0.5], [8.5]])

    References
    ----------
    MacQueen, Some methods for classification and analysis of multivariate observations (1967).
    """
    first, middle = start(space, k, init, seed), CENTRES[centre]
    state = Transfers(space, first, centre, middle)
    yield state.step(Started(first.objects))
    state.next_round()
    yield state.step(Measured())
    yield state.assign(Nearest.among(space, space.objects, state.centres))
    yield state.move({j: middle(space, members) for j, members in state.classes().items()})
    for _ in range(limit):
        if state.period():
            yield state.step(Finished("cycle"))
            return
        state.next_round()
        for x in space.order.tolist() if space.size <= MANY else state.restless():
            yield state.step(Considered(x))
            own, nearest = state.own(x), state.nearest(x)
            if exceeds(own.distance, nearest.distance):
                # Both centres follow: a mean of N objects moves by (x − Z)/N.
                yield state.transfer(x, own, nearest)
            else:
                yield state.step(Stayed(x, own._replace(tied=nearest.tied)))
        yield state.end_pass()
        if not len(state.moved):
            yield state.step(Finished("converged"))
            return
    yield state.step(Finished("limit"))


def mean(space: Space, members: Ints) -> Measures:
    """Σx / N, the point with the least sum of squared Euclidean distances."""
    return space.mean(members)


def median(space: Space, members: Ints) -> Measures:
    """The middle value of each feature, or the mean of the two in the middle."""
    points, size = space.gather(members), len(members)
    space.spend(40_000 + 30 * points.value.size)
    middle = np.argsort(points.value, axis=0)[[(size - 1) // 2, size // 2]]
    values, errors = (np.take_along_axis(a, middle, axis=0) for a in (points.value, points.error))
    return mean_of(Measures(values, errors))


def medoid(space: Space, members: Ints) -> Measures:
    """The earliest member with the least sum of distances to the others."""
    points = space.objects[members]
    sums = Measures(np.empty(len(members)), np.empty(len(members)))
    for rows in blocks(len(members), len(members)):
        table = space.between(points[rows], points)
        sums.value[rows] = table.value.sum(axis=1)
        sums.error[rows] = table.error.sum(axis=1) + 4 * EPS * sums.value[rows]
    return space.gather(members)[least(sums).which]


CENTRES = {"mean": mean, "median": median, "medoid": medoid}


def criterion_falls(space: Space, centre: str) -> bool:
    """Whether this kind of centre minimises J under this metric, so that J can never rise."""
    metric = space.metric
    if centre == "mean":
        return metric.is_norm and metric.p == 2
    return centre == "medoid" or metric.p == 1
