import numpy as np
import pytest
from helpers import linked, partition, spec_of
from sklearn.datasets import load_iris

from algorithms.scores import adjusted_rand
from data.samples import SAMPLES
from methods.run import run
from pages import kmeans, maximin, threshold

PINNED = {
    "six-objects": 719.0,
    "ten-objects": 959.0,
    "twenty-objects": 5488.0,
    "iris": 692592.0,
    "blobs": 24715.68,
    "unequal": 7121.27,
    "uniform": 26588.86,
    "chain": 15866.29,
    "rings": -2091.47,
    "stripes": -1067.75,
    "two-arcs": 300.72,
    "arcs-and-blob": 175.0,
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_never_changes(name):
    """Links name a sample, its size and its seed, and must give the same points for ever."""
    points = spec_of("threshold", name, n=50, data_seed=7).dataset.points
    weights = np.arange(points.size).reshape(points.shape) + 1
    assert round(float((points * weights).sum()), 2) == PINNED[name]


def test_a_shuffle_never_changes():
    assert spec_of("threshold", "ten-objects", order="random", seed=1).order().tolist() == [
        0,
        6,
        2,
        7,
        9,
        8,
        3,
        1,
        4,
        5,
    ]


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("size", [1, 2, 3])
def test_tiny_samples(name, size):
    spec = spec_of("threshold", name, n=size)
    assert len(spec.dataset) == size or SAMPLES[name].size is None


def test_iris_is_fishers():
    assert spec_of("kmeans", "iris").dataset.points.tolist() == load_iris().data.tolist()


def tried(page, number, **changes):
    spec = linked(page.TOPIC.page, page.TOPIC.trials[number].query).changed(changes)
    final = run(spec).steps[-1]
    return final, adjusted_rand(final.labels, spec.dataset.labels)


def test_the_threshold_trials_show_what_they_say():
    assert len(tried(threshold, 1)[0].event.misplaced) == 1
    assert len({tried(threshold, 2, order="random", seed=s)[0].labels.max() for s in "123"}) > 1


def test_the_maximin_trials_show_what_they_say():
    assert (
        tried(maximin, 0)[0].labels.max() > tried(maximin, 0, fraction="0.5")[0].labels.max() == 3
    )
    assert tried(maximin, 1)[0].labels.max() == 5
    assert len({tuple(partition(tried(maximin, 2, seed=s)[0].labels)) for s in "123"}) == 1


def test_the_kmeans_trials_show_what_they_say():
    assert tried(kmeans, 0)[1] < 0.6 < 0.9 < tried(kmeans, 0, init="farthest-first")[1]
    assert tried(kmeans, 2)[1] < 0.2 < 0.9 < tried(kmeans, 2, metric="mahalanobis")[1]
    assert tried(kmeans, 3)[1] < 0.1
