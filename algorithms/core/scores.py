"""How good a partition is, and how alike two partitions are."""

from typing import NamedTuple

import numpy as np

from .arrays import Floats, Ints, blocks
from .space import Space

EXACT_UP_TO = 1000
SAMPLE = 300


class Silhouettes(NamedTuple):
    """The silhouette of some `objects`: all of them if `exact`, or else a seeded sample."""

    objects: Ints
    values: Floats
    exact: bool


def silhouettes(space: Space, labels: Ints) -> Silhouettes | None:
    """(b − a) / max(a, b), and 0 for an object alone. Undefined for one class, or N classes."""
    grouped = np.flatnonzero(labels)
    grouped = grouped[np.argsort(labels[grouped], kind="stable")]
    classes, starts, sizes = np.unique(labels[grouped], return_index=True, return_counts=True)
    if not 1 < len(classes) < len(grouped):
        return None
    exact = len(grouped) <= EXACT_UP_TO
    chosen = grouped if exact else np.random.RandomState(0).permutation(np.sort(grouped))[:SAMPLE]
    image = space.objects.image
    values = np.zeros(len(chosen))
    for rows in blocks(len(chosen), len(grouped)):
        table = space.metric.values(image[chosen[rows]], image[grouped])
        sums = np.add.reduceat(table, starts, axis=1)
        own = np.searchsorted(classes, labels[chosen[rows]])
        cells = np.arange(len(own)), own
        a = sums[cells] / np.maximum(sizes[own] - 1, 1)
        sums[cells] = np.inf
        b = (sums / sizes).min(axis=1)
        larger = np.maximum(a, b)
        np.divide(b - a, larger, out=values[rows], where=(sizes[own] > 1) & (larger > 0))
    return Silhouettes(chosen, values, exact)


def noise_apart(labels: Ints) -> Ints:
    """Noise is no class: each object of class 0 gets a number of its own."""
    return np.where(labels > 0, labels, labels.max() + 1 + np.arange(len(labels)))


def adjusted_rand(a: Ints, b: Ints) -> float:
    """Hubert and Arabie's index: 1 for the same partition, about 0 for unrelated ones."""

    def pairs(labels: Ints) -> int:
        sizes = np.unique(labels, return_counts=True)[1]
        return int((sizes * (sizes - 1) // 2).sum())

    a, b = noise_apart(a), noise_apart(b)
    both = pairs(a.astype(np.int64) * (int(b.max()) + 1) + b)
    in_a, in_b, total = pairs(a), pairs(b), len(a) * (len(a) - 1) // 2
    if both == in_a == in_b:
        return 1.0
    chance = in_a * in_b / total
    return (both - chance) / ((in_a + in_b) / 2 - chance)
