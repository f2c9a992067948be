"""Clustering algorithms as generators of steps. They need only NumPy and SciPy.

>>> *_, last = threshold(Space([[0, 0], [2, 0], [4, 0]]), t=2.5)
>>> last.labels.tolist()
[1, 1, 2]
"""

from .class_types import class_types
from .core.errors import Refused
from .core.space import Space
from .core.steps import Step, as_steps
from .dbscan import dbscan
from .forel import forel
from .hierarchical import hierarchical
from .isodata import isodata
from .kmeans import kmeans, kmeans_macqueen
from .maximin import maximin, maximin_per_class
from .recognition import nearest_prototype, neighbours, several_prototypes
from .spanning_tree import spanning_tree
from .threshold import threshold, threshold_farthest
from .valley import valley

__all__ = [
    "Refused",
    "Space",
    "Step",
    "as_steps",
    "class_types",
    "dbscan",
    "forel",
    "hierarchical",
    "isodata",
    "kmeans",
    "kmeans_macqueen",
    "maximin",
    "maximin_per_class",
    "nearest_prototype",
    "neighbours",
    "several_prototypes",
    "spanning_tree",
    "threshold",
    "threshold_farthest",
    "valley",
]
