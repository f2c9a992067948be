"""Hierarchical clustering: merge the two closest clusters until one is left, then cut the tree."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from .core.clusters import Closest, Clusters, Merge, Separated
from .core.compare import ZERO, Measure, Measures, exceeds, greatest
from .core.errors import Refused
from .core.linkages import LINKAGES, ON_SQUARES
from .core.space import Space
from .core.steps import Step

LARGEST_RISE = "largest-rise"


def hierarchical(
    space: Space,
    linkage: str = "single",
    k: int | str = LARGEST_RISE,
    height: float | str = LARGEST_RISE,
) -> Iterator[Step]:
    """The tree is cut into `k` classes, or at a `height`, or else at its largest rise."""
    check(space, linkage, k)
    state = Clusters(space, linkage)
    yield state.step(Separated(state.overview))
    while state.count > 1:
        state.next_round()
        pair = state.closest()
        yield state.step(Closest(pair, state.overview))
        yield state.merge(pair)
    state.next_round()
    yield state.cut(merges_to_keep(state.merges, k, height))


def merges_to_keep(merges: list[Merge], k: int | str, height: float | str) -> int:
    """A cut undoes the last merges, so it works with tied and inverted heights too."""
    if not isinstance(k, str):
        return len(merges) + 1 - k
    if not isinstance(height, str):
        cut = Measure.typed(height)
        return len([*takewhile(lambda merge: not exceeds(merge.height, cut), merges)])
    if len(merges) < 2:
        return len(merges)
    heights = Measures.of([merge.height for merge in merges])
    values, errors = heights.value, heights.error
    # Searching from the top down gives, of equal rises, the one that leaves fewest classes.
    rise = greatest(Measures(np.diff(values)[::-1], (errors[1:] + errors[:-1])[::-1]))
    return len(merges) - 1 - rise.which if exceeds(rise.distance, ZERO) else len(merges)


def check(space: Space, linkage: str, k: int | str) -> None:
    if linkage not in LINKAGES:
        raise Refused("There is no linkage called “{name}”.", name=linkage)
    if linkage in ON_SQUARES and not (space.metric.is_euclidean or space.metric.is_given):
        raise Refused("The centroid and Ward linkages need Euclidean distance.")
    if not isinstance(k, str):
        space.check_count(k)
