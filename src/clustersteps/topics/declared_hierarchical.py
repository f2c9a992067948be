"""Hierarchical clustering."""

from dataclasses import replace

from clustersteps import algorithms
from clustersteps.algorithms import Space
from clustersteps.algorithms.hierarchical import LARGEST_RISE
from clustersteps.scenes.story import Story
from clustersteps.settings.kinds import Choice, Quantity
from clustersteps.text import say

from .dials import CLASSES, MOST_DRAGGED, count_dial
from .hierarchical import HierarchicalStory
from .method import Dial, Exercise, Method

AT_LARGEST_RISE = {LARGEST_RISE: say("At the largest rise in height")}

LINKAGE = Choice(
    "linkage",
    say("Linkage"),
    "single",
    {
        "single": say("Single (nearest)"),
        "complete": say("Complete (farthest)"),
        "average": say("Average"),
        "centroid": say("Centroid"),
        "ward": say("Ward"),
    },
)
CUT = Choice(
    "cut",
    say("Cut the tree"),
    "count",
    {"count": say("Into $K$ classes"), "height": say("At a height")},
    argument="",
)
K = replace(
    CLASSES, default=LARGEST_RISE, options=AT_LARGEST_RISE, needed=lambda f: f["cut"] == "count"
)
HEIGHT = Quantity(
    "height",
    say("Height"),
    LARGEST_RISE,
    AT_LARGEST_RISE,
    needed=lambda fields: fields["cut"] == "height",
    implies=("cut", "height"),
    in_units=True,
)


def top(space: Space, story: Story | None) -> float:
    return (max(story.tree.heights) if isinstance(story, HierarchicalStory) else 0) or 1.0


def level(story: Story) -> float | None:
    return story.tree.level() if isinstance(story, HierarchicalStory) else None


HIERARCHICAL = Method(
    "hierarchical",
    page="hierarchical",
    title=say("Hierarchical clustering"),
    generator=algorithms.hierarchical,
    story=HierarchicalStory,
    settings=(LINKAGE, CUT, K, HEIGHT),
    dials=(
        count_dial(K)._replace(reach=lambda space, _: min(space.size, MOST_DRAGGED)),
        Dial(HEIGHT, say("Height"), top, level),
    ),
    sample="six-objects",
    exercise=Exercise(6, 2, 1.8, {"cut": ("count",)}),
    most_objects=2000,
    takes_matrix=True,
)
