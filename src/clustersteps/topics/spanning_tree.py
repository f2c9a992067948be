"""The story of the spanning tree."""

from functools import cached_property, partial

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Floats, Ints
from clustersteps.algorithms.core.compare import Measures, are_least, ranked
from clustersteps.algorithms.core.space import Pair
from clustersteps.algorithms.spanning_tree import Attached, Grown, Severed, Sought
from clustersteps.scenes.formulas import d, equation, rival, told_apart
from clustersteps.scenes.model import Cell, Line, Links, Marks, Option, Question, Series, Table
from clustersteps.scenes.prototypes import NEAREST_FEW
from clustersteps.scenes.questions import MOST_OPTIONS, an_object, pick, which_object
from clustersteps.scenes.story import (
    MOST_LISTED,
    Caption,
    Story,
    caption,
    done,
    earliest_wins,
    spread,
)
from clustersteps.text import Listing, Number, Part, formula, say, say_counted

MOST_ROWS = 12
MOST_MEASURED = 300
MOST_GROWN = 2000


class SpanningTreeStory(Story):
    @cached_property
    def tree(self) -> tuple[Pair, ...]:
        return next(step.event.tree for step in self.steps if isinstance(step.event, Grown))

    @cached_property
    def severed(self) -> Severed:
        return next(step.event for step in self.steps if isinstance(step.event, Severed))

    @cached_property
    def joints(self) -> Ints:
        return np.array([edge[:2] for edge in self.tree], dtype=int).reshape(-1, 2)

    @cached_property
    def lengths(self) -> Measures:
        return Measures.of([edge.distance for edge in self.tree])

    @cached_property
    def longest(self) -> list[int]:
        """The edges, the longest first."""
        return np.argsort(-self.lengths.value, kind="stable").tolist()

    def pseudocode(self) -> list[Line]:
        return [
            Line("pair", say("Join the two closest objects")),
            Line("seek", say("While any object is outside the tree:")),
            Line("attach", say("attach the one that is nearest to the tree"), 1),
            Line("cut", say("Cut the $K − 1$ longest edges")),
            Line("end", say("The pieces are the classes")),
        ]

    def conventions(self) -> Part:
        return say("Of equally long edges, the one added last is cut first.")

    def grown(self, step: Step) -> int:
        """How many edges there are by this step."""
        return step.event.edges if isinstance(step.event, Sought | Attached) else len(self.tree)

    def colours(self, step: Step) -> Ints:
        if step.labels.any():
            return step.labels
        return np.bincount(self.joints[: self.grown(step)].ravel(), None, self.space.size).clip(
            0, 1
        )

    def gauge(self, step: Step) -> Part:
        total = float(self.lengths.value[: self.grown(step)].sum())
        return say("length of the tree: {total}", total=total)

    def caption(self, step: Step) -> Caption:
        match step.event:
            case Sought(0):
                return caption("pair", say("Look for the two closest objects."))
            case Sought():
                return caption("seek", say("Look for the object that is nearest to the tree."))
            case Attached(x, edge, edges, tied):
                tie = earliest_wins(tied)
                parts = {"a": self.name(edge.a), "x": self.name(x), "d": self._told(edges - 1)}
                if edges == 1:
                    return caption("pair", say("The closest are {a} and {x}: {d}.", **parts), tie)
                return caption("attach", say("{x} is nearest to the tree: {d}.", **parts), tie)
            case Grown(tree):
                sentence = say_counted(
                    "The tree is whole, with {n} edge.",
                    "The tree is whole, with {n} edges.",
                    len(tree),
                )
                return caption("cut", sentence, formula("$K$ = {k}.", k=self.options["k"]))
            case Severed(cut, tied) if len(cut):
                listed = tuple(map(self._told, cut[:NEAREST_FEW].tolist()))
                sentence = say_counted(
                    "Cut the {n} longest edge: {edges}.",
                    "Cut the {n} longest edges: {edges}.",
                    len(cut),
                    edges=Listing(listed, "; ", len(cut) > NEAREST_FEW),
                )
                if len(cut) == 1:
                    sentence = say("Cut the longest edge: {edge}.", edge=listed[0])
                tie = (
                    say("An edge that stays is as long as the last of these, but older.")
                    if tied
                    else None
                )
                return caption("cut", sentence, tie)
            case Severed():
                return caption("cut", say("For one class, no edge is cut."))
        return caption("end", done(self.options["k"]))

    def question(self, step: Step, then: Step) -> Question | None:
        match then.event:
            case Attached(x, Pair(a, _, _), 1):
                rivals = self.joints[ranked(self.lengths, MOST_OPTIONS)].ravel().tolist()
                prompt = say("Which two objects are the closest?")
                return pick(prompt, [a, x], rivals, partial(an_object, self.canvas))
            case Attached(x):
                doubt = np.full(self.space.size, np.inf)
                for pair in self._offers(self.grown(step), MOST_OPTIONS):
                    doubt[pair.b] = pair.distance.value
                among = np.flatnonzero(np.isfinite(doubt))
                prompt = say("Which object joins the tree next?")
                return which_object(prompt, self.canvas, x, among, doubt)
            case Severed(cut) if 0 < len(cut) < MOST_OPTIONS:
                return pick(say("Where is the tree cut?"), cut.tolist(), self.longest, self._edge)
        return None

    def marks(self, step: Step) -> Marks:
        count, event, is_cut = self.grown(step), step.event, step.labels.any()
        kept = np.delete(np.arange(count), self.severed.cut) if is_cut else np.arange(count)
        marks: Marks = {}
        if self.space.size <= MOST_GROWN or count == len(self.tree):
            classes = step.labels[self.joints[kept, 0]] if is_cut else np.ones(count, dtype=int)
            marks["edges"] = Links("edge", self._segments(self.joints[kept]), classes)
        if isinstance(event, Sought):
            pairs = self._offers(count, NEAREST_FEW) if count else []
            links = Links("candidate", self._segments(pairs), np.zeros(len(pairs), dtype=int))
            return marks | self.measured("links", links, self._numbers(pairs))
        if isinstance(event, Attached):
            link = Links("chosen", self._segments([event.edge]), np.zeros(1, dtype=int))
            return marks | self.measured("links", link, [Number(event.edge.distance.value)])
        if is_cut:
            cut = self.severed.cut[:MOST_GROWN]
            links = Links(
                "flagged", self._segments(self.joints[cut]), np.zeros(len(cut), dtype=int)
            )
            return marks | self.measured("links", links, [*map(self._length, cut[:MOST_LISTED])])
        return marks

    def tables(self, step: Step) -> list[Table]:
        event = step.event
        if isinstance(event, Sought | Attached):
            pairs = self._offers(event.edges - isinstance(event, Attached), MOST_ROWS)
            numbers, is_first = self._numbers(pairs), step.round == 0
            title = say("The closest pairs") if is_first else say("The nearest to the tree")
            won = [isinstance(event, Attached) and p[:2] == event.edge[:2] for p in pairs]
        elif isinstance(event, Grown | Severed):
            shown = sorted(
                [*dict.fromkeys([*self.severed.cut.tolist(), *self.longest])][:MOST_ROWS]
            )
            pairs, numbers = [self.tree[e] for e in shown], [*map(self._length, shown)]
            title = say("The edges") if len(shown) == len(self.tree) else say("The longest edges")
            won = [isinstance(event, Severed) and e in event.cut for e in shown]
        else:
            return []
        rows = tuple(self._row(*each) for each in zip(pairs, numbers, strict=True))
        head = Cell(say("From")), Cell(say("To")), Cell(formula("$d$"))
        return [Table(title, head, rows, 2 * np.array(won, dtype=int))] if rows else []

    def chart(self) -> list[Series]:
        events = (step.event for step in self.steps)
        lengths = [e.edge.distance.value if isinstance(e, Attached) else None for e in events]
        return [self.series(say("edge length"), lengths, dots=True)]

    def key_steps(self) -> list[int]:
        joins = [at for at, step in enumerate(self.steps) if isinstance(step.event, Attached)]
        return sorted({*spread(joins, 4)[:-1], len(self.steps) - 3, len(self.steps) - 1})

    def _offers(self, count: int, most: int) -> list[Pair]:
        """The shortest edges that could follow the first `count`, one for each object outside.

        They are in the objects' order, since that of length would give the answer away.
        """
        space, order = self.space, self.space.order
        if not 1 < space.size <= MOST_MEASURED:
            return []
        table, inside = self._distances, np.isin(order, self.joints[:count])
        if count:
            a, b = np.flatnonzero(inside), np.flatnonzero(~inside)
            a = a[are_least(Measures(table.value[b][:, a], table.error[b][:, a])).argmax(axis=1)]
        else:
            a, b = np.triu_indices(space.size, 1)
        gaps = Measures(table.value[a, b], table.error[a, b])
        return [
            Pair(order.item(a[at]), order.item(b[at]), gaps.item(at))
            for at in np.sort(ranked(gaps, most)).tolist()
        ]

    @cached_property
    def _distances(self) -> Measures:
        """Between all the objects, in their order."""
        points = self.space.objects[self.space.order]
        return self.space.between(points, points)

    def _numbers(self, pairs: list[Pair]) -> list[Number]:
        return told_apart(Measures.of([pair.distance for pair in pairs])) if pairs else []

    def _length(self, edge: int) -> Number:
        """The shortest edge that is cut and the longest that is kept never read the same."""
        cut, other = self.severed.cut, None
        if 0 < len(cut) < len(self.tree):
            kept = np.delete(np.arange(len(self.tree)), cut)
            nearest = kept[self.lengths.value[kept].argmax()] if edge in cut else cut[-1]
            other = rival(self.tree[edge].distance, self.tree[nearest].distance)
        return Number(self.tree[edge].distance.value, other)

    def _told(self, edge: int) -> Part:
        (a, b, _), length = self.tree[edge], self._length(edge)
        number = self.distance(a, self.space.points[b], length.value, length.rival)
        return equation(d(self.name(a), self.name(b)), number)

    def _edge(self, edge: int) -> Option:
        a, b, _ = self.tree[edge]
        text = formula("{a}–{b}", a=self.name(a), b=self.name(b))
        return Option(text, self.xy[[a, b]].mean(axis=0, keepdims=True))

    def _row(self, pair: Pair, number: Number) -> tuple[Cell, ...]:
        a, b, point = pair.a, pair.b, self.space.points[pair.b]
        number = self.distance(a, point, number.value, number.rival)
        cell = self.worked_cell(a, self.name(b), point, number)
        return Cell(self.name(a), x=a), Cell(self.name(b), x=b), cell

    def _segments(self, pairs: list[Pair] | Ints) -> Floats:
        joints = np.array([p[:2] for p in pairs] if isinstance(pairs, list) else pairs, dtype=int)
        return self.xy[joints].reshape(-1, 4)
