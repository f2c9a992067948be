"""Hierarchical clustering and the spanning tree, which heed the order only where distances tie."""

from collections.abc import Iterable

import numpy as np

from clustersteps.algorithms import Space, spanning_tree
from clustersteps.algorithms.core.arrays import Ints, Mask
from clustersteps.algorithms.core.clusters import Merge
from clustersteps.algorithms.core.compare import Measure, Measures, exceeds, least
from clustersteps.algorithms.core.linkages import coefficients, updated
from clustersteps.algorithms.hierarchical import LARGEST_RISE, merges_to_keep
from clustersteps.algorithms.spanning_tree import EdgesCut, Grown
from clustersteps.lab.work import TooMuch, Work
from clustersteps.text import say

from .counted import Case, Counted, from_cases
from .sets import as_set, connected, each, everything
from .ties import Earliest, cases

# With these, a merge brings nothing nearer than it was, so ties far apart do not interfere.
REDUCIBLE = ("single", "complete", "average", "ward")
MOST_WITH_TIES = 200


def _explained(found: Iterable[Case]) -> Counted:
    found = list(found)
    if len(found) == 1:
        why = say("The order only breaks ties, and here no tie can change the result.")
    else:
        why = say("The order only breaks ties between equal distances.")
    return from_cases(found, why)


def count_hierarchical(
    space: Space,
    work: Work,
    linkage: str,
    k: int | str = LARGEST_RISE,
    height: float | str = LARGEST_RISE,
) -> Counted:
    table = space.between(space.objects, space.objects)
    np.fill_diagonal(table.value, np.inf)
    size, fewest = space.size, 1 if isinstance(k, str) else k
    # The first run is free, as any single run is allowed.
    cost = size * (70_000 + 100 * size)
    work.budget += cost

    def pair(close: Mask, members: list[int], count: int, is_zero: bool, ask: Earliest) -> Ints:
        """Which two of the tied clusters merge. It asks only if that can change the result."""
        work.spend(20_000 + 3000 * len(members))
        links, among = [as_set(row) for row in close], everything(len(members))
        pieces = list(connected(among, links))
        if count - (len(members) - len(pieces)) >= fewest:
            # The cut does not fall among the merges at this height.
            among = pieces[0] if linkage in REDUCIBLE else among
            if linkage == "single" or is_zero or among.bit_count() == 2:
                return np.array([0, close[0].argmax()])
        rivals = list(each(among))
        u = rivals[ask([members[at] for at in rivals])]
        rivals = list(each(links[u]))
        return np.array([u, rivals[ask([members[at] for at in rivals])]])

    def run(earliest: Earliest) -> Ints:
        work.spend(cost)
        r = Measures(table.value.copy(), table.error.copy())
        members, sizes = [1 << x for x in range(size)], np.ones(size)
        alive, nearest, merges = np.arange(size), r.value.argmin(axis=1), list[Merge]()
        while len(alive) > fewest:
            cells = alive, nearest[alive]
            minima = Measures(r.value[cells], r.error[cells])
            low = minima.item(int(minima.value.argmin()))
            tied = alive[~exceeds(minima, low)]
            if len(tied) > 2:
                among = np.ix_(tied, tied)
                close = ~exceeds(Measures(r.value[among], r.error[among]), low)
                is_zero = not low.value and not space.metric.is_given
                tied = tied[pair(close, [members[x] for x in tied], len(alive), is_zero, earliest)]
            u, v = tied.tolist()
            merges.append(Merge(u, v, r.item(u, v)))
            alive = alive[alive != v]
            others = alive[alive != u]
            c = coefficients(linkage, sizes[u], sizes[v], sizes[others])
            new = updated(linkage, c, r[u][others], r[v][others], r.item(u, v))
            before = r.value[others, nearest[others]]
            r.value[u, others] = r.value[others, u] = new.value
            r.error[u, others] = r.error[others, u] = new.error
            r.value[alive, v] = np.inf
            nearest[others[new.value <= before]] = u
            lost = (new.value > before) & ((nearest[others] == u) | (nearest[others] == v))
            stale = np.append(others[lost], u)
            nearest[stale] = r.value[stale].argmin(axis=1)
            sizes[u] += sizes[v]
            members[u] |= members[v]
        labels = np.arange(size)
        kept = merges_to_keep(merges, k, height) if isinstance(k, str) else len(merges)
        for merge in reversed(merges[:kept]):
            labels[merge.v] = labels[merge.u]
        return labels + 1

    return _explained(cases(run, work))


def count_spanning_tree(space: Space, work: Work, k: int) -> Counted:
    """Every shortest tree has the same lengths, and the same pieces unless the cut splits a tie."""
    for step in spanning_tree(space, k):
        if isinstance(step.event, Grown):
            tree = step.event.tree
        elif isinstance(step.event, EdgesCut):
            cut = step.event
    if not cut.tied:
        return _explained([Case(step.labels)])
    if space.size > MOST_WITH_TIES:
        raise TooMuch
    table = space.between(space.objects, space.objects)
    np.fill_diagonal(table.value, np.inf)
    critical = tree[cut.edges[-1]].distance
    cost = space.size * (40_000 + 5 * space.size**2)

    def run(earliest: Earliest) -> Ints:
        work.spend(cost)
        return _pieces(table, k, critical, earliest)

    return _explained(cases(run, work))


def _pieces(table: Measures, k: int, critical: Measure, earliest: Earliest) -> Ints:
    """Grow the tree and cut it, where only some edges of the `critical` length are cut."""

    def first_of(objects: Ints) -> int:
        return int(objects[earliest([1 << x for x in objects.tolist()])])

    def closest(rows: Ints, columns: Ints) -> tuple[Mask, Measure]:
        cells = np.ix_(rows, columns)
        gaps = Measures(table.value[cells], table.error[cells])
        gap = least(Measures(gaps.value.ravel(), gaps.error.ravel())).distance
        return ~exceeds(gaps, gap), gap

    outside = np.arange(len(table.value))
    inside = np.array([first_of(outside[closest(outside, outside)[0].any(axis=1)])])
    labels = np.ones(len(outside), dtype=int)
    edges: list[tuple[int, int, int, int]] = []
    while len(outside := outside[outside != inside[-1]]):
        close, gap = closest(outside, inside)
        # Shorter edges are never cut, so it does not matter in which order they are added.
        is_short, is_long = exceeds(critical, gap), exceeds(gap, critical)
        nearest = outside[close.any(axis=1)]
        x = nearest.item(0) if is_short else first_of(nearest)
        anchors = inside[close[outside == x][0]]
        anchor = anchors.item(0) if is_short or is_long else first_of(anchors)
        edges.append((int(is_long) - int(is_short), len(edges), anchor, x))
        inside = np.append(inside, x)
    cut = sorted(edges)[len(edges) - (k - 1) :]
    for edge in edges:
        _, number, anchor, x = edge
        labels[x] = number + 2 if edge in cut else labels[anchor]
    return labels
