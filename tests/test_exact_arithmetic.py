"""On data in tenths, at any offset and in any units, results are those of exact arithmetic."""

from decimal import Decimal
from unittest.mock import patch

import on_paper
import pytest
from helpers import grids, last
from hypothesis import given, settings
from hypothesis import strategies as st

from clustersteps import algorithms
from clustersteps.algorithms import Space
from clustersteps.algorithms.core import centres
from clustersteps.algorithms.core.centres import Transferred

metrics = st.sampled_from(sorted(on_paper.METRICS))
units = st.sampled_from(
    [("0.1", "0"), ("0.1", "1000000"), ("1e-10", "0"), ("1e8", "0"), ("0.1", "-0.3")]
)
many = settings(max_examples=150)


def both(grid, metric, unit):
    (points, order), (size, offset) = grid, map(Decimal, unit)
    exact = [tuple(int(v) * size + offset for v in point) for point in points]
    space = Space([[float(v) for v in point] for point in exact], metric, order=order)
    return space, [exact[x] for x in order], on_paper.METRICS[metric]


def in_order(space, steps):
    return last(steps).labels[space.order].tolist()


@many
@given(
    grids(),
    metrics,
    units,
    st.integers(0, 5) | st.sampled_from(["half-diameter", "half-farthest"]),
    st.booleans(),
)
def test_threshold(grid, metric, unit, t, farthest):
    space, points, d = both(grid, metric, unit)
    exact = t if isinstance(t, str) else t * Decimal(unit[0])
    generator = algorithms.threshold_farthest if farthest else algorithms.threshold
    steps = generator(space, t if isinstance(t, str) else float(exact))
    assert in_order(space, steps) == on_paper.threshold(points, d, exact, farthest)


@many
@given(grids(), metrics, units, st.sampled_from(["0", "0.3", "0.5", "1"]), st.booleans())
def test_maximin(grid, metric, unit, fraction, per_class):
    space, points, d = both(grid, metric, unit)
    generator = algorithms.maximin_per_class if per_class else algorithms.maximin
    expected = on_paper.maximin(points, d, Decimal(fraction), per_class)
    assert in_order(space, generator(space, float(fraction))) == expected


@many
@given(grids(12), metrics, units, st.integers(1, 4), st.booleans())
def test_kmeans(grid, metric, unit, k, macqueen):
    space, points, d = both(grid, metric, unit)
    k = min(k, len(set(points)))
    final = last((algorithms.kmeans_macqueen if macqueen else algorithms.kmeans)(space, k))
    expected = on_paper.kmeans(points, d, k, macqueen)
    if expected is None:
        assert final.status == "cycle"
    else:
        assert final.labels[space.order].tolist() == expected


@given(grids(24), metrics, units, st.integers(2, 3))
def test_macqueen_as_it_runs_on_many_objects(grid, metric, unit, k):
    """With running means, and without a step for an object that stays."""
    space, points, d = both(grid, metric, unit)
    k = min(k, len(set(points)))
    plain = [s for s in algorithms.kmeans_macqueen(space, k) if isinstance(s.event, Transferred)]
    with (
        patch.multiple(centres, SMALL=0, FRESH=0.5, LOOK_AHEAD=5),
        patch.dict(algorithms.kmeans_macqueen.__wrapped__.__globals__, MANY=0),
    ):
        steps = list(algorithms.kmeans_macqueen(space, k))
    expected = on_paper.kmeans(points, d, k, True)
    assert in_order(space, steps) == expected if expected else steps[-1].status == "cycle"
    quick = [step for step in steps if isinstance(step.event, Transferred)]
    assert [step.event.x for step in quick] == [step.event.x for step in plain]
    assert [s.criterion for s in quick] == pytest.approx([s.criterion for s in plain], 1e-6, 0)


@given(grids(), metrics, units, st.integers(0, 5), st.integers(2, 9), st.booleans())
def test_sequential(grid, metric, unit, t, most, two_passes):
    space, points, d = both(grid, metric, unit)
    generator, t = algorithms.mbsas if two_passes else algorithms.bsas, t * Decimal(unit[0])
    expected = on_paper.sequential(points, d, t, most, two_passes)
    assert in_order(space, generator(space, float(t), most)) == expected


@given(grids(7, 4), metrics, units, st.integers(1, 3))
def test_pam(grid, metric, unit, k):
    space, points, d = both(grid, metric, unit)
    k = min(k, len(set(points)))
    medoids = last(algorithms.pam(space, k)).leaders
    assert medoids.tolist() == space.order[on_paper.pam(points, d, k)].tolist()


tenths = st.sampled_from([("0.1", "0"), ("0.1", "-0.3"), ("0.5", "-1.5"), ("1", "-3")])


@given(grids(7), tenths, st.lists(st.integers(1, 3), min_size=7, max_size=7))
def test_perceptron(grid, unit, labels):
    space, points, _ = both(grid, "euclidean", unit)
    labels = labels[: space.size]
    final = last(algorithms.perceptron(space, labels, [[0, 0]], iterations=12))
    weights, status = on_paper.perceptron(points, [labels[x] for x in space.order], 12)
    assert final.status == status
    assert final.details.rule.weights.value.round(9).tolist() == [[*map(float, w)] for w in weights]


@given(
    grids(6, 4),
    tenths,
    st.lists(st.integers(1, 2), min_size=6, max_size=6),
    st.sampled_from(sorted(on_paper.POTENTIALS)),
)
def test_potentials(grid, unit, labels, potential):
    space, points, _ = both(grid, "euclidean", unit)
    labels = labels[: space.size]
    field = last(
        algorithms.potentials(space, labels, [[0, 0]], potential, iterations=4)
    ).details.rule
    charges = dict(zip(field.objects.tolist(), field.charges.tolist(), strict=True))
    ordered = [labels[x] for x in space.order]
    expected = on_paper.potentials(points, ordered, on_paper.POTENTIALS[potential], 4)
    assert [charges.get(x, 0) for x in space.order] == expected
