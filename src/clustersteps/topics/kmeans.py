"""The story of K-means."""

from functools import cached_property

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Floats, Ints
from clustersteps.algorithms.core.centres import (
    Moved,
    PassEnded,
    Started,
    Stayed,
    Transferred,
    criterion_falls,
)
from clustersteps.algorithms.core.steps import Assigned, Considered, Finished, Measured
from clustersteps.scenes.canvas import MOST_AREAS, MOST_NAMED
from clustersteps.scenes.centres import ASSIGN, MEASURE, CentreStory, kept_zero, some_centres
from clustersteps.scenes.formulas import d, equation, z
from clustersteps.scenes.model import Dots, Line, Links, Marks, Question, Series, Table
from clustersteps.scenes.questions import do_we_stop
from clustersteps.scenes.story import Caption, caption, done, ends, lowest_wins, spread
from clustersteps.text import Listing, Number, Part, formula, say, say_counted

J = formula("$J$")
MOST_REDRAWN = 150

STARTS = {
    "first": say("Centres ← the first $K$ distinct objects"),
    "random": say("Centres ← $K$ random distinct objects"),
    "farthest-first": say("Centres ← the first object, then each time the farthest"),
    "k-means++": say("Centres ← $K$ objects drawn by k-means++"),
    "given": say("Centres ← the given ones"),
}
MOVES = {
    "mean": say("Move each centre to the mean of its class"),
    "median": say("Move each centre to the median of its class"),
    "medoid": say("Move each centre to the medoid of its class"),
}


class KMeansStory(CentreStory):
    def pseudocode(self) -> list[Line]:
        return [
            self.start_line(),
            MEASURE,
            ASSIGN,
            Line("end", say("If no object changed class, stop")),
            Line("move", say("{move}, and go to 2", move=MOVES[self.options["centre"]])),
        ]

    def start_line(self) -> Line:
        init = self.options["init"]
        return Line("start", STARTS[init if isinstance(init, str) else "given"])

    def also_in_view(self) -> Floats | None:
        return self.steps[0].prototypes

    def gauge(self, step: Step) -> Part:
        count = equation(formula("$K$"), self.options["k"])
        if step.criterion is None:
            return count
        return Listing((count, equation(J, step.criterion)), "\u2003")

    def caption(self, step: Step) -> Caption:
        match step.event:
            case Started(_, objects):
                sentence = say(
                    "The centres start at {centres}.", centres=self.centres(step, objects)
                )
                return caption("start", sentence, self._no_guarantee())
            case Measured():
                return caption("measure", say("Measure from each object to each centre."))
            case Assigned(moved, tied):
                return caption(
                    "assign", self.assignment(step, moved), self.ties(tied), self.j(step)
                )
            case Moved(empty, zero):
                sentence = say("The centres are now {centres}.", centres=self.centres(step))
                return caption("move", sentence, _kept_empty(empty), kept_zero(zero), self.j(step))
            case Finished(status):
                reasons = {
                    "converged": say("No object changed class."),
                    "cycle": say("An earlier state has come back: the run would cycle for ever."),
                    "limit": say("The limit of passes is reached, and objects are still moving."),
                }
                classes = len(np.unique(step.labels))
                return caption(
                    "end", reasons[status], done(classes), self.j(step), self._no_guarantee()
                )
        raise NotImplementedError(step.event)

    def question(self, step: Step, then: Step) -> Question | None:
        match step.event:
            case Measured():
                return self.closest_call(step, then)
            case Assigned(moved) if step.round > 1:
                return do_we_stop(not moved, self.assignment(step, moved))
            case Considered(x):
                return self.whose(step, x, int(then.labels[x]))
        return None

    def written_tables(self, step: Step) -> list[Table]:
        return [] if isinstance(step.event, Started) else self.tables(step)

    def j(self, step: Step) -> Part:
        return formula("{j}.", j=equation(J, step.criterion or 0.0))

    def marks(self, step: Step) -> Marks:
        marks = self.prototype_marks(step) | self._trail(step)
        if self.shows_regions(step):
            marks["regions"] = self.canvas.regions(self.prototypes(step))
        if isinstance(step.event, Assigned | Moved | Finished | PassEnded):
            marks |= self.spokes(step, step.labels)
        return marks

    def shows_regions(self, step: Step) -> bool:
        """From the first assignment on: before it they would give the answer away."""
        return step.criterion is not None

    def tables(self, step: Step) -> list[Table]:
        match step.event:
            case Started():
                return [self.centre_table(step)]
            case Moved():
                return [self.moved_centres(step)]
            case Measured():
                return self.whole_table(step, None, []) or [self.centre_table(step)]
            case Finished():
                return self.whole_table(step, step.labels, [])
        return self.whole_table(step, step.labels, []) or [self.centre_table(step)]

    def moved_centres(self, step: Step) -> Table:
        return self.centre_table(step, are_means=self.options["centre"] == "mean")

    def chart(self) -> list[Series]:
        return [self.series(J, [step.criterion for step in self.steps])]

    def key_steps(self) -> list[int]:
        rounds = [at for at, s in enumerate(self.steps) if isinstance(s.event, Moved | PassEnded)]
        first = next(at for at, s in enumerate(self.steps) if s.criterion is not None)
        return sorted({0, first, *spread(rounds[:-1], 3), len(self.steps) - 1})

    def _no_guarantee(self) -> Part | None:
        if criterion_falls(self.space, self.options["centre"]):
            return None
        return say("With this metric and this kind of centre, $J$ may rise.")

    @cached_property
    def _moves(self) -> tuple[Floats, Ints, dict[int, int]]:
        """Every move of a centre and its class; and how many are made by each step, by its id."""
        segments, classes, made = [np.empty((0, 4))], [np.empty(0, dtype=int)], {}
        before, count = self.canvas.project(self.prototypes(self.steps[0])), 0
        for step in self.steps:
            if isinstance(step.event, Moved | PassEnded) or self.follows_each_move(step):
                now = self.canvas.project(self.prototypes(step))
                moved = np.flatnonzero((now != before).any(axis=1))
                segments.append(ends(before[moved], now[moved]))
                classes.append(moved + 1)
                before, count = now, count + len(moved)
            made[id(step)] = count
        return np.vstack(segments), np.concatenate(classes), made

    def follows_each_move(self, step: Step) -> bool:
        return False

    def _trail(self, step: Step) -> Marks:
        if self.options["k"] > MOST_AREAS:
            return {}
        segments, classes, made = self._moves
        segments, classes = segments[: made[id(step)]], classes[: made[id(step)]]
        trail: Marks = {"trail": Links("trail", segments, classes)}
        if len(self._moves[0]) <= MOST_NAMED:
            trail["past"] = Dots("past", segments[:, :2], classes)
        return trail


