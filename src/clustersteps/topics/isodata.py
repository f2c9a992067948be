"""The story of ISODATA."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Floats
from clustersteps.algorithms.core.centres import Moved, Started
from clustersteps.algorithms.core.compare import Measure, Measures, exceeds, least
from clustersteps.algorithms.core.neighbourhoods import chosen_radius
from clustersteps.algorithms.core.regrouping import (
    Dropped,
    Fused,
    Paired,
    Shape,
    Split,
    Weighed,
    closest_classes,
)
from clustersteps.algorithms.core.space import Pair
from clustersteps.algorithms.core.steps import Assigned, Finished, Measured
from clustersteps.scenes.canvas import MOST_NAMED
from clustersteps.scenes.centres import ASSIGN, CentreStory, kept_zero, mean_written, some_centres
from clustersteps.scenes.formulas import WorkedDistance, d, equation, fits_a_line, rival, z
from clustersteps.scenes.model import Cell, Dots, Line, Links, Marks, Question, Series, Table
from clustersteps.scenes.prototypes import MOST_LABELLED
from clustersteps.scenes.questions import yes_or_no
from clustersteps.scenes.story import Caption, caption, done, ends, spread
from clustersteps.text import Listing, Number, Part, formula, say
from clustersteps.text.terms import Worked, bracket, minus, over, plus, power, root

SIGMA, THETA_S, THETA_C = formula("$σ$"), formula("$θ_S$"), formula("$θ_C$")
MOST_PAIRS = 6


class IsodataStory(CentreStory):
    @cached_property
    def before(self) -> dict[Step, Step]:
        return {later: earlier for earlier, later in pairwise(self.steps)}

    @cached_property
    def theta_c(self) -> Measure:
        return chosen_radius(self.space, self.options["theta_c"])

    def pseudocode(self) -> list[Line]:
        return [
            Line("start", say("$Z_1$ ← the first object")),
            ASSIGN,
            Line("drop", say("Drop the classes with fewer than $θ_N$ objects")),
            Line("move", say("Move each centre to its mean; stop at iteration $I$")),
            Line("split", say("With ≤ $K$/2 classes, or < 2$K$ on an odd iteration:")),
            Line(
                "split",
                say("split if $σ > θ_S$ (past $K$/2, also $D_j > D$, $N_j > 2(θ_N + 1)$)"),
                1,
            ),
            Line("merge", say("If none split, merge centres nearer than $θ_C$; go to 2")),
        ]

    def conventions(self) -> Part:
        return say(
            "A class has $N_j$ objects. $σ$ is their largest deviation along an axis, dividing by"
            " $N_j$; of equal axes, take the first. $D_j$ is their mean distance to the centre, and"
            " $D$ is the mean of $D_j$ weighted by $N_j$. On that axis, $z + k·σ$ keeps the class’s"
            " number and $z − k·σ$ takes a new one. Up to $L$ closest pairs merge, each class at"
            " most once, at the mean weighted by $N_j$. The largest class is never dropped."
        )

    def gauge(self, step: Step) -> Part:
        count = say("classes: {n}", n=len(self.prototypes(step)))
        when = say("iteration {n} of {all}", n=step.round, all=self.options["iterations"])
        limit = equation(THETA_C, self.parameter("theta_c", self.theta_c))
        return Listing((limit, count, when if step.round else ""), "\u2003")

    def caption(self, step: Step) -> Caption:
        match step.event:
            case Started(_, objects):
                sentence = say("There is one centre at first: {z}.", z=self.centres(step, objects))
                return caption("start", sentence)
            case Measured():
                return caption("assign", say("Measure from each object to each centre."))
            case Assigned(moved, tied):
                return caption("assign", self.assignment(step, moved), self.ties(tied))
            case Dropped(classes):
                sentence = say(
                    "With fewer than {least} objects, these go: {centres}. Their objects go to the"
                    " nearest of the rest.",
                    least=equation(formula("$θ_N$"), self.options["theta_n"]),
                    centres=some_centres(classes),
                )
                return caption("drop", sentence, self._closing_up(step, classes))
            case Moved(_, zero):
                sentence = say("The centres are now {centres}.", centres=self.centres(step))
                return caption("move", sentence, kept_zero(zero))
            case Weighed(too_few=True):
                return caption(
                    "split", say("There are at most $K$/2 classes, so any with $σ > θ_S$ splits.")
                )
            case Weighed() as weighed:
                sentence = say(
                    "The iteration is odd, so a class splits if $σ > θ_S$, $D_j > D$"
                    " and $N_j > 2(θ_N + 1)$."
                )
                return caption("split", sentence, formula("{d}.", d=_overall(weighed)))
            case Split(classes):
                return caption("split", *self._splits(step, classes))
            case Paired():
                return caption(
                    "merge", self._no_splitting(step), say("Measure between the centres.")
                )
            case Fused(pairs):
                gone = tuple(pair.b for pair in pairs)
                return caption("merge", *self._merges(step, pairs), self._closing_up(step, gone))
        last = say("That was the last iteration, and it changed nothing.")
        if step.status == "limit":
            last = say("That was the last iteration, though the classes were still changing.")
        return caption("move", last, done(len(self.prototypes(step))))

    def question(self, step: Step, then: Step) -> Question | None:
        match step.event, then.event:
            case Measured(), _:
                return self.closest_call(step, then)
            case Weighed(shapes), Split(classes):
                k = int(np.argmax([shape.sigma.value for shape in shapes])) + 1
                return yes_or_no(say("Does class {k} split?", k=k), k in classes)
            case Paired(), Fused(pairs):
                return yes_or_no(say("Do any classes merge?"), bool(pairs))
        return None

    def marks(self, step: Step) -> Marks:
        marks, event = self.prototype_marks(step), step.event
        centres = self.prototypes(step)
        if isinstance(event, Assigned | Dropped | Moved | Finished):
            marks |= self.spokes(step, step.labels) | {"regions": self.canvas.regions(centres)}
        elif isinstance(event, Weighed):
            reaches = np.array([self._along(shape) for shape in event.shapes])
            tips = (self.canvas.project(centres + sign * reaches) for sign in (-1, 1))
            marks["links"] = Links("chosen", ends(*tips), np.arange(1, len(centres) + 1))
        elif isinstance(event, Paired):
            pairs, at = self._pairs(step), self.canvas.project(centres)
            segments = np.array([[*at[a - 1], *at[b - 1]] for a, b, _ in pairs])
            links = Links("candidate", segments, np.zeros(len(pairs), dtype=int))
            marks |= self.measured("links", links, [self._apart(pair) for pair in pairs])
        if isinstance(event, Moved | Split | Fused):
            marks |= self._trail(step)
        return marks

    def tables(self, step: Step) -> list[Table]:
        match step.event:
            case Measured():
                return self.whole_table(step, None, []) or [self.centre_table(step)]
            case Assigned() | Dropped():
                return self.whole_table(step, step.labels, []) or [self.centre_table(step)]
            case Moved():
                return [self.centre_table(step, are_means=True)]
            case Weighed():
                return [self._shape_table(step, None)]
            case Split(classes):
                halves = [self.centre_table(step)] if classes[1:] else []
                return [self._shape_table(self.before[step], classes), *halves]
            case Paired():
                return [self._pair_table(step, ())]
            case Fused(pairs):
                merged = [self.centre_table(step)] if pairs[1:] else []
                return [self._pair_table(self.before[step], pairs), *merged]
        return []

    def written_tables(self, step: Step) -> list[Table]:
        return [] if isinstance(step.event, Weighed) else self.tables(step)

    def chart(self) -> list[Series]:
        return [self.series(say("classes"), [len(self.prototypes(step)) for step in self.steps])]

    def key_steps(self) -> list[int]:
        counts = [len(self.prototypes(step)) for step in self.steps]
        changes = [at for at in range(1, len(counts)) if counts[at] != counts[at - 1]]
        first = next(at for at, step in enumerate(self.steps) if isinstance(step.event, Moved))
        return sorted({first, *spread(changes, 4), len(self.steps) - 1})

    def _along(self, shape: Shape) -> Floats:
        return np.eye(self.space.features)[shape.axis] * shape.sigma.value

    def _trail(self, step: Step) -> Marks:
        """From where the centres were at the step before."""
        old, new = (self.canvas.project(self.prototypes(s)) for s in (self.before[step], step))
        sources, targets = np.arange(len(old)), np.arange(len(old))
        if isinstance(step.event, Split):
            sources = np.append(sources, np.array(step.event.classes, dtype=int) - 1)
            targets = np.arange(len(new))
        elif isinstance(step.event, Fused):
            for a, b, _ in step.event.pairs:
                targets[b - 1] = a - 1
            targets = np.unique(targets, return_inverse=True)[1]
        moved = (old[sources] != new[targets]).any(axis=1)
        start, classes = old[sources[moved]], targets[moved] + 1
        trail = Links("trail", ends(start, new[classes - 1]), classes)
        return {"trail": trail, "past": Dots("past", start, classes)}

    def _closing_up(self, step: Step, gone: tuple[int, ...]) -> Part | None:
        if gone and min(gone) <= len(self.prototypes(step)):
            return say("The later classes take the freed numbers.")
        return None

    def _sigma(self, shape: Shape) -> Number:
        return Number(shape.sigma.value, rival(shape.sigma, self.limit))

    def _splits(self, step: Step, classes: tuple[int, ...]) -> list[Part | None]:
        """The first in full. The table has the rest."""
        weighed = self.before[step].event
        assert isinstance(weighed, Weighed)
        if not classes:
            return [say("No class meets the conditions, so none splits.")]
        k, shape = classes[0], weighed.shapes[classes[0] - 1]
        sentence = say(
            "Class {k} has {sigma} > {limit} along {feature}, and splits: {one}, {other}.",
            k=k,
            sigma=equation(SIGMA, self._sigma(shape)),
            limit=equation(THETA_S, self.parameter("theta_s", self.limit, shape.sigma)),
            feature=self.dataset.features[shape.axis],
            one=self.centre(step, k),
            other=self.centre(step, len(weighed.shapes) + 1),
        )
        tie = say("The axes tied, and the first wins.") if shape.tied else None
        return [sentence, tie, say("Splits in all: {n}.", n=len(classes)) if classes[1:] else None]

    def _no_splitting(self, step: Step) -> Part | None:
        if isinstance(self.before[step].event, Split):
            return None
        if step.round % 2:
            return say("There are 2$K$ classes or more, so none may split.")
        return say("The iteration is even, so no class may split.")

    def _shape_table(self, step: Step, split: tuple[int, ...] | None) -> Table:
        """With the `split` classes, it also says what holds each of the others back."""
        event, labels, rows = step.event, step.labels, []
        assert isinstance(event, Weighed)
        for k, shape in enumerate(event.shapes[:MOST_LABELLED], 1):
            members, centre = np.flatnonzero(labels == k), self.prototypes(step)[k - 1]
            distances = self.space.between(
                self.targets(step)[k - 1 : k], self.space.objects[members]
            )
            spread_out = Number(shape.spread.value, rival(shape.spread, event.overall))
            values = self.space.points[members, shape.axis]
            row = [
                Cell(z(k), label=k),
                Cell(shape.size),
                Cell(spread_out, mean_written(distances.value[0], shape.spread.value)),
                Cell(
                    self._sigma(shape), _deviation(values, centre[shape.axis], self._sigma(shape))
                ),
            ]
            if split is not None:
                row.append(Cell(say("splits") if k in split else self._hindrance(shape, event)))
            rows.append(tuple(row))
        head: list[Part] = [
            "",
            formula("$N_j$"),
            formula("$D_j$"),
            SIGMA,
            *[""] * (split is not None),
        ]
        title = formula(
            "{overall}; {limit}; {least}.",
            overall=_overall(event),
            limit=equation(THETA_S, self.parameter("theta_s", self.limit)),
            least=equation(formula("$θ_N$"), self.options["theta_n"]),
        )
        return Table(title, tuple(map(Cell, head)), tuple(rows))

    def _hindrance(self, shape: Shape, event: Weighed) -> Part:
        if not exceeds(shape.sigma, self.limit):
            return formula("$σ ≤ θ_S$")
        if not event.too_few and not exceeds(shape.spread, event.overall):
            return formula("$D_j ≤ D$")
        if not event.too_few and shape.size <= (most := 2 * (self.options["theta_n"] + 1)):
            return formula("$N_j ≤ {most}$", most=most)
        return say("a half would be zero")

    def _pairs(self, step: Step) -> list[Pair]:
        """The closest few pairs of classes, in the classes' order."""
        return sorted(closest_classes(self.space, self.targets(step), MOST_PAIRS))

    def _apart(self, pair: Pair) -> Number:
        return Number(pair.distance.value, rival(pair.distance, self.theta_c))

    def _merges(self, step: Step, pairs: tuple[Pair, ...]) -> list[Part | None]:
        def compared(pair: Pair) -> dict[str, Part]:
            limit = self.parameter("theta_c", self.theta_c, pair.distance)
            apart = equation(d(z(pair.a), z(pair.b)), self._apart(pair))
            return {"d": apart, "limit": equation(THETA_C, limit)}

        if not pairs:
            near = self._pairs(self.before[step])
            closest = near[least(Measures.of([pair.distance for pair in near])).which]
            return [
                say("Even for the closest, {d} ≥ {limit}. Nothing merges.", **compared(closest))
            ]
        centre = self.centre(step, pairs[0].a - sum(other.b < pairs[0].a for other in pairs))
        sentence = say("{d} < {limit}, so they merge: {z}.", z=centre, **compared(pairs[0]))
        return [sentence, say("Merges in all: {n}.", n=len(pairs)) if pairs[1:] else None]

    def _pair_table(self, step: Step, merged: tuple[Pair, ...]) -> Table:
        metric, centres, rows = self.space.metric, self.prototypes(step).tolist(), []
        pairs = self._pairs(step)
        for pair in pairs:
            (a, b, _), number, worked = pair, self._apart(pair), None
            if fits_a_line(metric, self.space.features):
                ends_at = tuple(centres[a - 1]), tuple(centres[b - 1])
                worked = WorkedDistance(d(z(a), z(b)), metric, *ends_at, number)
            rows.append((Cell(z(a), label=a), Cell(z(b), label=b), Cell(number, worked)))
        chosen = np.array([2 * any(p[:2] == m[:2] for m in merged) for p in pairs])
        head = Cell(say("From")), Cell(say("To")), Cell(formula("$d$"))
        return Table(say("The closest centres"), head, tuple(rows), chosen)


def _overall(event: Weighed) -> Part:
    """D, written so that it differs from the nearest Dj."""
    spreads = (shape.spread for shape in event.shapes)
    nearest = min(spreads, key=lambda spread: abs(spread.value - event.overall.value))
    return equation(formula("$D$"), Number(event.overall.value, rival(event.overall, nearest)))


def _deviation(values: Floats, middle: float, sigma: Number) -> Part | None:
    if len(values) > MOST_NAMED or not np.isclose(values.mean(), middle):
        return None
    squares = plus(*(power(bracket(minus(value, float(middle))), 2) for value in values.tolist()))
    return Worked(SIGMA, root(over(bracket(squares), float(len(values)))), sigma)
