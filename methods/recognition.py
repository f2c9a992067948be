"""The recognition rules, and the check of class types."""

from dataclasses import replace

import numpy as np

import algorithms
from data.dataset import MOST_OBJECTS, Dataset
from scenes.class_types import ClassTypesStory
from scenes.neighbours import NeighboursStory
from scenes.recognition import NearestPrototypeStory, SeveralPrototypesStory
from words import formula, say

from .known_classes import LABELS, PROTOTYPES, QUERY
from .method import Dial, Method
from .settings import Fields, Quantity


def three_if_there_are(dataset: Dataset, fields: Fields) -> str:
    return "3" if np.count_nonzero(LABELS.read(fields["labels"], dataset)) > 3 else "1"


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
    kind="recognition",
)
SEVERAL_PROTOTYPES = replace(
    NEAREST_PROTOTYPE,
    name="several-prototypes",
    title=say("Several prototypes"),
    generator=algorithms.several_prototypes,
    story=SeveralPrototypesStory,
    settings=(LABELS, QUERY, PROTOTYPES, PER_CLASS),
    dials=(Dial(PER_CLASS, say("Per class"), lambda space, _: 8),),
)
NEIGHBOURS = replace(
    NEAREST_PROTOTYPE,
    name="neighbours",
    title=say("Nearest neighbours"),
    generator=algorithms.neighbours,
    story=NeighboursStory,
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
    kind="check",
)
