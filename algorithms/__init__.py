"""Clustering algorithms as generators of steps. They need only NumPy and SciPy.

>>> *_, last = threshold(Space([[0, 0], [2, 0], [4, 0]]), t=2.5)
>>> last.labels.tolist()
[1, 1, 2]
"""

from .errors import Refused
from .kmeans import kmeans, kmeans_macqueen
from .maximin import maximin, maximin_per_class
from .space import Space
from .steps import Step
from .threshold import threshold, threshold_farthest

__all__ = [
    "Refused",
    "Space",
    "Step",
    "kmeans",
    "kmeans_macqueen",
    "maximin",
    "maximin_per_class",
    "threshold",
    "threshold_farthest",
]
