"""The shortest open path: grow the shortest tree over all objects, then cut its longest edges."""

from collections.abc import Iterator

import numpy as np

from .core.arrays import Ints
from .core.compare import Match, Measures, exceeds, least, ranked
from .core.parameters import count, takes
from .core.space import Pair, Space
from .core.steps import Beat, Event, Finished, Measured, State, Step


@takes(k=count())
def spanning_tree(space: Space, k: int) -> Iterator[Step]:
    """Grow the tree from the closest pair, and cut it. `details` counts the edges so far.

    Parameters
    ----------
    space
        The objects, their metric and their order.
    k
        The number of classes: K − 1 edges are cut.

    Examples
    --------
    >>> *_, last = spanning_tree(Space([[0], [1], [5], [7]]), k=2)
    >>> last.labels.tolist()
    [1, 1, 2, 2]

    References
    ----------
    Prim, Shortest connection networks and some generalizations (1957); Zahn, Graph-theoretical
    methods for detecting and describing gestalt clusters (1971).
    """
    space.check_count(k)
    space.foresee(
        space.size * (50_000 + growing(space, space.size / 2)) + space.cost(space.size**2)
    )
    state = Growth(space)
    yield state.step(Measured())
    if space.size > 1:
        closest = closest_pair(space)
        state.take_in(closest.which)
        yield state.attach(least(state.gaps), closest.tied)
    while len(state.edges) < space.size - 1:
        state.next_round()
        yield state.step(Measured())
        yield state.attach(least(state.gaps))
    state.next_round()
    yield state.step(Grown(tuple(state.edges)))
    cut = longest(state.edges, k - 1)
    state.remove(cut.edges)
    yield state.step(cut)
    yield state.step(Finished())


def growing(space: Space, outside: float) -> float:
    """The work of taking in one object, apart from its distances."""
    return 70_000 + outside * (10 + 0.6 * space.features)


def closest_pair(space: Space) -> Match:
    """The place in the order of the earlier of the two closest objects."""
    points = space.objects[space.order]
    rows = (space.between(points[a : a + 1], points[a + 1 :])[0] for a in range(space.size - 1))
    return least(Measures.of([least(row).distance for row in rows]))


def longest(edges: list[Pair], how_many: int) -> "EdgesCut":
    """Of equal edges, the last added goes first."""
    lengths = Measures.of([edge.distance for edge in edges])
    backwards = Measures(-lengths.value[::-1], lengths.error[::-1])
    found = len(edges) - 1 - ranked(backwards, how_many + 1)
    tied = 0 < how_many < len(found) and not exceeds(*map(lengths.item, found[how_many - 1 :]))
    return EdgesCut(found[:how_many], bool(tied))


class Attached(Event):
    """Object x hangs on the `edge` from a to x."""

    x: int
    edge: Pair
    tied: bool


class Grown(Event):
    """The whole tree, in the order of its growth."""

    beat = Beat.MILESTONE
    tree: tuple[Pair, ...]


class EdgesCut(Event):
    """These `edges` are cut, the longest first. It is `tied` if one as long as the last is not."""

    beat = Beat.MILESTONE
    edges: Ints
    tied: bool


class Growth(State):
    """For each object outside, in order, it keeps the nearest inside and the gap to it."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        self.details = 0
        self.edges: list[Pair] = []
        self._place = np.argsort(space.order)
        self._outside, self._points = space.order, space.objects[space.order]
        self._anchors = np.zeros(space.size, dtype=int)
        self.gaps = Measures(np.full(space.size, np.inf), np.zeros(space.size))

    def attach(self, nearest: Match, tied: bool = False) -> Step:
        at = nearest.which
        edge = Pair(self._anchors.item(at), self._outside.item(at), nearest.distance)
        self.edges.append(edge)
        self.details = len(self.edges)
        self.take_in(at)
        return self.step(Attached(edge.b, edge, tied or nearest.tied))

    def take_in(self, at: int) -> None:
        self.space.spend(growing(self.space, len(self._outside)))
        x, point = self._outside.item(at), self._points[at : at + 1]
        rest = np.delete(np.arange(len(self._outside)), at)
        self._outside, self._points = self._outside[rest], self._points[rest]
        self._anchors, self.gaps = self._anchors[rest], self.gaps[rest]
        new = self.space.between(point, self._points)[0]
        close = np.flatnonzero(~exceeds(new, self.gaps))
        is_earlier = self._place[x] < self._place[self._anchors[close]]
        won = close[exceeds(self.gaps[close], new[close]) | is_earlier]
        self._anchors[won] = x
        self.gaps.value[won], self.gaps.error[won] = new.value[won], new.error[won]

    def remove(self, cut: Ints) -> None:
        """The pieces that are left become the classes, numbered by their earliest members."""
        roots, are_cut = list(range(self.space.size)), set(cut.tolist())
        for number, edge in enumerate(self.edges):
            if number not in are_cut:
                roots[edge.b] = roots[edge.a]
        in_order = np.take(roots, self.space.order)
        _, firsts, pieces = np.unique(in_order, return_index=True, return_inverse=True)
        self.labels.replace(firsts.argsort().argsort()[pieces[self._place]] + 1)
