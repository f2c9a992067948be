"""Threshold, maximin and K-means."""

from dataclasses import replace
from typing import Any

from clustersteps import algorithms
from clustersteps.data.dataset import Dataset
from clustersteps.scenes.story import Story
from clustersteps.settings.kinds import Choice, Fields, Quantity, Switch, seed
from clustersteps.settings.objects import Start, spelled_points
from clustersteps.text import formula, say

from .dials import CLASSES, count_dial, natural_count, widest_distance
from .kmeans import KMeansStory, MacQueenStory
from .maximin import MaximinPerClassStory, MaximinStory
from .method import Anchors, Dial, Exercise, Method
from .threshold import ThresholdFarthestStory, ThresholdStory

T_RULES = {
    "half-diameter": say("Half the greatest distance"),
    "half-farthest": say("Half the distance to the farthest from $Z_1$"),
}
T = Quantity("t", say("Threshold $T$"), "half-diameter", T_RULES, in_units=True)
T_FARTHEST = replace(T, default="half-farthest")
REFINE = Switch("refine", say("Refine the classes at the end"), "no")

THRESHOLD = Method(
    "threshold",
    page="threshold",
    title=say("Simple threshold"),
    generator=algorithms.threshold,
    story=ThresholdStory,
    settings=(T, REFINE),
    dials=(Dial(T, formula("$T$"), widest_distance),),
    sample="ten-objects",
    exercise=Exercise(settings={"t": ("2.5", "3.4", "4.3")}),
)
THRESHOLD_FARTHEST = replace(
    THRESHOLD,
    name="threshold-farthest",
    title=say("Threshold, farthest second"),
    generator=algorithms.threshold_farthest,
    story=ThresholdFarthestStory,
    exercise=Exercise(),
    settings=(T_FARTHEST, REFINE),
    dials=(THRESHOLD.dials[0]._replace(setting=T_FARTHEST),),
)

FRACTION = Quantity("fraction", say("Fraction of the typical distance"), "0.5", high=100)
TYPICAL = Choice(
    "typical",
    say("Typical distance"),
    "mean",
    {"mean": say("Mean between prototypes"), "first-pair": say("From $Z_1$ to $Z_2$")},
)

MAXIMIN = Method(
    "maximin",
    page="maximin",
    title=say("Maximin, one at a time"),
    generator=algorithms.maximin,
    story=MaximinStory,
    exercise=Exercise(fewest_steps=12),
    settings=(FRACTION, TYPICAL),
    dials=(Dial(FRACTION, say("$T$ as a fraction"), lambda space, _: 1),),
    sample="ten-objects",
)
MAXIMIN_PER_CLASS = replace(
    MAXIMIN,
    name="maximin-per-class",
    title=say("MAXMIN, one per class"),
    generator=algorithms.maximin_per_class,
    story=MaximinPerClassStory,
)

INIT = Start(
    "init",
    say("Start"),
    "first",
    {
        "first": say("The first $K$ objects"),
        "random": say("Random objects"),
        "farthest-first": say("Farthest first"),
        "k-means++": formula("k-means++"),
    },
)
START_SEED = seed(
    "start-seed",
    say("Start seed"),
    lambda fields: fields.get("init") in ("random", "k-means++"),
    argument="seed",
)
CENTRE = Choice(
    "centre",
    say("Centre"),
    "mean",
    {"mean": say("Mean"), "median": say("Median"), "medoid": say("Medoid")},
)


def as_many_as_given(dataset: Dataset, fields: Fields) -> str:
    init = INIT.read(fields["init"], dataset)
    return natural_count(dataset, fields) if isinstance(init, str) else str(len(init))


K = replace(CLASSES, default=as_many_as_given)


def first_centres(story: Story) -> list[dict[str, Any]]:
    centres = story.steps[0].prototypes
    assert centres is not None
    return [{"point": point, "class": ""} for point in story.space.unscaled(centres).tolist()]


def starting_at(placed: list[tuple[int, list[float]]]) -> dict[str, str]:
    if not placed:
        return {"init": "first"}
    return {"init": spelled_points([point for _, point in placed]), "k": str(len(placed))}


KMEANS = Method(
    "kmeans",
    page="kmeans",
    title=say("K-means (Ball–Hall, Lloyd)"),
    generator=algorithms.kmeans,
    story=KMeansStory,
    settings=(INIT, START_SEED, K, CENTRE),
    dials=(count_dial(K),),
    sample="twenty-objects",
    anchors=Anchors(first_centres, starting_at),
    exercise=Exercise(7, 2, 1.5, {"k": ("2",)}, fewest_steps=10),
)
KMEANS_MACQUEEN = replace(
    KMEANS,
    name="kmeans-macqueen",
    title=say("K-means (MacQueen)"),
    generator=algorithms.kmeans_macqueen,
    story=MacQueenStory,
    exercise=Exercise(6, 2, 1.5, {"k": ("2",)}, fewest_steps=30),
)
