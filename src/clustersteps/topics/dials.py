"""Ranges and defaults that are chosen from the data."""

from functools import lru_cache

from clustersteps.algorithms import Refused, Space, maximin
from clustersteps.algorithms.core.starts import count_distinct
from clustersteps.data.dataset import Dataset
from clustersteps.data.limits import MOST_OBJECTS
from clustersteps.scenes.story import Story
from clustersteps.settings.kinds import Fields, Quantity
from clustersteps.text import formula, say

from .method import Dial

MOST_GUESSED = 8
MOST_DRAGGED = 12


def widest_distance(space: Space, story: Story | None = None) -> float:
    """About the diameter, found in two sweeps. It does not depend on the order."""
    far = int(space.distances_from(0).value.argmax())
    return float(space.distances_from(far).value.max()) or 1.0


def distinct_objects(space: Space, story: Story | None) -> float:
    return count_distinct(space, MOST_DRAGGED)


def natural_count(dataset: Dataset, fields: Fields) -> str:
    """The number of known classes or, without them, the number that maximin finds."""
    try:
        return str(_natural_count(dataset, fields["metric"] == "cosine", fields["scale"]))
    except Refused:
        return "1"  # The run itself will say why.


@lru_cache(maxsize=32)
def _natural_count(dataset: Dataset, by_direction: bool, scale: str) -> int:
    space = Space(dataset.points, "cosine" if by_direction else "euclidean", scale=scale)
    known = 1 < len(dataset.class_names) <= MOST_GUESSED
    # With a fraction of 0, maximin goes on for as long as there are distinct objects.
    fraction, most = (0.0, len(dataset.class_names)) if known else (0.5, MOST_GUESSED)
    for step in maximin(space, fraction):
        if (count := int(step.labels.max())) == most:
            break
    return count


CLASSES = Quantity(
    "k",
    say("Classes $K$"),
    natural_count,
    low=1,
    high=MOST_OBJECTS,
    whole=True,
    of_data=True,
)


def count_dial(setting: Quantity) -> Dial:
    return Dial(
        setting, formula("$K$"), distinct_objects, lambda story: int(story.steps[-1].labels.max())
    )
