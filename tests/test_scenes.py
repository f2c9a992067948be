import gzip

import numpy as np
import orjson
import pytest
from helpers import dataset, run_of
from scipy.spatial.distance import cdist

from clustersteps.algorithms import as_steps
from clustersteps.algorithms.core.metrics import METRICS
from clustersteps.runs.run import run as drained
from clustersteps.runs.spec import RunSpec
from clustersteps.scenes import wire
from clustersteps.text import Locale, formula
from clustersteps.topics.method import Method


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


@pytest.mark.parametrize("with_centres", [False, True])
def test_a_bare_generator_plays_on_the_default_story(with_centres):
    def passes():
        labels, centres = np.array([1, 2, 2, 2]), np.array([[0.0], [6]])
        yield (labels, centres) if with_centres else labels
        labels[1], centres[:, 0] = 1, (0.5, 8.5)  # In place, as a student's code would.
        yield (labels, centres) if with_centres else labels

    method = Method("mine", formula("Mine"), lambda space: as_steps(space, passes()))
    story = drained(RunSpec.of(method, dataset([[0], [1], [8], [9]]), {})).story
    scenes = [story.scene(at) for at in range(3)]
    assert [(scene.labels.tolist(), Locale()(scene.sentence)) for scene in scenes] == [
        ([1, 2, 2, 2], "4 objects get a class."),
        ([1, 1, 2, 2], "1 object changes class."),
        ([1, 1, 2, 2], "Done: 2 classes."),
    ]
    assert {scene.line for scene in scenes} == {line.key for line in story.pseudocode()}
    marks = [scene.plots[0].marks.get("prototypes") for scene in scenes[:2]]
    drawn = [mark.at[:, 0].tolist() for mark in marks if mark]
    assert drawn == ([[0, 6], [0.5, 8.5]] if with_centres else [])
    assert len(scenes[-1].tables[0].rows) == 2


def test_a_caption_alone_builds_no_marks(monkeypatch):
    run = run_of("kmeans", "ten-objects")
    monkeypatch.setattr(run.story, "canvas", None)
    assert Locale()(run.story.caption(run.steps[-1]).sentence).startswith("No object changed")
    assert len([*map(run.story.caption, run.steps)]) == len(run.steps)
