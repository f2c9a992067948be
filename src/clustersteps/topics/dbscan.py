"""The story of DBSCAN."""

from functools import cached_property
from typing import Any

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Ints
from clustersteps.algorithms.core.compare import Measure, Measures, exceeds, ranked
from clustersteps.algorithms.dbscan import Left, Probed, Role, Sorted, Spread
from clustersteps.scenes.formulas import equation
from clustersteps.scenes.model import Areas, Cell, Line, Links, Marks, Question, Table
from clustersteps.scenes.questions import yes_or_no
from clustersteps.scenes.story import Caption, Story, caption, done, ends, spread
from clustersteps.scenes.territories import reach
from clustersteps.text import Listing, Part, formula, say, say_counted

EPS = formula("$ε$")
MOST_MARKED = 400
MOST_LINKED = 60
MOST_ROWS = 12


def roles_of(step: Step) -> Ints:
    assert isinstance(step.event, Probed | Spread | Left | Sorted)
    return step.event.roles.array()


class DbscanStory(Story):
    @property
    def eps(self) -> Part:
        return equation(EPS, self.parameter("eps", self.limit))

    def pseudocode(self) -> list[Line]:
        return [
            Line("probe", say("Take $x$ from the frontier or, if it is empty, the first unseen")),
            Line("probe", say("Count the objects at $d ≤ ε$, with $x$ itself:")),
            Line(
                "spread",
                say("at least $m$: $x$ is a core; its class takes them to the frontier"),
                1,
            ),
            Line("leave", say("fewer: $x$ is on a border if it has a class, else noise"), 1),
            Line("end", say("If any object is left, go to 1; else stop")),
        ]

    def conventions(self) -> Part:
        return say(
            "A core without a class founds one. Objects leave the frontier in the order they came."
            " An object that has a class keeps it, and noise that a core reaches joins its class."
        )

    def summary(self) -> dict[str, Any]:
        return super().summary() | {"core": (roles_of(self.steps[-1]) == Role.CORE).tolist()}

    def gauge(self, step: Step) -> Part:
        least = equation(formula("$m$"), self.options["min_points"])
        return Listing((self.eps, least, equation(formula("$K$"), step.round)), "\u2003")

    def caption(self, step: Step) -> Caption:
        match step.event:
            case Probed(x) if step.labels[x]:
                k = int(step.labels[x])
                return caption(
                    "probe", say("Take {x} from the frontier of class {k}.", x=self.name(x), k=k)
                )
            case Probed(x):
                return caption(
                    "probe", say("Take {x}, the first object not yet seen.", x=self.name(x))
                )
            case Spread(x, _, count, joined, is_new):
                core = say("So {x} is a core.", x=self.name(x))
                if is_new:
                    core = say(
                        "So {x} is a core, and founds class {k}.", x=self.name(x), k=step.round
                    )
                return caption("spread", self._count(count), core, self._joining(joined))
            case Left(x, _, count) if step.labels[x]:
                border = say(
                    "So {x} is on the border, and the class goes no further here.", x=self.name(x)
                )
                return caption("leave", self._count(count), border)
            case Left(x, _, count):
                noise = say("So {x} is noise, unless a core reaches it later.", x=self.name(x))
                return caption("leave", self._count(count), noise)
        counts = np.bincount(roles_of(step), minlength=len(Role)).tolist()
        tally = say(
            "Cores: {core}; on borders: {border}; noise: {noise}.",
            core=counts[Role.CORE],
            border=counts[Role.BORDER],
            noise=counts[Role.NOISE],
        )
        return caption("end", done(step.round), tally)

    def question(self, step: Step, then: Step) -> Question | None:
        if not isinstance(step.event, Probed):
            return None
        prompt = say("Is {x} a core?", x=self.name(step.event.x))
        return yes_or_no(prompt, isinstance(then.event, Spread))

    def marks(self, step: Step) -> Marks:
        labels, roles, x = step.labels, roles_of(step), self.current(step)
        here = [] if x is None else [x]
        marks: Marks = {
            "lit": self.canvas.balls(
                self.space.points[here], labels[here], self.limit.value, lit=True
            )
        }
        if self.space.size <= MOST_MARKED:
            marks["flagged"] = self.rings("flagged", np.flatnonzero(roles == Role.NOISE))
            marks["frontier"] = self.rings(
                "coming", np.flatnonzero(roles == Role.WAITING), step.round
            )
            paths = self._paths[labels[self._paths[:, 1]] > 0]
            marks["paths"] = Links("spoke", self.xy[paths].reshape(-1, 4), labels[paths[:, 1]])
        if x is None:
            return marks | ({"reach": self._reach} if self._reach else {})
        if not isinstance(step.event, Probed):
            around = self.space.order[~exceeds(self._distances(x), self.limit)][:MOST_LINKED]
            marks["links"] = Links("vote", ends(self.xy[x], self.xy[around]), labels[around])
        return marks

    def tables(self, step: Step) -> list[Table]:
        if (x := self.current(step)) is None:
            return []
        distances, order = self._distances(x), self.space.order
        inside = ~exceeds(distances, self.limit)
        shown = np.sort(ranked(distances, min(MOST_ROWS, int(inside.sum()) + 2)))
        rows = tuple(self._row(x, order.item(at), distances.item(at)) for at in shown.tolist())
        chosen = inside[shown] * int(not isinstance(step.event, Probed))
        title = say("The nearest to {x}", x=self.name(x))
        return [Table(title, (Cell(""), Cell(formula("$d$"))), rows, chosen)]

    def key_steps(self) -> list[int]:
        cores = [at for at, step in enumerate(self.steps) if isinstance(step.event, Spread)]
        return [*spread(cores, 6)[:-1], len(self.steps) - 1]

    def _distances(self, x: int) -> Measures:
        return self.space.distances_from(x)[self.space.order]

    def _row(self, x: int, y: int, distance: Measure) -> tuple[Cell, ...]:
        point = self.space.points[y]
        cell = self.worked_cell(
            x, self.name(y), point, self.against(x, point, distance, self.limit)
        )
        return Cell(self.name(y), x=y), Cell(cell.text) if x == y else cell

    def _count(self, count: int) -> Part:
        least = self.options["min_points"]
        return say(
            "Objects within {eps}: {count} {sign} {least}.",
            eps=self.eps,
            count=count,
            sign="≥" if count >= least else "<",
            least=equation(formula("$m$"), least),
        )

    def _joining(self, joined: Ints) -> Part:
        if not len(joined):
            return say("No new object joins.")
        return say_counted(
            "{n} object joins: {objects}.",
            "{n} objects join: {objects}.",
            len(joined),
            objects=self.names(joined),
        )

    @cached_property
    def _paths(self) -> Ints:
        """Each object that joined a class, after the core that brought it in."""
        spreads = (step.event for step in self.steps if isinstance(step.event, Spread))
        pairs = [(event.x, y) for event in spreads for y in event.joined.tolist()]
        return np.array(pairs, dtype=int).reshape(-1, 2)

    @cached_property
    def _reach(self) -> Areas | None:
        last = self.steps[-1]
        return reach(self.canvas, last.labels * (roles_of(last) == Role.CORE), self.limit.value)
