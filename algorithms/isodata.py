"""ISODATA: K-means that also drops small classes, splits wide ones and merges close ones."""

from collections.abc import Iterator

import numpy as np

from .core.compare import Measure, exceeds
from .core.neighbourhoods import chosen_radius
from .core.regrouping import Paired, Regrouping, Weighed, shape_of
from .core.space import Space
from .core.steps import Finished, Measured, Step


def isodata(
    space: Space,
    k: int,
    theta_n: int = 1,
    theta_s: float | str = "half-deviation",
    theta_c: float | str = "quarter-diameter",
    merges: int = 1,
    iterations: int = 6,
    split_factor: float = 0.5,
) -> Iterator[Step]:
    """`k` is the wished number of classes. The textbook calls the last three L, I and k."""
    state = Regrouping(space, widest_allowed(space, theta_s), chosen_radius(space, theta_c))
    yield state.begin()
    for iteration in range(1, iterations + 1):
        state.next_round()
        yield state.step(Measured())
        yield state.assign_all()
        if small := state.smaller_than(theta_n):
            yield state.drop(small)
        yield state.move_centres()
        if iteration == iterations:
            break
        too_few = state.count <= k / 2
        if too_few or (iteration % 2 and state.count < 2 * k):
            shapes, overall = state.shapes()
            yield state.step(Weighed(shapes, overall, too_few))
            wide = [
                label
                for label, (size, spread, sigma, *_) in enumerate(shapes, 1)
                if exceeds(sigma, state.theta_s)
                and (too_few or (exceeds(spread, overall) and size > 2 * (theta_n + 1)))
            ]
            yield state.split(wide, shapes, split_factor)
            if state.count > len(shapes):
                continue
        if state.count > 1:
            yield state.step(Paired())
            yield state.merge(state.closest_pairs(merges))
    yield state.step(Finished("limit" if state.last_change >= iterations else "converged"))


def widest_allowed(space: Space, theta_s: float | str) -> Measure:
    """θS is a given number, or half the largest deviation of all the objects along an axis."""
    if theta_s != "half-deviation":
        return chosen_radius(space, theta_s)
    return shape_of(space, np.arange(space.size), space.coordinates[0]).sigma * 0.5
