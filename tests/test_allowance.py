"""Runs that are too long are refused early, with a size that fits; others are not refused."""

from collections import deque

import numpy as np
import pytest
from helpers import spec_of
from sklearn.datasets import load_digits

from clustersteps.algorithms import Refused, Space, class_types, maximin_per_class
from clustersteps.algorithms.core import learning
from clustersteps.algorithms.maximin import Nominated
from clustersteps.runs.run import ALLOWANCE, run
from clustersteps.text import Locale

# A thirtieth of the true limit, with data to match, keeps these quick.
LIMIT = ALLOWANCE / 30


def drained(name, points, settings):
    spec = spec_of(name, points, **settings)
    space = spec.space(LIMIT)
    try:
        deque(spec.method.generator(space, **spec.options()), maxlen=0)
    except Refused as refused:
        return space.spent, refused.values["most"]
    return space.spent, None


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("threshold", {"t": 0}),
        ("maximin", {"fraction": 0.05}),
        ("forel", {"r": 0.1}),
        ("kmeans", {"k": 8, "centre": "medoid"}),
        ("kmeans-macqueen", {"k": 8}),
        ("spanning-tree", {"k": 2}),
        ("dbscan", {}),
        ("valley", {"k": 2}),
    ],
)
def test_a_long_run_is_refused_early_with_a_size_that_fits(name, settings):
    points = np.random.RandomState(0).normal(size=(10_000, 10))
    spent, most = drained(name, points, settings)
    assert spent < LIMIT / 2
    spent, refused = drained(name, points[:most], settings)
    assert not refused
    assert spent > LIMIT / 40


def test_the_types_of_the_digits_are_not_refused():
    points, digits = load_digits(return_X_y=True)
    # All the work is foreseen by the first step.
    assert next(class_types(Space(points, allowance=ALLOWANCE), digits + 1))


@pytest.mark.parametrize("name", ["perceptron", "potentials"])
def test_a_rule_that_cannot_be_learnt_makes_the_passes_that_fit(name, monkeypatch):
    monkeypatch.setattr(learning, "QUICK", learning.QUICK / 30)
    points = np.random.RandomState(0).normal(size=(400, 2))
    settings = {"labels": "12" * 200}
    assert drained(name, points, settings)[1] is None
    assert drained(name, points, settings | {"iterations": 200})[1]
    story = run(spec_of(name, points, **settings)).story
    assert 1 <= story.summary()["passes"] < 200
    assert "No more passes fit" in Locale()(story.caption(story.steps[-1]).sentence)


def test_the_last_rounds_of_maxmin_cost_little():
    space = Space(np.random.RandomState(0).normal(size=(600, 30)))
    spent = [space.spent for step in maximin_per_class(space) if isinstance(step.event, Nominated)]
    assert spent[-1] - spent[-2] < 600 * 5000
