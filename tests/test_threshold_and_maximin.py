import tracemalloc

import numpy as np
import pytest
from helpers import grids, last
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist

from clustersteps.algorithms import Space, maximin, maximin_per_class, threshold, threshold_farthest


def to_own(space, step):
    return np.linalg.norm(space.points - step.prototypes[step.labels - 1], axis=1)


def test_the_exact_trace():
    steps = list(threshold(Space([[0, 0], [2, 0], [4, 0]]), 2.5))
    assert [(type(s.event).__name__, s.labels.tolist(), s.threshold) for s in steps] == [
        ("Started", [1, 0, 0], None),
        ("ThresholdSet", [1, 0, 0], 2.5),
        ("Considered", [1, 0, 0], 2.5),
        ("Joined", [1, 1, 0], 2.5),
        ("Considered", [1, 1, 0], 2.5),
        ("Founded", [1, 1, 2], 2.5),
        ("Finished", [1, 1, 2], 2.5),
    ]


@given(grids(), st.integers(0, 5))
def test_members_are_within_t_and_prototypes_beyond_it(grid, t):
    space = Space(grid[0], order=grid[1])
    final = last(threshold(space, t))
    assert (to_own(space, final) <= t).all()
    assert (pdist(final.prototypes) > t).all()


@given(grids(), st.integers(0, 5), st.sampled_from([threshold, threshold_farthest]))
def test_refining_moves_exactly_the_misplaced(grid, t, generator):
    space = Space(grid[0], order=grid[1])
    plain, refined = last(generator(space, t)), last(generator(space, t, refine=True))
    assert sorted(plain.event.misplaced) == np.flatnonzero(plain.labels != refined.labels).tolist()
    assert to_own(space, refined) == pytest.approx(
        cdist(space.points, refined.prototypes).min(axis=1)
    )


@given(
    grids(), st.sampled_from([maximin, maximin_per_class]), st.sampled_from(["mean", "first-pair"])
)
def test_maximin_ends_with_all_nearest_and_within_t(grid, generator, typical):
    space = Space(grid[0], order=grid[1])
    final = last(generator(space, 0.5, typical))
    own, apart = to_own(space, final), pdist(final.prototypes)
    assert own == pytest.approx(cdist(space.points, final.prototypes).min(axis=1))
    if len(apart):
        assert final.threshold == pytest.approx(
            (apart.mean() if typical == "mean" else apart[0]) / 2
        )
        assert (own <= final.threshold + 1e-9).all()


def test_a_distance_equal_to_t_tells_the_two_maximins_apart():
    space = Space([0, 0.6, 0.3])
    assert last(maximin(space)).labels.tolist() == [1, 2, 3]
    assert last(maximin_per_class(space)).labels.tolist() == [1, 2, 1]


def test_a_tie_is_reported():
    *_, verdict, _ = threshold(Space([0.1, 0.7, 0.4]), 0.3)
    assert (verdict.event.nearest.which, verdict.event.nearest.tied) == (1, True)


@pytest.mark.parametrize("t", [0, 0.3])
def test_kept_steps_take_memory_in_proportion_to_the_objects(t):
    def held(size):
        space = Space(np.random.RandomState(0).rand(size, 2))
        tracemalloc.start()
        steps = list(threshold(space, t))
        used = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return used / len(steps)

    assert held(2000) < 1.3 * held(250)


@pytest.mark.parametrize("generator", [maximin, maximin_per_class])
def test_an_object_barely_apart_becomes_a_prototype_only_once(generator):
    space = Space([[1e14, 1e14], [1e14, 1e14], [1e14 + 0.1, 1e14]])
    assert last(generator(space)).labels.tolist() == [1, 1, 2]
