import numpy as np
import pytest
from helpers import partition
from scipy.spatial.distance import cdist
from test_exports import pdf_text, sentences, squeezed

from clustersteps.algorithms.core.steps import Joined
from clustersteps.homework.problems import ProblemSet, problem
from clustersteps.runs.run import run
from clustersteps.text import Locale
from clustersteps.topics.registry import METHODS


def variants(name, count, **how):
    return [[*map(run, problem(METHODS[name], ProblemSet(name, **how), n))] for n in range(count)]


@pytest.mark.parametrize("name", METHODS)
def test_variants_are_small_whole_alike_and_free_of_ties(name):
    runs = [first for first, *_ in variants(name, 3)]
    assert len({each.spec.dataset for each in runs}) == 3
    assert max(len(r.steps) for r in runs) <= 1.6 * min(len(r.steps) for r in runs)
    for each in runs:
        points = each.spec.dataset.points
        assert len(points) <= 10 and (points == points.round()).all()
        assert not any(
            "atie" in sentence or "hadties" in sentence for sentence in sentences(each, Locale())
        )
        assert len(set(each.steps[-1].labels.tolist())) > 1


def test_no_threshold_decision_is_a_close_call():
    for (each,) in variants("threshold", 15):
        for step in (step for step in each.steps if isinstance(step.event, Joined)):
            nearest, *rest = np.sort(cdist(each.space.points[[step.event.x]], step.prototypes)[0])
            assert min(step.threshold, *rest, np.inf) - nearest > 0.02


@pytest.mark.parametrize("name", ["threshold", "kmeans", "forel"])
def test_two_orders_give_two_answers(name):
    for first, second in variants(name, 2, two_orders=True):
        assert first.spec.dataset == second.spec.dataset
        assert partition(first.steps[-1].labels) != partition(second.steps[-1].labels)


def test_the_sheets_and_their_key(cli, tmp_path):
    assert cli("exercises maximin --count 2 --key full -o", tmp_path / "set").status == 0
    tasks, key = (
        pdf_text((tmp_path / "set" / name).read_bytes()) for name in ("tasks.pdf", "key.pdf")
    )
    for (each,) in variants("maximin", 2):
        xs = "".join(str(int(x)) for x in each.spec.dataset.points[:, 0])
        assert f"x{xs}" in tasks
        assert all(sentence in key for sentence in sentences(each, Locale()))
    assert squeezed("Variant 2.") in tasks and "Done" not in tasks


def test_one_request_does_not_replace_the_sheets_of_another(cli, tmp_path):
    def made(request):
        return cli("exercises", request, "--count 1 --format tex -o", tmp_path)

    assert made("maximin").status == made("maximin").status == 0
    sheets = (tmp_path / "tasks.tex").read_bytes()
    assert (
        "--force" in made("kmeans").refusal and "--force" in made("maximin --data-seed 2").refusal
    )
    assert (tmp_path / "tasks.tex").read_bytes() == sheets
    assert made("kmeans --force").status == 0
    assert "K-{}means" in (tmp_path / "tasks.tex").read_text("utf-8")


@pytest.mark.parametrize(("name", "metric"), [("threshold", "cosine"), ("forel", "mahalanobis")])
def test_a_metric_with_units_of_its_own(name, metric):
    ((each,),) = variants(name, 1, settings=(("metric", metric),))
    assert each.space.metric.name == metric
    assert each.steps[-1].labels.max() > 1
