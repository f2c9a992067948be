"""K-means: objects go to the nearest centre, and centres go to the middle of their objects."""

from collections.abc import Iterator

from .core.centres import Centres, PassEnded
from .core.compare import exceeds
from .core.space import Space
from .core.starts import Init, start
from .core.steps import Considered, Measured, Step

LIMIT = 300


def kmeans(
    space: Space,
    k: int,
    init: Init = "first",
    centre: str = "mean",
    *,
    seed: int = 1,
    limit: int = LIMIT,
) -> Iterator[Step]:
    """Ball and Hall's, or Lloyd's: assign all objects, then move all centres."""
    state = Centres(space, start(space, k, init, seed), centre)
    yield state.begin()
    for _ in range(limit):
        state.next_round()
        yield state.step(Measured())
        yield state.assign_all()
        if not state.moved:
            yield state.finish("converged")
            return
        yield state.move_centres()
        if state.came_back():
            yield state.finish("cycle")
            return
    yield state.finish("limit")


def kmeans_macqueen(
    space: Space,
    k: int,
    init: Init = "first",
    centre: str = "mean",
    *,
    seed: int = 1,
    limit: int = LIMIT,
) -> Iterator[Step]:
    """MacQueen's: after one round of the above, move objects one at a time."""
    state = Centres(space, start(space, k, init, seed), centre)
    yield state.begin()
    state.next_round()
    yield state.step(Measured())
    yield state.assign_all()
    yield state.move_centres()
    for _ in range(limit):
        if state.came_back():
            yield state.finish("cycle")
            return
        state.next_round()
        moved = 0
        for x in space.order.tolist():
            yield state.step(Considered(x))
            nearest = state.nearest(x)
            if exceeds(state.own(x), nearest.distance):
                moved += 1
                yield state.transfer(x, nearest)
            else:
                yield state.stay(x, nearest)
        yield state.step(PassEnded(moved))
        if not moved:
            yield state.finish("converged")
            return
    yield state.finish("limit")
