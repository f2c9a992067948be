"""Our linear programme and hulls, against SciPy's. Whole coordinates make them degenerate."""

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

from clustersteps.algorithms import Space
from clustersteps.algorithms.core.enclosing import best_centre
from clustersteps.scenes.hulls import RING, widened_hull


def cloud(seed, features):
    random = np.random.RandomState(seed)
    shape = random.choice([4, 12, 150]), features
    return random.randint(0, 4, shape).astype(float) if seed % 2 else random.normal(size=shape)


@pytest.mark.parametrize("features", [1, 2, 3, 20])
def test_the_best_centre_leaves_the_greatest_gap(features):
    for seed in range(40):
        points = cloud(seed, features)
        size = len(points) // 2
        points[1], points[-1] = points[0] + 1, points[0] + seed % 3 / 2
        inside, is_out = points[:size], np.arange(len(points)) >= size
        centre = best_centre(Space(points), np.arange(size), np.flatnonzero(is_out))
        squares = ((points - centre) ** 2).sum(axis=1)
        sign = np.where(is_out, -1, 1)[:, None]
        best = linprog(
            [*[0] * size, 0, -1],
            np.hstack([-2 * sign * points @ inside.T, -sign, is_out[:, None]]),
            -sign[:, 0] * (points**2).sum(axis=1),
            [[*[1] * size, 0, 0]],
            [1],
            [(0, None)] * size + [(None, None)] * 2,
        )
        assert squares[size:].min() - squares[:size].max() == pytest.approx(-best.fun, abs=1e-6)


@pytest.mark.parametrize("squeeze", [(1, 1), (1, 0), (0, 1), (0, 0)])
def test_a_widened_hull_is_the_hull_of_the_rings(squeeze):
    for seed in range(30):
        points = cloud(seed, 2) * squeeze
        rings = points[:, None] + 0.1 * np.column_stack([RING.real, RING.imag])
        expected = ConvexHull(rings.reshape(-1, 2))
        x, y = (outline := widened_hull(points, 0.1)).T
        assert (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2 == pytest.approx(expected.volume)
        assert outline.min(axis=0) == pytest.approx(expected.min_bound)
