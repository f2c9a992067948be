"""The ball that best holds a class and keeps the other objects out, as a linear programme.

|x − c|² = |x|² − 2x·c + |c|², and the last term is the same for every x. So "members are nearer
to c than outsiders are" is linear in c: |x|² − 2x·c ≤ ρ for members, ≥ ρ + gap for outsiders.
"""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from .arrays import Floats, Ints
from .space import Space


def _in_radii(space: Space, members: Ints, outsiders: Ints) -> tuple[Floats, float, Floats, Floats]:
    """The class's middle and radius; and, in those terms, the objects that can matter."""
    middle = space.points[members].mean(axis=0)
    unit = np.linalg.norm(space.points[members] - middle, axis=1).max()
    inside, outside = ((space.points[rows] - middle) / unit for rows in (members, outsiders))
    # From anywhere in the hull, every member is nearer than an object three radii out.
    return middle, unit, inside, outside[np.linalg.norm(outside, axis=1) <= 3.01]


def programme_cost(space: Space, members: Ints, outsiders: Ints) -> float:
    """The work of `best_centre`."""
    rows, features = len(members) + len(_in_radii(space, members, outsiders)[3]), space.features
    return (
        4e6 + 8 * space.size * (10 + features) + rows * (3000 + features * (1000 + 18 * features))
    )


def best_centre(space: Space, members: Ints, outsiders: Ints) -> Floats:
    """The point of the members' convex hull that makes the gap greatest."""
    space.spend(programme_cost(space, members, outsiders))
    middle, unit, inside, outside = _in_radii(space, members, outsiders)
    size, features = inside.shape

    # The unknowns are c, ρ, the gap, and the members' weights in c.
    points = np.vstack([inside, outside])
    sign = np.repeat([1.0, -1.0], [size, len(outside)])[:, None]
    rows = np.hstack([-2 * sign * points, -sign, (1 - sign) / 2])
    hull = np.zeros((features + 1, features + 2 + size))
    hull[:features, :features] = -np.eye(features)
    hull[:, features + 2 :] = np.vstack([inside.T, np.ones(size)])
    constraints: Any = sparse.hstack(
        [sparse.coo_array(rows), sparse.coo_array((len(points), size))]
    )
    solution = linprog(
        np.append(np.zeros(features + 1), [-1.0, *np.zeros(size)]),
        A_ub=constraints,
        b_ub=-sign[:, 0] * (points**2).sum(axis=1),
        A_eq=hull,
        b_eq=np.append(np.zeros(features), 1),
        bounds=[(None, None)] * (features + 1) + [(None, 10)] + [(0, None)] * size,
    )
    assert solution.x is not None, solution.message
    return np.asarray(middle + unit * solution.x[:features])