class MacQueenStory(KMeansStory):
    def pseudocode(self) -> list[Line]:
        return [
            self.start_line(),
            MEASURE,
            ASSIGN,
            Line("move", MOVES[self.options["centre"]]),
            Line("consider", say("For each object $x$, find the nearest centre:")),
            Line("transfer", say("if it is nearer than its own, move $x$ and both centres"), 1),
            Line("stay", say("else $x$ stays"), 1),
            Line("end", say("If any object moved, go to 5; else stop")),
        ]

    def caption(self, step: Step) -> Caption:
        match step.event:
            case Considered(x):
                own = say("It is in class {k}.", k=int(step.labels[x]))
                return caption("consider", self.taking(step, x), own)
            case Stayed(x, own):
                sentence = say(
                    "No centre is nearer than its own, at {d}. So {x} stays in class {k}.",
                    d=equation(d(self.name(x), z(own.which)), own.distance.value),
                    x=self.name(x),
                    k=own.which,
                )
                tie = say("It was a tie, and a tie moves nothing.") if own.tied else None
                return caption("stay", sentence, tie)
            case Transferred(x, own, nearest, zero):
                near, far = (
                    equation(
                        d(self.name(x), z(a.which)), Number(a.distance.value, b.distance.value)
                    )
                    for a, b in ((nearest, own), (own, nearest))
                )
                sentence = say(
                    "{near} < {far}. So {x} moves to class {k}, and both centres follow.",
                    near=near,
                    far=far,
                    x=self.name(x),
                    k=nearest.which,
                )
                return caption("transfer", sentence, lowest_wins(nearest.tied), kept_zero(zero))
            case PassEnded(moved) if moved:
                sentence = say_counted(
                    "{n} object moved in this pass, so another follows.",
                    "{n} objects moved in this pass, so another follows.",
                    moved,
                )
                return caption("end", sentence, self.j(step))
            case PassEnded():
                return caption("end", say("No object moved in this pass."))
        return super().caption(step)

    def marks(self, step: Step) -> Marks:
        marks = super().marks(step)
        match step.event:
            case Considered(x):
                marks |= self.candidate_marks(step, x)
            case Stayed(x, own):
                marks |= self.verdict_marks(
                    step, x, own.which, Number(own.distance.value), taken=True
                )
            case Transferred(x, _, nearest):
                # The centre has already moved, so the link has no length to show.
                link = self.verdict_marks(step, x, nearest.which, Number(0.0), taken=True)
                marks["links"] = link["links"]
        return marks

    def shows_regions(self, step: Step) -> bool:
        """Tracing regions after every one of many moves would take too long."""
        each_move = self.space.size <= MOST_REDRAWN or self.current(step) is None
        return each_move and super().shows_regions(step)

    def follows_each_move(self, step: Step) -> bool:
        return isinstance(step.event, Transferred) or self.space.size > MOST_NAMED

    def tables(self, step: Step) -> list[Table]:
        match step.event:
            case Considered(x):
                return self.whole_table(step, None, [x]) or self.object_table(step, x)
            case Stayed(x, own):
                chosen = np.where(np.arange(self.space.size) == x, own.which, 0)
                return self.whole_table(step, chosen, [x]) or self.object_table(step, x, own.which)
            case Transferred():
                return [self.moved_centres(step)]
        return super().tables(step)


def _kept_empty(classes: tuple[int, ...]) -> Part | None:
    if not classes:
        return None
    return say("An empty class keeps its centre: {centres}.", centres=some_centres(classes))
