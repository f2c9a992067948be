"""Valley seeking."""

from dataclasses import dataclass, replace
from typing import Any

from clustersteps import algorithms
from clustersteps.algorithms.valley import usual_pairs_per_object
from clustersteps.data.dataset import Dataset
from clustersteps.settings.kinds import Choice, Quantity, seed, spelled
from clustersteps.text import formula, say

from .dials import CLASSES, widest_distance
from .method import Dial, Exercise, Method
from .valley import ValleyStory


@dataclass(frozen=True, eq=False)
class FirstClasses(Choice):
    """The known classes read as their numbers."""

    def read(self, text: str, dataset: Dataset | None) -> Any:
        name = super().read(text, dataset)
        return dataset.labels if dataset and name == "classes" else name


R = Quantity(
    "r", say("Radius $R$"), "by-pairs", {"by-pairs": say("By the number of pairs")}, in_units=True
)
PAIRS = Quantity(
    "c",
    say("Pairs per object, $c$"),
    lambda dataset, _: spelled(usual_pairs_per_object(len(dataset))),
    needed=lambda fields: fields["r"] == "by-pairs",
    high=200,
    of_data=True,
)
UPDATE = Choice(
    "update",
    say("Update"),
    "together",
    {"together": say("All together"), "in-order": say("In order")},
)
INIT = FirstClasses(
    "init",
    say("First classes"),
    "random",
    {
        "random": say("At random"),
        "kmeans": say("From K-means"),
        "singletons": say("One for each object"),
        "classes": say("The known classes"),
    },
)
K = replace(CLASSES, needed=lambda fields: fields["init"] in ("random", "kmeans"))
START_SEED = seed("start-seed", say("Start seed"), lambda f: f["init"] == "random", argument="seed")

VALLEY = Method(
    "valley",
    page="valley",
    title=say("Valley seeking"),
    generator=algorithms.valley,
    story=ValleyStory,
    settings=(R, PAIRS, UPDATE, INIT, K, START_SEED),
    dials=(Dial(R, formula("$R$"), widest_distance),),
    sample="two-arcs",
    exercise=Exercise(8, 2, 1.0, {"r": ("3.4", "4.7"), "init": ("classes",)}, "mixed", 30),
    with_classes={"init": "classes"},
)
