"""The story of valley seeking."""

from functools import cached_property
from typing import Any

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Ints
from clustersteps.algorithms.core.compare import exceeds
from clustersteps.algorithms.core.neighbourhoods import neighbourhoods
from clustersteps.algorithms.core.voting import Polled, Scattered, Settled, Swept, Vote, Voted
from clustersteps.scenes.formulas import equation
from clustersteps.scenes.model import Cell, Dots, Line, Links, Marks, Question, Series, Table
from clustersteps.scenes.questions import do_we_stop, which_class
from clustersteps.scenes.story import Caption, Story, caption, done, ends, lowest_wins, spread
from clustersteps.text import Listing, Part, formula, say, say_counted

J, R = formula("$J$"), formula("$R$")
MOST_LINKED = 400
MOST_STRAINED = 1500
MOST_VOTERS = 60
MOST_CLASSES = 6

STARTS = {
    "random": say("Give the objects $K$ classes at random"),
    "kmeans": say("Give the objects the classes that K-means finds"),
    "singletons": say("Give each object a class of its own"),
    "classes": say("Give the objects their known classes"),
}


class ValleyStory(Story):
    @property
    def together(self) -> bool:
        return bool(self.options["update"] == "together")

    @property
    def r(self) -> Part:
        return self.parameter("r", self.limit)

    def pseudocode(self) -> list[Line]:
        init = self.options["init"]
        takes = (
            say("$x$ will take the class that most of them have")
            if self.together
            else say("$x$ at once takes the class that most of them have")
        )
        return [
            Line("start", STARTS[init if isinstance(init, str) else "classes"]),
            Line("poll", say("For each object $x$, count the others at $d < R$:")),
            Line("vote", takes, 1),
            Line(
                "sweep",
                say("Make all the changes together") if self.together else say("End the pass"),
            ),
            Line("end", say("If any class changed, go to 2; else stop")),
        ]

    def summary(self) -> dict[str, Any]:
        first = self.steps[0]
        assert isinstance(first.event, Scattered)
        row = {"pairs": first.event.pairs, "iterations": self.steps[-1].round}
        return super().summary() | row | {"first_criterion": first.criterion}

    def j(self, step: Step) -> Part:
        return equation(J, int(step.criterion or 0))

    def gauge(self, step: Step) -> Part:
        passes = say("pass {n}", n=step.round) if step.round else ""
        return Listing((equation(R, self.r), self.j(step), passes), "\u2003")

    def caption(self, step: Step) -> Caption:
        match step.event:
            case Scattered(pairs):
                sentence = say_counted(
                    "With {r}, {n} pair of objects is neighbours.",
                    "With {r}, {n} pairs of objects are neighbours.",
                    pairs,
                    r=equation(R, self.r),
                )
                penalty = say("The penalty counts those in different classes: {j}.", j=self.j(step))
                return caption("start", sentence, penalty)
            case Polled(x):
                sentence = say_counted(
                    "{x} is in class {k}, and has {n} neighbour.",
                    "{x} is in class {k}, and has {n} neighbours.",
                    len(self.around(x)),
                    x=self.name(x),
                    k=self.class_name(step.labels[x]),
                )
                return caption("poll", sentence)
            case Voted(x, _, vote):
                tie = lowest_wins(vote.tied and vote.winner != vote.own)
                return caption("vote", self._outcome(self.name(x), vote), tie)
            case Swept(moved):
                sentence = say_counted(
                    "In pass {round}, {n} object changed class. Now {j}.",
                    "In pass {round}, {n} objects changed class. Now {j}.",
                    moved,
                    round=step.round,
                    j=self.j(step),
                )
                return caption("sweep", sentence)
            case Settled("cycle", since=since):
                sentence = say(
                    "A cycle: the ringed objects swap classes for ever, with a period of {n}."
                    " Updating in order always ends.",
                    n=step.round - since,
                )
                return caption("end", sentence)
            case Settled("limit"):
                return caption(
                    "end", say("The limit of passes is reached, and objects are still moving.")
                )
        classes = len(np.unique(step.labels))
        return caption(
            "end", say("No object changed class."), done(classes), self._failure(step, classes)
        )

    def question(self, step: Step, then: Step) -> Question | None:
        if isinstance(step.event, Swept) and then.status in (None, "converged"):
            return do_we_stop(then.status is not None)
        if not isinstance(event := then.event, Voted):
            return None
        labels = step.labels
        classes = [event.vote.own, *labels[self.around(event.x)].tolist()]
        return which_class(
            self.name(event.x),
            classes,
            event.vote.winner,
            lambda k: self.xy[labels == k],
            self.class_name,
        )

    def around(self, x: int) -> Ints:
        near = np.flatnonzero(exceeds(self.limit, self.space.distances_from(x)))
        return near[near != x]

    def marks(self, step: Step) -> Marks:
        labels, event = step.labels, step.event
        x = [event.x] if isinstance(event, Polled | Voted) else []
        ball = self.canvas.balls(self.space.points[x], labels[x], self.limit.value, lit=True)
        marks: Marks = {"lit": ball}
        if isinstance(event, Polled | Voted):
            voters = self.around(event.x)
            if len(voters) <= MOST_VOTERS:
                marks["links"] = Links(
                    "vote", ends(self.xy[event.x], self.xy[voters]), labels[voters]
                )
            coming = event.coming.array()
            changing = np.flatnonzero(coming != labels)
            if len(changing) <= MOST_LINKED:
                marks["coming"] = Dots("coming", self.xy[changing], coming[changing])
        elif (step.criterion or 0) <= MOST_STRAINED and self.space.size <= MOST_LINKED:
            pairs = self._pairs[labels[self._pairs[:, 0]] != labels[self._pairs[:, 1]]]
            segments = ends(self.xy[pairs[:, 0]], self.xy[pairs[:, 1]])
            marks["strain"] = Links("strained", segments, np.zeros(len(pairs), dtype=int))
        if isinstance(event, Settled) and event.restless is not None:
            marks["flagged"] = self.rings("flagged", event.restless)
        return marks

    def tables(self, step: Step) -> list[Table]:
        if not isinstance(event := step.event, Polled | Voted):
            return []
        labels, voters = step.labels, self.around(event.x)
        classes, votes = np.unique(labels[voters], return_counts=True)
        shown = np.sort(np.argsort(-votes, kind="stable")[:MOST_CLASSES])
        classes, votes = classes[shown].tolist(), votes[shown].tolist()
        rows = tuple(
            (
                Cell(self.class_name(k), label=k),
                Cell(count),
                Cell(self.names(voters[labels[voters] == k])),
            )
            for k, count in zip(classes, votes, strict=True)
        )
        winner = event.vote.winner if isinstance(event, Voted) else None
        head = Cell(say("Class")), Cell(say("Votes")), Cell(say("Neighbours"))
        focus = tuple(row for row, k in enumerate(classes) if k == winner)
        return [Table(say("The vote on {x}", x=self.name(event.x)), head, rows, focus=focus)]

    def result(self, step: Step, *, scored: bool = True) -> list[Table]:
        """The source's table row comes first."""
        summary = self.summary()
        columns: list[tuple[Part, Part]] = [
            (formula("$N$"), self.space.size),
            (formula("$K$"), len(np.unique(self.steps[0].labels))),
            (R, self.r),
            (say("Pairs"), summary["pairs"]),
            (say("Iterations"), summary["iterations"]),
            (say("First $J$"), summary["first_criterion"]),
            (say("Last $J$"), summary["criterion"]),
        ]
        head, row = (tuple(map(Cell, cells)) for cells in zip(*columns, strict=True))
        return [
            Table(say("The run in one row"), head, (row,)),
            *super().result(step, scored=scored),
        ]

    def chart(self) -> list[Series]:
        return [self.series(J, [step.criterion for step in self.steps])]

    def key_steps(self) -> list[int]:
        votes = [at for at, step in enumerate(self.steps) if isinstance(step.event, Voted)]
        sweeps = [at for at, step in enumerate(self.steps) if isinstance(step.event, Swept)]
        return sorted({0, *votes[:1], *spread(sweeps[:-1], 3), len(self.steps) - 1})

    @cached_property
    def _pairs(self) -> Ints:
        around = neighbourhoods(self.space, self.limit, closed=False)
        pairs = [(x, y) for x, near in enumerate(around) for y in near.tolist() if x < y]
        return np.array(pairs, dtype=int).reshape(-1, 2)

    def _outcome(self, x: Part, vote: Vote) -> Part:
        if not vote.voters:
            return say("{x} has no neighbours, and keeps its class.", x=x)
        parts: dict[str, Part] = {
            "x": x,
            "k": self.class_name(vote.winner),
            "most": vote.most,
            "all": vote.voters,
        }
        if vote.winner == vote.own:
            return say(
                "Class {k} has {most} of {all} votes, and none has more. So {x} stays.", **parts
            )
        if self.together:
            return say(
                "Class {k} has {most} of {all} votes. So {x} will join it after this pass.", **parts
            )
        return say("Class {k} has {most} of {all} votes. So {x} joins it.", **parts)

    def _failure(self, step: Step, classes: int) -> Part | None:
        """The two failures that the source warns of."""
        pairs = self.summary()["pairs"]
        if classes == 1 < len(np.unique(self.steps[0].labels)):
            return say("One class has swallowed the others: $R$ may be too large.")
        if classes > 1 and pairs < 3 * self.space.size and self.space.size > 30:
            return say("With so few neighbours, borders freeze in small gaps: $R$ is too small.")
        return None
