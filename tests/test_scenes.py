import gzip

import numpy as np
import orjson
import pytest
from helpers import run_of
from scipy.spatial.distance import cdist

from clustersteps.algorithms.core.metrics import METRICS
from clustersteps.scenes import wire
from clustersteps.text import Locale


def contains(polygon, points):
    """Even–odd rule."""
    (ax, ay), (bx, by) = polygon.T, np.roll(polygon, -1, axis=0).T
    x, y = points.T[:, :, None]
    straddles = (ay > y) != (by > y)
    crossing = ax + (y - ay) * (bx - ax) / np.where(by == ay, 1, by - ay)
    return (straddles & (x < crossing)).sum(axis=1) % 2 == 1


def probes(run):
    axes = run.story.canvas.axes
    points = np.random.RandomState(0).uniform(*np.array([axes.x, axes.y]).T, (3000, 2))
    name = run.space.metric.name.replace("manhattan", "cityblock")
    more = {"minkowski": {"p": 3}, "mahalanobis": {"VI": np.linalg.inv(np.cov(run.space.points.T))}}
    return points, cdist(points, run.steps[-1].prototypes, name, **more.get(name, {}))


@pytest.mark.parametrize("metric", METRICS)
def test_balls_have_the_metrics_true_shape(metric):
    run = run_of("threshold", "stripes", metric=metric, n=20)
    balls, t = run.story.scene(-1).plots[0].marks["balls"], run.steps[-1].threshold
    points, distances = probes(run)
    for k, centre in enumerate(balls.at):
        clear = np.abs(distances[:, k] / t - 1) > 0.005
        drawn = contains(balls.outlines[k % len(balls.outlines)] + centre, points)
        assert (drawn == (distances[:, k] <= t))[clear].all()
    assert len(balls.at) > 1


@pytest.mark.parametrize("metric", METRICS)
def test_regions_are_true_to_the_metric(metric):
    run = run_of("kmeans", "blobs", metric=metric, k=6)
    points, distances = probes(run)
    outlines = run.story.scene(-1).plots[0].marks["regions"].outlines
    drawn = np.array([contains(outline, points) for outline in outlines]).T
    assert (drawn == np.eye(6)[distances.argmin(axis=1)]).all(axis=1).mean() > 0.998


@pytest.mark.parametrize("name", ["threshold", "kmeans"])
def test_a_projection_says_so_and_draws_no_ball_or_border(name):
    plot = run_of(name, "iris").story.scene(-1).plots[0]
    assert "projection" in Locale()(plot.axes.note)
    assert not any(len(mark.classes) for mark in plot.marks.values() if mark.kind == "areas")


def test_axes_that_would_leave_a_sliver_are_unequal_and_say_so():
    axes = run_of("threshold", [[1.6, 50], [4.5, 90], [3, 70]]).story.canvas.axes
    assert not axes.equal
    assert "different scales" in Locale()(axes.note)


@pytest.mark.parametrize("t", [0, 3])
def test_the_trace_grows_in_proportion_to_the_objects(t):
    def size(n):
        run = run_of("threshold", "uniform", n=n, t=t)
        scenes = map(run.story.scene, range(len(run.steps)))
        return len(gzip.decompress(wire.packed([*wire.changes(scenes, Locale())]))) / n

    assert size(600) < 1.2 * size(150)


def test_an_unchanged_scene_sends_nothing():
    story = run_of("threshold", "ten-objects").story
    assert orjson.dumps(wire.change(story.scene(5), story.scene(5), Locale())) == b"null"
