"""The story of the maximin algorithms."""

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.compare import Match
from clustersteps.algorithms.core.steps import Assigned, Finished, Measured
from clustersteps.algorithms.maximin import Judged, Nominated
from clustersteps.scenes.formulas import equation, rival, z
from clustersteps.scenes.model import Cell, Line, Links, Marks, Option, Question, Series, Table
from clustersteps.scenes.partition import FIRST, SECOND, PartitionStory, T
from clustersteps.scenes.prototypes import MOST_LABELLED, MOST_SPOKES, NEAREST_FEW
from clustersteps.scenes.questions import MOST_OPTIONS, yes_or_no
from clustersteps.scenes.story import Caption, caption, done, earliest_wins, ends, spread
from clustersteps.text import Exact, Listing, Number, Part, say, say_counted


class MaximinStory(PartitionStory):
    def pseudocode(self) -> list[Line]:
        fraction = Exact(self.options["fraction"])
        rules = {
            "mean": say("$T$ ← {f} × the mean distance between prototypes", f=fraction),
            "first-pair": say("$T$ ← {f} × the distance from $Z_1$ to $Z_2$", f=fraction),
        }
        return [
            FIRST,
            SECOND,
            Line("threshold", rules[self.options["typical"]]),
            Line("assign", say("Find each object’s nearest prototype")),
            *self.choosing(),
            Line("end", say("Stop: each object is in its nearest prototype’s class")),
        ]

    def choosing(self) -> list[Line]:
        return [
            Line("nominate", say("$x$ ← the object for which that distance $d$ is greatest")),
            Line("judge", say("If $d ≥ T$ and $d > 0$, make $x$ a prototype and go to 3")),
        ]

    def caption(self, step: Step) -> Caption:
        match step.event:
            case Assigned(_, tied):
                sentence = say("Each object finds its nearest prototype.")
                return caption("assign", sentence, self.ties(tied))
            case Nominated(candidates):
                tie = any(x.tied and x.distance.value for x in candidates)
                return caption("nominate", self.nomination(step, candidates), earliest_wins(tie))
            case Judged(candidates, chosen):
                return caption("judge", self.verdict(step, candidates, chosen))
            case Finished():
                sentence = say("Each object is in the class of its nearest prototype.")
                return caption("end", done(len(self.prototypes(step))), sentence)
        return self.opening(step)

    def question(self, step: Step, then: Step) -> Question | None:
        match then.event:
            case Nominated((x,)) if x.distance.value:
                prompt = say("Which object is the farthest from its prototype?")
                return self.which_is_farthest(prompt, step, x.which, self.space.order)
            case Judged((x,), chosen):
                prompt = say("Does {x} become a prototype, so that we go on?", x=self.name(x.which))
                return yes_or_no(prompt, bool(chosen))
        return super().question(step, then)

    def nomination(self, step: Step, candidates: tuple[Match, ...]) -> Part:
        (x,) = candidates
        return say(
            "The farthest from its nearest prototype is {x}, at {d}.",
            x=self.name(x.which),
            d=self.far(step, x),
        )

    def verdict(self, step: Step, candidates: tuple[Match, ...], chosen: tuple[Match, ...]) -> Part:
        (x,) = candidates
        if not x.distance.value:
            return say("The greatest distance is 0: every object lies on a prototype. Stop.")
        value, t = self.value(step, x), equation(T, self.t(step, x.distance))
        if not chosen:
            return say(
                "{d} < {t}, so {x} is not far enough. Stop.", d=value, t=t, x=self.name(x.which)
            )
        new = z(len(self.prototypes(step)))
        return say(
            "{d} ≥ {t}, so {x} becomes the prototype {z}.",
            d=value,
            t=t,
            x=self.name(x.which),
            z=new,
        )

    def value(self, step: Step, x: Match) -> Number:
        assert step.t is not None
        return Number(x.distance.value, rival(x.distance, step.t))

    def far(self, step: Step, x: Match) -> Number:
        assert step.t is not None
        prototype = self.prototypes(step)[step.labels[x.which] - 1]
        return self.against(x.which, prototype, x.distance, step.t)

    def marks(self, step: Step) -> Marks:
        marks = self.common_marks(step)
        match step.event:
            case Assigned() | Finished():
                marks |= self.spokes(step, step.labels)
            case Nominated(candidates):
                shown, labels = candidates[:MOST_SPOKES], step.labels
                objects = [x.which for x in shown]
                to = self.canvas.project(self.prototypes(step)[labels[objects] - 1])
                links = Links("chosen", ends(self.xy[objects], to), labels[objects])
                values = [self.value(step, x) for x in shown] if len(shown) <= MOST_LABELLED else []
                marks |= self.spokes(step, labels) | self.measured("links", links, values)
                marks["current"] = self.rings("current", objects)
            case Judged(candidates, chosen):
                marks["current"] = self.rings(
                    "current", [x.which for x in (chosen or candidates)[:MOST_SPOKES]]
                )
        return marks

    def current(self, step: Step) -> int | None:
        match step.event:
            case Nominated((x,)) | Judged((x,)):
                return x.which
        return super().current(step)

    def tables(self, step: Step) -> list[Table]:
        event, labels = step.event, step.labels
        candidates = event.candidates if isinstance(event, Nominated | Judged) else ()
        focus = [x.which for x in candidates]
        if whole := self.whole_table(step, labels, focus):
            return whole
        if not isinstance(event, Nominated):
            return []
        prototypes, rows = self.prototypes(step), []
        for x in candidates[:MOST_LABELLED]:
            k = int(labels[x.which])
            cell = self.distance_cell(x.which, k, prototypes[k - 1], self.far(step, x))
            rows.append((Cell(self.name(x.which), x=x.which), Cell(z(k), label=k), cell))
        head = Cell(say("Object")), Cell(say("Prototype")), Cell(say("Distance"))
        return [Table(say("The farthest objects"), head, tuple(rows))]

    def chart(self) -> list[Series]:
        greatest = [
            max(x.distance.value for x in event.candidates) if isinstance(event, Judged) else None
            for event in (step.event for step in self.steps)
        ]
        return [
            self.series(T, [step.threshold for step in self.steps]),
            self.series(say("greatest $d$"), greatest, dots=True),
        ]

    def key_steps(self) -> list[int]:
        rounds = [at for at, step in enumerate(self.steps) if isinstance(step.event, Nominated)]
        second = next(at for at, step in enumerate(self.steps) if at and step.event != Measured())
        return [second, *spread(rounds, 4), len(self.steps) - 1]


