"""Valley seeking, by Fukunaga's fixed-neighbourhood rule: join most of your neighbours."""

from collections.abc import Iterator
from math import floor

import numpy as np

from .core.arrays import Ints
from .core.compare import Measure
from .core.errors import Refused
from .core.neighbourhoods import radius_for_pairs
from .core.space import Space
from .core.starts import chance
from .core.steps import Step
from .core.voting import Neighbours, Polled, Scattered
from .kmeans import kmeans

LIMIT = 200
FEW = 30


def valley(
    space: Space,
    r: float | str = "by-pairs",
    k: int = 2,
    update: str = "together",
    init: str | Ints = "random",
    *,
    c: float | None = None,
    seed: int = 1,
    limit: int = LIMIT,
) -> Iterator[Step]:
    """With more than a few objects, those that keep their class pass without a step."""
    if update not in ("together", "in-order"):
        raise Refused("The update must be together or in-order.")
    state = Neighbours(space, radius(space, r, c), first_classes(space, init, k, seed))
    yield state.step(Scattered(state.pairs))
    for _ in range(limit):
        state.next_round()
        for x in space.order.tolist():
            vote = state.vote(x)
            if vote.winner != vote.own or space.size <= FEW:
                yield state.step(Polled(x, state.coming.snapshot))
                yield state.decide(x, vote, at_once=update == "in-order")
        yield state.end_pass()
        if not len(state.moved):
            yield state.finish("converged")
            return
        if state.came_back():
            yield state.finish("cycle")
            return
    yield state.finish("limit")


def usual_pairs_per_object(size: int) -> float:
    """15, but no more than makes a fifth of all pairs."""
    return min(15, (size - 1) / 10)


def radius(space: Space, r: float | str, c: float | None) -> Measure:
    """R is a given number, or makes about c·N pairs neighbours."""
    if not isinstance(r, str):
        return Measure.typed(r)
    c = usual_pairs_per_object(space.size) if c is None else c
    return radius_for_pairs(space, floor(round(c * space.size, 6)))


def first_classes(space: Space, init: str | Ints, k: int, seed: int) -> Ints:
    if not isinstance(init, str):
        if not np.all(init):
            raise Refused("To start from known classes, every object must have one.")
        return np.asarray(init)
    if init == "singletons":
        return np.argsort(space.order) + 1
    if init == "kmeans":
        *_, last = kmeans(space, k)
        return last.labels
    if init != "random":
        raise Refused("There is no start called “{name}”.", name=init)
    space.check_count(k)
    return chance(seed).permutation(np.arange(space.size) % k) + 1
