"""The threshold algorithm: one pass, in which a prototype takes what comes within T of it."""

from collections.abc import Iterator

import numpy as np

from .core.compare import Measure, exceeds
from .core.errors import Refused
from .core.partition import Partition, ThresholdSet
from .core.space import Pair, Space
from .core.steps import Considered, Step


def threshold(
    space: Space, t: float | str = "half-diameter", *, refine: bool = False
) -> Iterator[Step]:
    """Z1 is the first object."""
    state = Partition(space)
    yield state.begin()
    yield state.set_threshold(choose_threshold(space, t))
    yield from one_pass(state, refine)


def threshold_farthest(
    space: Space, t: float | str = "half-farthest", *, refine: bool = False
) -> Iterator[Step]:
    """Z1 is the first object, and Z2 is the object farthest from it."""
    state = Partition(space)
    yield state.begin()
    yield from state.take_farthest()
    yield state.set_threshold(choose_threshold(space, t))
    yield from one_pass(state, refine)


def one_pass(state: Partition, refine: bool) -> Iterator[Step]:
    """Each other object joins the nearest prototype within T, or founds a class."""
    assert state.t is not None
    order = state.space.order
    state.next_round()
    for x in order[~np.isin(order, state.leaders)].tolist():
        yield state.step(Considered(x))
        nearest = state.nearest[x]
        if exceeds(nearest.distance, state.t):
            yield state.found_class(x, nearest)
        else:
            yield state.join(x, nearest)
    if refine:
        state.next_round()
        yield state.refine()
    yield state.finish()


def choose_threshold(space: Space, t: float | str) -> ThresholdSet:
    """T is a given number, or half of a distance found in the data."""
    if t == "half-diameter":
        return ThresholdSet("half-diameter", 0.5, space.diameter.distance, space.diameter)
    if t == "half-farthest":
        first = int(space.order[0])
        far = space.farthest(space.distances_from(first))
        return ThresholdSet("half-farthest", 0.5, far.distance, Pair(first, *far[:2]))
    if isinstance(t, str) or not 0 <= t < np.inf:
        raise Refused("T must be a number from 0 up, half-diameter or half-farthest.")
    return ThresholdSet("given", 1.0, Measure.typed(t))
