"""The story of hierarchical clustering."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Floats, Ints
from clustersteps.algorithms.core.clusters import Closest, Cut, Overview, Update
from clustersteps.algorithms.core.linkages import ON_SQUARES, coefficients
from clustersteps.algorithms.core.space import Pair
from clustersteps.algorithms.core.steps import Merged, Started
from clustersteps.scenes.dendrogram import Tree
from clustersteps.scenes.formulas import valued
from clustersteps.scenes.model import Areas, Cell, Line, Links, Marks, Option, Plot, Question, Table
from clustersteps.scenes.questions import Ties, pick
from clustersteps.scenes.story import Story, Told, caption, done, spread
from clustersteps.scenes.views import cells, ends, links
from clustersteps.text import Exact, Listing, Number, Part, formula, say, say_counted
from clustersteps.text.terms import (
    Operand,
    Term,
    Worked,
    absolute,
    bracket,
    minus,
    over,
    plus,
    power,
    root,
    times,
)

MOST_HULLS = 40
MOST_EDGES = 300
PAIR_HEAD = cells(*map(formula, ("$U$", "$V$", "$R(U, V)$")))

RULES = {
    "single": say("Update: the distance between the nearest members"),
    "complete": say("Update: the distance between the farthest members"),
    "average": say("Update: the mean distance between members"),
    "centroid": say("Update: the distance between the centres"),
    "ward": say("Update: Ward’s distance, the growth in scatter"),
    "weighted": say("Update: the mean of the two distances, whatever the sizes"),
    "median": say("Update: the distance from the point midway between the two centres"),
}


class HierarchicalStory(Story):
    @cached_property
    def tree(self) -> Tree:
        last = self.steps[-1]
        assert isinstance(last.event, Cut)
        height = self.options.get("height")
        limit = height if isinstance(height, float) else None
        similar = self.dataset.from_similarities
        return Tree(last.event, self.space.order, last.labels, similar, limit)

    def pseudocode(self) -> list[Line]:
        return [
            Line("start", say("Each object is a cluster; find all the distances")),
            Line("closest", say("Find the two closest clusters, $U$ and $V$")),
            Line("merge", say("Merge them")),
            Line("merge", RULES[self.options["linkage"]]),
            Line("cut", say("If more than one is left, go to 2; else cut the tree")),
        ]

    def merged(self, step: Step) -> int:
        """How many merges the step comes after."""
        return step.round - isinstance(step.event, Closest | Cut)

    def summary(self) -> dict[str, Any]:
        heights = self.tree.heights[self.space.size :]
        similarities = [round(1 - height, 14) for height in heights]
        more = {"similarities": similarities} if self.dataset.from_similarities else {}
        return super().summary() | {"heights": heights} | more

    def colours(self, step: Step) -> Ints:
        return step.labels if step.status else self.tree.object_colours(self.merged(step))

    def gauge(self, step: Step) -> Part:
        if step.status:
            return valued("K", self.space.size - self.tree.cut.kept)
        return say("clusters: {n}", n=self.space.size - self.merged(step))

    def cluster(self, node: int) -> Part:
        """S with its members' numbers, or the members' own names."""
        members = np.sort(self.tree.members(node)).tolist()
        if len(members) == 1:
            return self.name(members[0])
        if self.dataset.names:
            return Listing((*map(self.name, members[:2]),), "+", len(members) > 2)
        numbers = Listing(tuple(str(x + 1) for x in members[:3]), ",", len(members) > 3)
        return formula("$S_{members}$", members=numbers)

    def backdrop(self, step: Step) -> Marks:
        merged = self.tree.cut.kept if step.status else self.merged(step)
        marks: Marks = {}
        if self.space.size <= MOST_HULLS:
            marks["hulls"] = self.latest("hulls", merged, lambda: self._hulls(merged))
        if self.options["linkage"] == "single" and self.space.size <= MOST_EDGES:
            pairs = self._nearest_members[:merged]
            marks["edges"] = Links("edge", self.ends_of(pairs), self.colours(step)[pairs[:, 0]])
        return marks

    def side_plots(self, step: Step) -> tuple[Plot, ...]:
        height, is_cut = self.options.get("height"), step.status is not None
        level = (height if isinstance(height, float) else self.tree.level()) if is_cut else None
        return (self.tree.plot(self.merged(step), self._leaf, level, is_cut=is_cut),)

    def on_started(self, step: Step, event: Started) -> Told:
        yield caption("start", say("Each object is a cluster of its own."))
        yield self._table(step)
        yield self._which_next(step)

    def on_closest(self, step: Step, event: Closest) -> Told:
        u, v = map(self.cluster, self.tree.children[step.round - 1])
        r = _told_apart(step.details)(event.merge.height.value)
        tie = say("It was a tie, and the earliest pair wins.") if event.merge.tied else None
        sentence = say("The closest are {u} and {v}, at {r}.", u=u, v=v, r=self.tree.told(r))
        yield caption("closest", sentence, tie)
        yield links("chosen", self._span(step.round - 1), 0, [r])
        yield self._table(step)

    def on_merged(self, step: Step, event: Merged) -> Told:
        u, v = map(self.cluster, self.tree.children[step.round - 1])
        merge, new = event.pairs[0], self.cluster(self.space.size + step.round - 1)
        r = self.tree.height(self.space.size + step.round - 1)
        sentence = say("{u} and {v} merge into {new} at height {r}.", u=u, v=v, new=new, r=r)
        yield caption("merge", sentence)
        yield self._table(step)
        if step.details.matrix is None:
            update, nodes = step.details.updates[0], self.tree.nodes(step.round)
            cell = Cell(update.result, self._update(merge, update, nodes))
            row = self._heading(nodes[merge.a]), self._heading(nodes[update.s]), cell
            yield Table(say("The new cluster and its nearest"), PAIR_HEAD, (row,), opened=(0, 2))
        yield self._which_next(step)

    def on_cut(self, step: Step, event: Cut) -> Told:
        yield caption("cut", self._cutting(), done(self.space.size - event.kept))

    def key_steps(self) -> list[int]:
        return sorted({0, *spread(self.where(Merged), 4), len(self.steps) - 1})

    def _which_next(self, step: Step) -> Question | None:
        if not isinstance(then := self.upcoming(step), Closest):
            return None
        overview: Overview = step.details
        rivals = [c for pair in overview.pairs for c in pair[:2]] + overview.clusters.tolist()
        nodes = self.tree.nodes(self.merged(step)).tolist()

        def option(cluster: int) -> Option:
            return Option(self.cluster(nodes[cluster]), self.xy[self.tree.members(nodes[cluster])])

        closest = {(*pair,) for pair in overview.clusters[np.argwhere(overview.least)].tolist()}
        ties = Ties(closest.__contains__, say("The earliest pair wins."))
        return pick(say("Which two merge next?"), then.merge[:2], rivals, option, ties)

    def _table(self, step: Step) -> Table | None:
        """The whole matrix or, of many clusters, the closest pairs."""
        overview, nodes = step.details, self.tree.nodes(self.merged(step))
        if overview.matrix is not None:
            return self._matrix(step, overview, nodes) if len(overview.clusters) > 1 else None
        # In the clusters' order, not by distance, which would give the answer away.
        pairs = sorted(overview.pairs)
        rows = [(*(self._heading(nodes[c]) for c in (u, v)), Cell(r)) for u, v, r in pairs]
        closest = step.event.merge[:2] if isinstance(step.event, Closest) else None
        focus = tuple(at for at, pair in enumerate(pairs) if pair[:2] == closest)
        return Table(say("The closest pairs"), PAIR_HEAD, tuple(rows), focus=focus)

    def _leaf(self, x: int) -> Part:
        return self.name(x) if self.space.size <= 10 or self.dataset.names else formula(str(x + 1))

    def _heading(self, node: int) -> Cell:
        return Cell(self.cluster(node), x=int(self.tree.members(node)[0]))

    def _cutting(self) -> Part:
        kept, heights = self.tree.cut.kept, self.tree.heights[self.space.size :]
        if isinstance(height := self.options.get("height"), float):
            if kept == len(heights):
                return say("No merge is above {h}, so none is undone.", h=Exact(height))
            return say(
                "Cut at height {h}: the merge at {r} is above it, and is undone with all after it.",
                h=Exact(height),
                r=self.tree.height(self.space.size + kept),
            )
        if isinstance(self.options.get("k"), int) and len(heights) == kept:
            return say("One class is wanted, so no merge is undone.")
        if isinstance(self.options.get("k"), int) and len(heights) - kept == 1:
            return say("To leave $K$ classes, undo the last merge.")
        if isinstance(self.options.get("k"), int):
            return say_counted(
                "To leave $K$ classes, undo the last {n} merge.",
                "To leave $K$ classes, undo the last {n} merges.",
                len(heights) - kept,
            )
        if kept == len(heights):
            return say("The heights never rise, so there is nowhere to cut.")
        low, high = heights[kept - 1 : kept + 1]
        return say(
            "The largest rise in height is from {low} to {high}, so cut there.",
            low=Number(low, high),
            high=Number(high, low),
        )

    def _matrix(self, step: Step, overview: Overview, nodes: Ints) -> Table:
        assert overview.matrix is not None
        clusters, number = overview.clusters.tolist(), _told_apart(overview)
        worked: dict[tuple[int, int], Part] = {}
        chosen, opened = np.zeros(len(clusters), dtype=int), None
        focus: tuple[int, ...] = ()
        if isinstance(event := step.event, Closest):
            focus = (clusters.index(event.merge.u),)
            chosen[focus[0]] = clusters.index(event.merge.v) + 1
        elif isinstance(event, Merged):
            (merge,) = event.pairs
            u, focus = merge.a, (clusters.index(merge.a),)
            for update in overview.updates:
                worked[u, update.s] = worked[update.s, u] = self._update(merge, update, nodes)
            opened = focus[0], (2 if focus[0] == 0 else 1)
        rows = []
        for a, values in zip(clusters, overview.matrix.tolist(), strict=True):
            row = (
                Cell(number(r), worked.get((a, b)) or self._distance(nodes[a], nodes[b], number(r)))
                for b, r in zip(clusters, values, strict=True)
            )
            rows.append((self._heading(nodes[a]), *row))
        head = cells("", *(self.cluster(nodes[c]) for c in clusters))
        return Table(
            say("Distances between the clusters"), head, tuple(rows), chosen, focus, opened
        )

    def _distance(self, a: int, b: int, number: Number) -> Part | None:
        """The formula for two single objects."""
        if a == b or max(a, b) >= self.space.size:
            return None
        x, y = self.space.order[sorted([a, b])].tolist()
        return self.distance_cell(x, self.name(y), self.space.points[y], number).formula

    def _update(self, merge: Pair, update: Update, nodes: Ints) -> Part:
        left = formula(
            "$R$({a}, {b})", a=self.cluster(nodes[merge.a]), b=self.cluster(nodes[update.s])
        )
        term = lance_williams(self.options["linkage"], update, merge.distance.value)
        return Worked(left, term, Number(update.result))

    def _extreme(self, merge: int, *, farthest: bool) -> list[int]:
        """The nearest or the farthest two members of the clusters that merge."""
        a, b = map(self.tree.members, self.tree.children[merge])
        image = self.space.objects.image
        table = self.space.metric.values(image[a], image[b])
        row, column = divmod(int(table.argmax() if farthest else table.argmin()), len(b))
        return [int(a[row]), int(b[column])]

    @cached_property
    def _nearest_members(self) -> Ints:
        pairs = [self._extreme(m, farthest=False) for m in range(self.space.size - 1)]
        return np.array(pairs, dtype=int).reshape(-1, 2)

    def _span(self, merge: int) -> Floats:
        """The segment that stands for the distance between the clusters that merge."""
        if (linkage := self.options["linkage"]) in ("single", "complete"):
            return self.xy[self._extreme(merge, farthest=linkage == "complete")].reshape(1, 4)
        a, b = (self.xy[self.tree.members(node)].mean(axis=0) for node in self.tree.children[merge])
        return ends(a, b)

    def _hulls(self, merged: int) -> Areas:
        size, gone = self.space.size, {c for pair in self.tree.children[:merged] for c in pair}
        nodes = [node for node in range(size, size + merged) if node not in gone]
        outlines = tuple(self.canvas.hull(self.tree.members(node)) for node in nodes)
        colours = np.array([self.tree.colours[node] for node in nodes], dtype=int)
        return Areas("hull", outlines, np.zeros((len(nodes), 2)), colours)


def _told_apart(overview: Overview) -> Callable[[float], Number]:
    """Writes distances so that the least reads differently from those above it."""
    matrix = overview.matrix
    values = (
        [r for *_, r in overview.pairs]
        if matrix is None
        else matrix[np.triu_indices(len(matrix), 1)].tolist()
    )
    least = min(values)
    above = min((r for r in values if r > least * (1 + 1e-12)), default=None)
    return lambda r: Number(r, least if above and r >= above else above if r else None)


def lance_williams(linkage: str, update: Update, height: float) -> Term:
    """The formula with its numbers, and its coefficients as fractions."""
    u, v, s = update.sizes
    c = coefficients(linkage, u, v, s)
    whole = {"ward": u + v + s, "average": u + v, "centroid": u + v}.get(linkage, 2)

    def term(coefficient: Any, value: Operand, below: int = whole) -> Operand:
        above = float(round(abs(coefficient) * below))
        # Without its brackets, 4 / 5·1.41² could be read as 4 / (5·1.41²).
        fraction = 0.5 if c.gamma else bracket(over(above, float(below)))
        return times(fraction, power(value, 2) if linkage in ON_SQUARES else value)

    total = plus(term(c.alpha_u, update.us), term(c.alpha_v, update.vs))
    if c.gamma:
        gap = term(c.gamma, absolute(minus(update.us, update.vs)))
        total = plus(total, gap) if c.gamma > 0 else minus(total, gap)
    elif linkage in ON_SQUARES:
        below = whole if linkage == "ward" else whole**2
        total = root(minus(total, term(c.beta, height, below)))
    return total
