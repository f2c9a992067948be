"""The recognition rules, and the check of class types."""

from dataclasses import replace
from typing import Any

import numpy as np

from clustersteps import algorithms
from clustersteps.data.dataset import Dataset
from clustersteps.data.limits import MOST_OBJECTS
from clustersteps.scenes.story import Story
from clustersteps.settings.kinds import Fields, Quantity
from clustersteps.settings.known_classes import LABELS, PROTOTYPES, QUERY, spelled_prototypes
from clustersteps.text import formula, say

from .class_types import ClassTypesStory
from .method import Anchors, Dial, Exercise, Method
from .neighbours import NeighboursStory
from .recognition import NearestPrototypeStory, SeveralPrototypesStory


def three_if_there_are(dataset: Dataset, fields: Fields) -> str:
    return "3" if np.count_nonzero(LABELS.read(fields["labels"], dataset)) > 3 else "1"


def prototypes_in_use(story: Story) -> list[dict[str, Any]]:
    assert isinstance(story, NearestPrototypeStory)
    points, classes = story.prototypes
    pairs = zip(story.space.unscaled(points.value).tolist(), classes.tolist(), strict=True)
    return [{"point": point, "class": story.class_name(k)} for point, k in pairs]


def placing(placed: list[tuple[int, list[float]]]) -> dict[str, str]:
    return {
        "prototypes": spelled_prototypes([k for k, _ in placed], [p for _, p in placed]) or "found"
    }


Q = Quantity("q", say("Neighbours $q$"), three_if_there_are, low=1, high=MOST_OBJECTS, whole=True)
PER_CLASS = Quantity("per-class", say("Prototypes a class"), "2", low=1, high=100, whole=True)

NEAREST_PROTOTYPE = Method(
    "nearest-prototype",
    page="recognition",
    title=say("Nearest prototype"),
    generator=algorithms.nearest_prototype,
    story=NearestPrototypeStory,
    settings=(LABELS, QUERY, PROTOTYPES),
    dials=(),
    sample="ten-objects",
    exercise=Exercise(classes="groups"),
    kind="recognition",
    # With one prototype a class, a new one takes the place of the old.
    anchors=Anchors(prototypes_in_use, lambda placed: placing([*dict(placed).items()]), True),
)
SEVERAL_PROTOTYPES = replace(
    NEAREST_PROTOTYPE,
    name="several-prototypes",
    title=say("Several prototypes"),
    generator=algorithms.several_prototypes,
    story=SeveralPrototypesStory,
    exercise=Exercise(8, 2, 1.8, classes="groups"),
    anchors=Anchors(prototypes_in_use, placing, True),
    settings=(LABELS, QUERY, PROTOTYPES, PER_CLASS),
    dials=(Dial(PER_CLASS, say("Per class"), lambda space, _: 8),),
)
NEIGHBOURS = replace(
    NEAREST_PROTOTYPE,
    name="neighbours",
    title=say("Nearest neighbours"),
    generator=algorithms.neighbours,
    story=NeighboursStory,
    exercise=Exercise(8, 2, 1.8, classes="mixed"),
    anchors=None,
    settings=(LABELS, QUERY, Q),
    dials=(Dial(Q, formula("$q$"), lambda space, _: min(space.size, 25)),),
)

CLASS_TYPES = Method(
    "class-types",
    page="class-types",
    title=say("Types of classes"),
    generator=algorithms.class_types,
    story=ClassTypesStory,
    settings=(LABELS,),
    dials=(),
    sample="six-objects",
    exercise=Exercise(6, 2, 1.6, classes="groups"),
    kind="check",
)
