"""A story turns the steps of one run into scenes. Each family of algorithms has its own."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import numpy as np

from clustersteps.algorithms import Space, Step
from clustersteps.algorithms.core.arrays import Floats, Ints
from clustersteps.algorithms.core.compare import Measure
from clustersteps.algorithms.core.steps import Beat, Finished
from clustersteps.data.dataset import Dataset
from clustersteps.text import Exact, Listing, Number, Part, say, say_counted

from .canvas import Canvas
from .formulas import WorkedDistance, d, fits_a_line, rival, whole_square
from .model import Cell, Dots, Labels, Line, Links, Marks, Plot, Question, Scene, Series, Table
from .result import result_table

MOST_LISTED = 6
MOST_ASKED = 300
MOST_WORKED = 300


@dataclass(frozen=True)
class Stage:
    """A run to be told: `options` are the arguments that its generator was given."""

    dataset: Dataset
    space: Space
    steps: Sequence[Step]
    options: Mapping[str, Any]
    along: tuple[int, int] | None = None
    is_grouped: bool = False


class Caption(NamedTuple):
    """The key of the pseudocode's lit line, and the sentence."""

    line: str
    sentence: Part


def caption(line: str, *sentences: Part | None) -> Caption:
    return Caption(line, Listing(tuple(s for s in sentences if s is not None), " "))


