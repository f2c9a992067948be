"""The story of FOREL."""

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Floats, Ints
from clustersteps.algorithms.core.compare import Measure, Measures
from clustersteps.algorithms.forel import Ball, Caught, Formed, Placed
from clustersteps.scenes.canvas import MOST_NAMED
from clustersteps.scenes.centres import CentreStory
from clustersteps.scenes.formulas import d, equation, z
from clustersteps.scenes.model import Cell, Dots, Line, Links, Marks, Question, Table
from clustersteps.scenes.questions import an_object, yes_or_no
from clustersteps.scenes.story import Caption, caption, done, ends, spread
from clustersteps.text import Listing, Part, formula, say, say_counted

R = formula("$R$")
MOST_RINGED = 400


def ball_of(step: Step) -> Ball | None:
    return step.event.ball if isinstance(step.event, Placed | Caught | Formed) else None


class ForelStory(CentreStory):
    def r(self, beside: Measure | None = None) -> Part:
        return equation(R, self.parameter("r", self.limit, beside))

    def pseudocode(self) -> list[Line]:
        return [
            Line("place", say("Centre a ball on the first object without a class")),
            Line("catch", say("Find the objects without a class at $d ≤ R$")),
            Line("roll", say("Until they repeat, move the centre to their mean, and go to 2")),
            Line("form", say("They form a class")),
            Line("end", say("If any object is left, go to 1; else stop")),
        ]

    def prototypes(self, step: Step) -> Floats:
        """The rolling ball's centre counts as the next."""
        settled = super().prototypes(step)
        if isinstance(step.event, Placed | Caught):
            return np.vstack([settled, step.event.ball.centre.value])
        return settled

    def gauge(self, step: Step) -> Part:
        count = equation(formula("$K$"), len(super().prototypes(step)))
        return Listing((self.r(), count), "\u2003")

    def caption(self, step: Step) -> Caption:
        k = step.round
        match step.event:
            case Placed(Ball(before=None, first=x)):
                sentence = say(
                    "{x} is the first object without a class. Centre a ball on it: {centre}.",
                    x=self.name(x),
                    centre=self.centre(step, k),
                )
                return caption("place", sentence)
            case Placed(ball) if (
                ball.before and (ball.centre.value == ball.before.centre.value).all()
            ):
                sentence = say(
                    "The mean is where the centre already is: {z}.", z=self.centre(step, k)
                )
                return caption("roll", sentence)
            case Placed():
                sentence = say("The ball rolls to their mean: {z}.", z=self.centre(step, k))
                return caption("roll", sentence)
            case Caught(ball):
                sentence = say_counted(
                    "With {r}, the ball holds {n} object: {objects}.",
                    "With {r}, the ball holds {n} objects: {objects}.",
                    len(ball.members),
                    r=self.r(),
                    objects=self.names(np.sort(ball.members)),
                )
                return caption("catch", sentence)
            case Formed(_, why):
                reasons = {
                    "repeat": say("It holds the same as before, so the ball stops."),
                    "cycle": say("The ball has held just these before, and would circle for ever."),
                    "empty": say("A ball at their mean would be empty, so this one stays."),
                }
                formed = say("That is class {k}, with {z}.", k=k, z=self.centre(step, k))
                return caption("form", reasons[why], formed)
        return caption("end", say("Every object has a class."), done(k))

    def question(self, step: Step, then: Step) -> Question | None:
        match step.event:
            case Placed(ball):
                free, row = self._distances(step, ball)
                at = self._closest_call(row)
                x, gap = int(free[at]), row.item(at)
                number = self.against(x, ball.centre.value, gap, self.limit)
                why = formula(
                    "{d}; {r}.", d=equation(d(self.name(x), z(step.round)), number), r=self.r(gap)
                )
                prompt = say("Is {x} in the ball?", x=self.name(x))
                return yes_or_no(prompt, x in ball.members, why, an_object(self.canvas, x))
            case Caught(ball) if ball.before:
                return yes_or_no(say("Does the ball roll on?"), isinstance(then.event, Placed))
        return None

    def marks(self, step: Step) -> Marks:
        centres, k, ball = self.prototypes(step), step.round, ball_of(step)
        settled = np.arange(1, k + (ball is None))
        rolling = np.arange(k, k + (ball is not None))
        marks = self.prototype_marks(step) | {
            "balls": self.canvas.balls(centres[settled - 1], settled, self.limit.value),
            "lit": self.canvas.balls(centres[rolling - 1], rolling, self.limit.value, lit=True),
        }
        if ball is None:
            return marks | self.spokes(step, step.labels)
        path = self.canvas.project(np.array([b.centre.value for b in (ball, *ball.earlier())]))
        classes = np.full(len(path) - 1, k)
        marks["trail"] = Links("trail", ends(path[1:], path[:-1]), classes)
        marks["past"] = Dots("past", path[1:], classes)
        held = ball.before if isinstance(step.event, Placed) else ball
        if held and not isinstance(step.event, Formed) and len(held.members) <= MOST_RINGED:
            marks["held"] = self.rings("coming", held.members, k)
        return marks

    def tables(self, step: Step) -> list[Table]:
        if not isinstance(step.event, Placed | Caught):
            return []
        ball, k, tables = step.event.ball, step.round, []
        if ball.before and isinstance(step.event, Placed):
            is_mean = ball.centre is not ball.before.centre
            row = self.centre_row(k, ball.centre.value, np.sort(ball.before.members), is_mean)
            tables.append(Table(say("The new centre"), self.centre_head(), (row,)))
        if self.space.size <= MOST_NAMED:
            free, distances = self._distances(step, ball)
            rows = tuple(
                (Cell(self.name(x), x=x), self._cell(x, k, ball, distances.item(at)))
                for at, x in enumerate(free.tolist())
            )
            inside = np.isin(free, ball.members) * int(isinstance(step.event, Caught))
            head = Cell(""), Cell(z(k), label=k)
            focus = (self._closest_call(distances),)
            tables.insert(0, Table(say("Distances to the centre"), head, rows, inside, focus))
        return tables

    def written_tables(self, step: Step) -> list[Table]:
        return self.tables(step)[::-1]

    def key_steps(self) -> list[int]:
        """Each ball's first catch, and where it stops."""
        formed = [at for at, step in enumerate(self.steps) if isinstance(step.event, Formed)]
        firsts = [1, *(at + 2 for at in formed[:-1])]
        return [*spread(sorted(firsts + formed[:-1]), 5), len(self.steps) - 1]

    def _distances(self, step: Step, ball: Ball) -> tuple[Ints, Measures]:
        """The objects without a class, and how far each is from the ball's centre."""
        free = self.space.order[step.labels[self.space.order] == 0]
        return free, self.space.from_point(ball.centre, self.space.objects[free])

    def _closest_call(self, distances: Measures) -> int:
        return int(np.abs(distances.value - self.limit.value).argmin())

    def _cell(self, x: int, k: int, ball: Ball, distance: Measure) -> Cell:
        number = self.against(x, ball.centre.value, distance, self.limit)
        return self.distance_cell(x, k, ball.centre.value, number)
