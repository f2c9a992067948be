import re
from collections import Counter
from functools import partial
from itertools import permutations

import numpy as np
import pytest
from helpers import grids, last, linked, partition, run_of, spec_of
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from clustersteps.algorithms import Space, kmeans, threshold
from clustersteps.algorithms.core.shuffles import shuffled
from clustersteps.lab.batched import kmeans_twin, threshold_twin
from clustersteps.lab.experiments import census, here, replaying
from clustersteps.lab.orders import every_threshold_order, partitions, renumbered
from clustersteps.lab.pairs import contrast
from clustersteps.lab.stability import stability
from clustersteps.lab.studies import compare, sweep
from clustersteps.runs.run import run
from clustersteps.text import Locale
from clustersteps.topics.about_order import TOPIC
from clustersteps.topics.registry import of_kind

thresholds = st.sampled_from([0, 0.1, 0.2, 0.3, "half-diameter"])
metrics = st.sampled_from(["euclidean", "manhattan", "chebyshev"])


@given(grids(14), thresholds, metrics, st.booleans())
def test_the_threshold_twin_equals_its_generator(grid, t, metric, refine):
    space = Space(grid[0] / 10 + 3, metric)
    orders = shuffled(space.size, range(12))
    expected = [
        last(threshold(space.reordered(o), t, refine=refine)).labels.tolist() for o in orders
    ]
    assert threshold_twin(space, t, refine)(orders).tolist() == expected


@given(grids(14), st.integers(2, 4), st.sampled_from([0, 1e6]))
def test_the_kmeans_twin_equals_its_generator(grid, k, offset):
    space = Space(grid[0] / 10 + offset)
    k = min(k, len(np.unique(grid[0], axis=0)))
    orders, generator = shuffled(space.size, range(12)), partial(kmeans, k=k)
    found = partitions(space, generator, orders, kmeans_twin(space, k))
    assert found.tolist() == partitions(space, generator, orders).tolist()


def test_the_kmeans_twin_is_sure_of_data_without_ties():
    space = Space(np.random.RandomState(0).rand(80, 3))
    orders = shuffled(80, range(20))
    expected = [last(kmeans(space.reordered(order), 4)).labels.tolist() for order in orders]
    assert kmeans_twin(space, 4)(orders).tolist() == expected


@settings(max_examples=40)
@given(grids(5, 3), thresholds | st.just("half-farthest"), metrics, st.booleans())
def test_exact_counts_equal_brute_force(grid, t, metric, refine):
    space = Space(grid[0] / 10, metric)

    def result(order):
        return tuple(
            partition(last(threshold(space.reordered(np.array(order)), t, refine=refine)).labels)
        )

    outcomes = every_threshold_order(space, t, refine)
    assert {tuple(o.labels): o.count for o in outcomes} == Counter(
        map(result, permutations(range(space.size)))
    )
    assert all(result(o.witness) == tuple(o.labels) for o in outcomes)


def test_all_orders_of_ten_objects():
    found = census(linked("order", TOPIC.example), "auto", here)
    assert (found.exact, found.orders, len(found.outcomes)) == (True, 3_628_800, 18)
    assert [outcome.count for outcome in found.outcomes[:3]] == [725_760] * 3


@pytest.mark.parametrize("method", of_kind("clustering"), ids=lambda method: method.name)
@pytest.mark.parametrize("runs", [25, "all"])
def test_every_witness_replays_to_its_partition(method, runs):
    spec = spec_of(method.name, "uniform", n=4 if runs == "all" else 14)
    found = census(spec, runs, here)
    assert sum(outcome.count for outcome in found.outcomes) == found.orders
    for outcome, listed in zip(found.outcomes, found.summary()["outcomes"], strict=True):
        for changes in (replaying(outcome), {"order": listed["order"]}):
            labels = run(spec.changed(changes)).steps[-1].labels
            assert renumbered(labels[None])[0].tolist() == listed["labels"]


def test_noise_stays_zero_in_renumbering():
    assert renumbered(np.array([[3, 0, 1, 3]])).tolist() == [[1, 0, 2, 1]]


def test_stability_figures():
    outcomes = census(spec_of("threshold", "six-objects", t=2.5), "all", here).outcomes
    found = stability(outcomes)
    assert found.agreement[0, 1] == pytest.approx(
        adjusted_rand_score(outcomes[0].labels, outcomes[1].labels)
    )
    assert found.together[0, 1] == pytest.approx((240 + 120) / 720)
    assert not found.unstable[3:].any()


def test_where_two_runs_part():
    left, right = (
        run_of("threshold", [[0, 0], [2, 0], [4, 0]], t=2.5, order=o) for o in ("given", "2,1,3")
    )
    found = contrast(left, right)
    assert (found.step, found.different.tolist()) == (5, [2])
    assert "x3 is with x1 on the right, but not on the left. On the right, at step 6" in Locale()(
        found.sentence
    )
    assert contrast(left, left).step is None


def test_two_algorithms_part_at_a_decision_that_lasts():
    names = "threshold", "maximin-per-class"
    found = contrast(*(run_of(name, "ten-objects", order="reversed") for name in names))
    assert found.different.tolist() == [5]
    assert re.search("part at step [0-9]+: (x6 is|x[0-9]+ is with x6)", Locale()(found.sentence))


def test_maxmin_depends_on_the_order_less_than_the_threshold_algorithm():
    rows = {
        Locale()(row.title): row
        for row in compare(spec_of("threshold", "blobs", n=20, t=2), here).rows
    }
    assert rows["MAXMIN, one per class"].agreement > rows["Simple threshold"].agreement
    assert rows["Hierarchical clustering"].partitions == 1


def test_sweeps():
    spec = spec_of("threshold", "ten-objects")
    points = sweep(spec, spec.dial, here)
    assert (points[0].classes, points[-1].fewest) == (10, 1)
    assert any(point.fewest < point.most for point in points)
    spec = spec_of("kmeans", "blobs", init="farthest-first")
    assert max(sweep(spec, spec.dial, here)[1:], key=lambda point: point.silhouette).value == 3


def test_what_cannot_finish_is_refused_up_front(cli):
    assert "at most 10 objects" in cli("orders threshold twenty-objects --runs all").refusal
    assert "at most 7 objects" in cli("orders kmeans ten-objects --runs all").refusal
    assert "or fewer" in cli("orders hierarchical blobs --n 300 --runs 10000").refusal
    assert "Sampled" in cli("orders maximin ten-objects --runs 5").out
