"""The shortest open path: grow the shortest tree over all objects, then cut its longest edges."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from .core.arrays import Ints
from .core.compare import Measures, exceeds, least, ranked
from .core.space import Pair, Space
from .core.steps import Beat, Event, Finished, State, Step


def spanning_tree(space: Space, k: int) -> Iterator[Step]:
    space.check_count(k)
    state = Tree(space)
    yield state.step(Sought(0))
    if space.size > 1:
        yield state.join_closest_pair()
    while len(state.edges) < space.size - 1:
        state.next_round()
        yield state.step(Sought(len(state.edges)))
        yield state.attach_nearest()
    state.next_round()
    yield state.step(Grown(tuple(state.edges)))
    yield state.cut_longest(k - 1)
    yield state.step(Finished())


@dataclass(frozen=True, slots=True)
class Sought(Event):
    """The tree has so many `edges`, and the next is looked for."""

    beat = Beat.CONSIDER
    edges: int


@dataclass(frozen=True, slots=True)
class Attached(Event):
    """Object x hangs on the `edge` from a to x, which brings the count of `edges` to this."""

    x: int
    edge: Pair
    edges: int
    tied: bool


@dataclass(frozen=True, slots=True)
class Grown(Event):
    """The whole tree, in the order of its growth."""

    beat = Beat.MILESTONE
    tree: tuple[Pair, ...]


@dataclass(frozen=True, slots=True)
class Severed(Event):
    """These edges are `cut`, the longest first. It is `tied` if one as long as the last is not."""

    beat = Beat.MILESTONE
    cut: Ints
    tied: bool


class Tree(State):
    """For each object outside, in order, it keeps the nearest inside and the gap to it."""

    def __init__(self, space: Space) -> None:
        super().__init__(space)
        space.afford(space.cost(space.size**2))
        self.edges: list[Pair] = []
        self._place = np.argsort(space.order)
        self._outside, self._points = space.order, space.objects[space.order]
        self._anchors = np.zeros(space.size, dtype=int)
        self._gaps = Measures(np.full(space.size, np.inf), np.zeros(space.size))

    def join_closest_pair(self) -> Step:
        points = self._points
        rows = (self.space.between(points[a : a + 1], points[a + 1 :]) for a in range(len(points)))
        nearest = [least(row[0]) for row in rows if row.value.size]
        closest = least(Measures.of([match.distance for match in nearest]))
        self._take_in(closest.which)
        return self.attach_nearest(closest.tied)

    def attach_nearest(self, tied: bool = False) -> Step:
        at, gap, is_tie = least(self._gaps)
        edge = Pair(self._anchors.item(at), self._outside.item(at), gap)
        self.edges.append(edge)
        self._take_in(at)
        return self.step(Attached(edge.b, edge, len(self.edges), tied or is_tie))

    def cut_longest(self, count: int) -> Step:
        """Of equal edges, the last added goes first."""
        lengths = Measures.of([edge.distance for edge in self.edges])
        backwards = Measures(-lengths.value[::-1], lengths.error[::-1])
        longest = len(self.edges) - 1 - ranked(backwards, count + 1)
        is_contested = 0 < count < len(longest)
        tied = is_contested and not exceeds(*map(lengths.item, longest[count - 1 :]))
        ends = np.array([edge[:2] for edge in self.edges], dtype=int).reshape(-1, 2)
        self.labels.replace(self._pieces(np.delete(ends, longest[:count], axis=0)))
        return self.step(Severed(longest[:count], bool(tied)))

    def _take_in(self, at: int) -> None:
        x, point = self._outside.item(at), self._points[at : at + 1]
        rest = np.delete(np.arange(len(self._outside)), at)
        self._outside, self._points = self._outside[rest], self._points[rest]
        self._anchors, self._gaps = self._anchors[rest], self._gaps[rest]
        new = self.space.between(point, self._points)[0]
        close = np.flatnonzero(~exceeds(new, self._gaps))
        is_earlier = self._place[x] < self._place[self._anchors[close]]
        won = close[exceeds(self._gaps[close], new[close]) | is_earlier]
        self._anchors[won] = x
        self._gaps.value[won], self._gaps.error[won] = new.value[won], new.error[won]

    def _pieces(self, ends: Ints) -> Ints:
        """The connected pieces, numbered by their earliest members."""
        size, (a, b) = self.space.size, self._place[ends].T
        _, pieces = connected_components(coo_array((np.ones(len(a)), (a, b)), (size, size)), False)
        _, firsts = np.unique(pieces, return_index=True)
        return firsts.argsort().argsort()[pieces[self._place]] + 1