class MaximinPerClassStory(MaximinStory):
    def choosing(self) -> list[Line]:
        return [
            Line("nominate", say("In each class, take the object farthest from its prototype")),
            Line("judge", say("Those with $d > T$ become prototypes; if any do, go to 3")),
        ]

    def question(self, step: Step, then: Step) -> Question | None:
        match then.event:
            case Nominated(candidates):
                x = max(candidates, key=lambda x: x.distance.value)
                k = int(step.labels[x.which])
                prompt = say("Which object of class {k} is the farthest from {z}?", k=k, z=z(k))
                return self.which_is_farthest(
                    prompt, step, x.which, (step.labels == k).nonzero()[0]
                )
            case Judged(candidates, chosen) if len(candidates) < MOST_OPTIONS:
                counts = [*range(1, len(candidates) + 1), 0]
                options = tuple(Option(str(n) if n else say("None, so we stop")) for n in counts)
                prompt = say("How many of the ringed objects become prototypes?")
                return Question(prompt, options, (counts.index(len(chosen)),))
        return super().question(step, then)

    def nomination(self, step: Step, candidates: tuple[Match, ...]) -> Part:
        listed = tuple(
            say("{x} at {d}", x=self.name(x.which), d=self.far(step, x))
            for x in candidates[:NEAREST_FEW]
        )
        return say(
            "The farthest in each class: {listed}.",
            listed=Listing(listed, "; ", len(candidates) > NEAREST_FEW),
        )

    def verdict(self, step: Step, candidates: tuple[Match, ...], chosen: tuple[Match, ...]) -> Part:
        if not chosen:
            x = max(candidates, key=lambda x: x.distance.value)
            t = equation(T, self.t(step, x.distance))
            return say(
                "Even the farthest is within reach: {d} ≤ {t}. Stop.", d=self.value(step, x), t=t
            )
        first = len(self.prototypes(step)) - len(chosen) + 1
        listed = tuple(
            say("{z} = {x} at {d}", z=z(k), x=self.name(x.which), d=self.value(step, x))
            for k, x in enumerate(chosen[:NEAREST_FEW], first)
        )
        nearest = min(chosen, key=lambda x: x.distance.value)
        return say_counted(
            "{n} object is beyond {t}, and becomes a prototype: {listed}.",
            "{n} objects are beyond {t}, and become prototypes: {listed}.",
            len(chosen),
            t=equation(T, self.t(step, nearest.distance)),
            listed=Listing(listed, "; ", len(chosen) > NEAREST_FEW),
        )