class Story(ABC):
    def __init__(self, stage: Stage) -> None:
        self.dataset, self.space, self.steps = stage.dataset, stage.space, stage.steps
        self.options = stage.options
        self.canvas = Canvas(stage.dataset, stage.space, stage.along, self.also_in_view())
        self.xy = self.canvas.xy
        self.name = stage.dataset.name
        self.asks = self.space.size <= MOST_ASKED and not stage.is_grouped

    @property
    def limit(self) -> Measure:
        """The radius or threshold of a run that keeps one from start to end."""
        assert self.steps[0].t is not None
        return self.steps[0].t

    @abstractmethod
    def pseudocode(self) -> list[Line]: ...

    @abstractmethod
    def caption(self, step: Step) -> Caption: ...

    @abstractmethod
    def marks(self, step: Step) -> Marks:
        """What the plot shows besides the objects."""

    @abstractmethod
    def gauge(self, step: Step) -> Part: ...

    @abstractmethod
    def question(self, step: Step, then: Step) -> Question | None:
        """What to ask between these two steps, if `then` decides something."""

    def conventions(self) -> Part | None:
        """What someone working by hand must know besides the pseudocode."""
        return None

    def tables(self, step: Step) -> list[Table]:
        return []

    def written_tables(self, step: Step) -> list[Table]:
        """Those that a student would write down at this step."""
        return self.tables(step)

    def chart(self) -> list[Series]:
        return []

    def class_name(self, label: int) -> str:
        """Known classes go by their names."""
        is_known = any(option is self.dataset.labels for option in self.options.values())
        return self.dataset.class_names[label - 1] if is_known else str(label)

    def colours(self, step: Step) -> Ints:
        """The class whose marker each object wears."""
        return step.labels

    def summary(self) -> dict[str, Any]:
        """The result, for `--json`."""
        last = self.steps[-1]
        prototypes = last.prototypes
        optional = {
            "prototypes": None if prototypes is None else prototypes.tolist(),
            "threshold": last.threshold,
            "criterion": last.criterion,
        }
        return {
            "features": list(self.dataset.features) if self.dataset.distances is None else [],
            "labels": last.labels.tolist(),
            "status": last.status,
            "steps": len(self.steps),
            **{key: value for key, value in optional.items() if value is not None},
        }

    def also_in_view(self) -> Floats | None:
        """Points of the space, other than the objects, that the axes must take in."""
        return None

    def current(self, step: Step) -> int | None:
        return getattr(step.event, "x", None)

    def key_steps(self) -> list[int]:
        """The steps that tell the run in a few pictures: the ends of its passes."""
        return [*spread(self.pass_ends(), 5), len(self.steps) - 1]

    def pass_ends(self) -> list[int]:
        """The steps after which another pass begins."""
        return [at for at, (a, b) in enumerate(pairwise(self.steps)) if a.round != b.round]

    def plots(self, step: Step, labels: Ints) -> tuple[Plot, ...]:
        marks: Marks = {"objects": Dots("object", self.xy, labels)}
        if self.canvas.names:
            marks["names"] = self.canvas.names
        if (x := self.current(step)) is not None:
            marks["current"] = self.rings("current", [x])
            if not self.canvas.names:
                marks["name"] = self.texts("name", self.xy[[x]], [self.name(x)])
        return (Plot(self.canvas.axes, marks | self.marks(step)),)

    def scene(self, at: int) -> Scene:
        step = self.steps[at]
        labels, tables = self.colours(step), self.tables(step)
        if isinstance(step.event, Finished):
            tables = [*self.result(step), *tables]
        line, sentence = self.caption(step)
        plots = self.plots(step, labels)
        gauge, question = self.gauge(step), self.asked(at)
        return Scene(line, sentence, gauge, labels, self.current(step), plots, (*tables,), question)

    def asked(self, at: int) -> Question | None:
        step = self.steps[at]
        if not self.asks or step.status:
            return None
        question = self.question(step, self.steps[at + 1])
        if question is None or len(question.options) == len(question.right):
            return None
        return replace(question, at_once=step.event.beat is Beat.CONSIDER)

    def result(self, step: Step, *, scored: bool = True) -> list[Table]:
        """The answer and, if `scored`, how good it is."""
        return [result_table(self.dataset, self.space, step, self.class_name, scored)]

    def names(self, objects: Sequence[int] | Ints) -> Listing:
        shown = tuple(self.name(int(x)) for x in objects[:MOST_LISTED])
        return Listing(shown, more=len(objects) > MOST_LISTED)

    def distance(self, x: int, point: Floats, value: float, other: float | None = None) -> Number:
        """The distance from object x to a point, as a root where the coordinates are whole."""
        a, b = tuple(self.space.points[x].tolist()), tuple(point.tolist())
        return Number(value, other, whole_square(self.space.metric, a, b))

    def against(self, x: int, point: Floats, distance: Measure, other: Measure) -> Number:
        return self.distance(x, point, distance.value, rival(distance, other))

    def worked_cell(self, x: int, to: Part, point: Floats, number: Number) -> Cell:
        """The distance from object x to a point called `to`, with its formula."""
        space, worked = self.space, None
        is_short = space.size <= MOST_WORKED and fits_a_line(space.metric, space.features)
        if is_short and not space.metric.is_given:
            a, b = tuple(space.points[x].tolist()), tuple(point.tolist())
            worked = WorkedDistance(d(self.name(x), to), space.metric, a, b, number)
        return Cell(Number(number.value, number.rival), worked)

    def parameter(self, option: str, found: Measure, beside: Measure | None = None) -> Part:
        """A given number reads as typed, and a found one differs from the one `beside` it."""
        if isinstance(given := self.options[option], str):
            return Number(found.value, rival(found, beside) if beside else None)
        return Exact(given)

    def rings(
        self,
        role: Literal["current", "flagged", "coming"],
        objects: Sequence[int] | Ints,
        label: int = 0,
    ) -> Dots:
        return Dots(role, self.xy[np.asarray(objects, dtype=int)], np.full(len(objects), label))

    def texts(self, role: Literal["name", "value"], at: Floats, texts: Sequence[Part]) -> Labels:
        return Labels(role, at, tuple(texts), np.zeros(len(at), dtype=int))

    def measured(self, key: str, links: Links, values: Sequence[Part]) -> Marks:
        """Links with a number at the middle of each."""
        middles = (links.ends[:, :2] + links.ends[:, 2:])[: len(values)] / 2
        return {key: links, f"{key} values": self.texts("value", middles, values)}

    def series(self, name: Part, values: Sequence[float | None], *, dots: bool = False) -> Series:
        return Series(name, np.array(values, dtype=float), "dots" if dots else "line")


def ends(a: Floats, b: Floats) -> Floats:
    """Segments from a to b; either may be one point."""
    return np.hstack(np.broadcast_arrays(np.atleast_2d(a), np.atleast_2d(b)))


def spread(items: list[int], count: int) -> list[int]:
    """At most `count` of the items, evenly spaced, with the first and the last."""
    if len(items) <= count:
        return items
    return [items[round(at)] for at in np.linspace(0, len(items) - 1, count)]


def done(classes: int) -> Part:
    return say_counted("Done: {n} class.", "Done: {n} classes.", classes)


def earliest_wins(tied: bool) -> Part | None:
    return say("It was a tie, and the earliest object wins.") if tied else None


def lowest_wins(tied: bool) -> Part | None:
    return say("It was a tie, and the lowest class number wins.") if tied else None
