"""ISODATA, FOREL, the spanning tree and DBSCAN."""

from dataclasses import replace

from clustersteps import algorithms
from clustersteps.algorithms import Space
from clustersteps.data.limits import MOST_OBJECTS
from clustersteps.scenes.story import Story
from clustersteps.settings.kinds import Quantity
from clustersteps.text import Text, formula, say

from .dbscan import DbscanStory
from .dials import CLASSES, count_dial, widest_distance
from .forel import ForelStory
from .isodata import IsodataStory
from .method import Dial, Exercise, Method
from .spanning_tree import SpanningTreeStory

QUARTER = {"quarter-diameter": say("A quarter of the greatest distance")}


def count(name: str, label: Text, default: str, most: int) -> Quantity:
    return Quantity(name, label, default, low=1, high=most, whole=True, rare=True)


def widest_deviation(space: Space, story: Story | None) -> float:
    return float(space.points.std(axis=0).max()) * 1.2 or 1.0


THETA_S = Quantity(
    "theta-s",
    say("Split above $θ_S$"),
    "half-deviation",
    {"half-deviation": say("Half the largest deviation of all the objects")},
    in_units=True,
)
ISODATA = Method(
    "isodata",
    page="isodata",
    title=say("ISODATA"),
    generator=algorithms.isodata,
    story=IsodataStory,
    settings=(
        replace(CLASSES, label=say("Wished classes $K$"), high=100),
        THETA_S,
        Quantity("theta-c", say("Merge below $θ_C$"), "quarter-diameter", QUARTER, in_units=True),
        count("theta-n", say("Smallest class $θ_N$"), "1", MOST_OBJECTS),
        count("merges", say("Merges at a time $L$"), "1", 100),
        count("iterations", say("Iterations $I$"), "6", 100),
        Quantity("split-factor", say("Split factor $k$"), "0.5", low=0.01, high=1, rare=True),
    ),
    dials=(Dial(THETA_S, formula("$θ_S$"), widest_deviation),),
    sample="blobs",
    exercise=Exercise(
        7, 2, 1.2, {"k": ("2",), "theta-s": ("1.5",), "theta-c": ("3",), "iterations": ("3",)}
    ),
)

R = Quantity("r", say("Radius $R$"), "quarter-diameter", QUARTER, in_units=True)
FOREL = Method(
    "forel",
    page="forel",
    title=say("FOREL"),
    generator=algorithms.forel,
    story=ForelStory,
    settings=(R,),
    dials=(Dial(R, formula("$R$"), widest_distance),),
    sample="twenty-objects",
    exercise=Exercise(8, 2, 1.3, {"r": ("2.6", "3.4")}, fewest_steps=13),
)

SPANNING_TREE = Method(
    "spanning-tree",
    page="spanning-tree",
    title=say("Spanning tree"),
    generator=algorithms.spanning_tree,
    story=SpanningTreeStory,
    settings=(CLASSES,),
    dials=(count_dial(CLASSES),),
    sample="ten-objects",
    exercise=Exercise(7, 3, 1.4, {"k": ("2", "3")}),
    takes_matrix=True,
)

EPS = Quantity(
    "eps",
    say("Radius $ε$"),
    "by-density",
    {"by-density": say("Twice the median distance to the ($m$ − 1)-th neighbour")},
    in_units=True,
)
MIN_POINTS = Quantity(
    "min-points",
    say("Objects for a core, $m$"),
    lambda dataset, _: "3" if len(dataset) <= 30 else "4",
    low=1,
    high=MOST_OBJECTS,
    whole=True,
)
DBSCAN = Method(
    "dbscan",
    page="dbscan",
    title=say("DBSCAN"),
    generator=algorithms.dbscan,
    story=DbscanStory,
    settings=(
        EPS,
        MIN_POINTS,
    ),
    dials=(Dial(EPS, formula("$ε$"), lambda space, _: widest_distance(space) / 3),),
    sample="moons",
    exercise=Exercise(9, 2, 1.4, {"eps": ("2.1", "2.5"), "min-points": ("3",)}),
    takes_matrix=True,
)
