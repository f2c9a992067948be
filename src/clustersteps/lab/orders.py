"""Running many orders, and counting the partitions that they lead to."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from clustersteps.algorithms.core.arrays import Ints
from clustersteps.algorithms.core.space import Space
from clustersteps.algorithms.core.steps import Step
from clustersteps.algorithms.threshold import choose_threshold

from .batched import FAR, Twin, ranks_within


@dataclass(frozen=True)
class Outcome:
    """A partition, the `count` of orders that give it, and one such order or its seed."""

    labels: Ints
    count: int
    witness: int | tuple[int, ...]


def renumbered(labels: Ints) -> Ints:
    """Each row's classes numbered by first appearance. Class 0, which is noise, stays 0."""
    rows, size = np.arange(len(labels))[:, None], labels.shape[1]
    first = np.full((len(labels), int(labels.max()) + 1), size, dtype=np.int16)
    cells = (labels + rows * first.shape[1]).ravel()
    np.minimum.at(first.reshape(-1), cells, np.tile(np.arange(size, dtype=np.int16), len(labels)))
    first[:, 0] = -1
    numbers = first.argsort(axis=1, kind="stable").argsort(axis=1).astype(np.int16)
    return np.take_along_axis(numbers, labels, axis=1)


def partitions(
    space: Space,
    generator: Callable[[Space], Iterator[Step]],
    orders: Ints,
    twin: Twin | None = None,
) -> Ints:
    """The renumbered labels that each order ends with."""
    labels = twin(orders) if twin else np.zeros(orders.shape, dtype=np.int16)
    for row in np.flatnonzero(~labels.any(axis=1)).tolist():
        for step in generator(space.reordered(orders[row])):  # noqa: B007
            pass
        labels[row] = step.labels
    return renumbered(labels)


def tally(outcomes: Iterable[Outcome]) -> list[Outcome]:
    """Equal partitions as one, the commonest first."""
    firsts: dict[bytes, Outcome] = {}
    counts: dict[bytes, int] = {}
    for outcome in outcomes:
        key = outcome.labels.tobytes()
        firsts.setdefault(key, outcome)
        counts[key] = counts.get(key, 0) + outcome.count
    merged = (Outcome(o.labels.copy(), counts[key], o.witness) for key, o in firsts.items())
    return sorted(merged, key=lambda outcome: -outcome.count)


def every_threshold_order(space: Space, t: float | str, refine: bool = False) -> list[Outcome]:
    """Exact counts over all N! orders, without running them one by one.

    After any first few objects, all that matters is which have been taken, and which prototype
    is so far the best for each object. Orders that agree on that are counted together.
    """
    size = space.size
    starts: dict[float, list[int]] = {}
    thresholds = [
        choose_threshold(space.reordered(np.roll(np.arange(size), -x)), t).t for x in range(size)
    ]
    for first, threshold in enumerate(thresholds):
        starts.setdefault(threshold.value, []).append(first)
    outcomes = []
    for firsts in starts.values():
        # The extra row stands for "no prototype yet".
        ranks = [*ranks_within(space, thresholds[firsts[0]]).tolist(), [FAR] * size]
        layer: dict[tuple[int, tuple[int, ...]], tuple[int, tuple[int, ...]]] = {
            (0, (size,) * size): (1, ())
        }
        for depth in range(size):
            following: dict[tuple[int, tuple[int, ...]], tuple[int, tuple[int, ...]]] = {}
            for (taken, owners), (count, order) in layer.items():
                for x in range(size) if depth else firsts:
                    if not taken >> x & 1:
                        after = (
                            owners
                            if owners[x] < size
                            else _founded(x, 0 if refine else taken, owners, ranks)
                        )
                        known = following.get(state := (taken | 1 << x, after), (0, (*order, x)))
                        following[state] = known[0] + count, known[1]
            layer = following
        labels = renumbered(np.array([owners for _, owners in layer]) + 1)
        outcomes += [
            Outcome(row, *found) for row, found in zip(labels, layer.values(), strict=True)
        ]
    return tally(outcomes)


def _founded(
    z: int, fixed: int, owners: tuple[int, ...], ranks: list[list[int]]
) -> tuple[int, ...]:
    """Prototype z takes each object that is not `fixed`, if it is nearer than the best so far."""
    return tuple(
        z if not fixed >> x & 1 and ranks[z][x] < ranks[owner][x] else owner
        for x, owner in enumerate(owners)
    )
