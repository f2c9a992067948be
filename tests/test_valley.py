from collections import Counter

import numpy as np
import pytest
from helpers import grids, last, run_of
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform

from clustersteps.algorithms import Space, valley
from clustersteps.algorithms.core.scores import adjusted_rand
from clustersteps.algorithms.core.steps import PassEnded


def one_pass(near, labels, order, together):
    old, new = list(labels), list(labels)
    for x in order:
        votes = Counter((old if together else new)[y] for y in np.flatnonzero(near[x]))
        leaders = [k for k, count in votes.items() if count == max(votes.values())]
        if leaders and new[x] not in leaders:
            new[x] = min(leaders)
    return new


@given(grids(40), st.integers(0, 4), st.booleans(), st.sampled_from(["random", "singletons"]))
def test_each_pass_follows_the_rule_exactly(grid, r, together, init):
    points, order = grid
    near = (squareform(pdist(points, "sqeuclidean")) < r * r) & ~np.eye(len(points), dtype=bool)
    update = "together" if together else "in-order"
    space = Space(points / 10 + 7, order=order)
    steps = list(valley(space, r / 10, min(3, len(points)), update, init))
    labels = steps[0].labels.tolist()
    for step in (step for step in steps if isinstance(step.event, PassEnded)):
        labels = one_pass(near, labels, order, together)
        assert step.labels.tolist() == labels
        assert step.criterion == (near & (step.labels[:, None] != step.labels)).sum() // 2
    if not together:
        assert steps[-1].status == "converged"
        assert (np.diff([step.criterion for step in steps]) <= 0).all()


@pytest.mark.parametrize(("size", "pairs"), [(50, 245), (150, 2235), (900, 13_500)])
def test_the_default_radius(size, pairs):
    points = np.random.RandomState(0).rand(size, 2)
    first = next(valley(Space(points)))
    assert first.details.pairs == pairs
    assert first.threshold == pytest.approx(np.sort(pdist(points))[pairs - 1 : pairs + 1].mean())


def test_the_radius_goes_past_equal_distances():
    first = next(valley(Space([0, 0.1, 0.2, 0.3, 0.4]), c=0.2))
    assert (first.details.pairs, first.threshold) == (4, pytest.approx(0.15))


def test_a_random_start_is_not_the_true_classes_and_ignores_the_order():
    for seed in range(1, 6):
        run = run_of("valley", "two-arcs", data_seed=seed, start_seed=seed)
        assert adjusted_rand(run.steps[0].labels, run.spec.dataset.labels) < 0.1
    shuffled = run_of("valley", "two-arcs", data_seed=5, start_seed=5, order="random")
    assert shuffled.steps[0].labels.tolist() == run.steps[0].labels.tolist()


def test_a_cycle_names_its_restless_objects():
    final = last(valley(Space([0, 1, 9]), 2, init="singletons"))
    assert (final.status, final.details.moved.tolist()) == ("cycle", [0, 1])
