"""What the stories of moving centres share: assigning to them, and taking means."""

import numpy as np

from clustersteps.algorithms import Step
from clustersteps.algorithms.core.arrays import Floats, Ints
from clustersteps.text import Listing, Number, Part, Vector, say, say_counted
from clustersteps.text.terms import Worked, bracket, over, plus

from .canvas import MOST_NAMED
from .formulas import MOST_TERMS, equation, z
from .model import Cell, Line, Table
from .prototypes import MOST_LABELLED, NEAREST_FEW, PrototypeStory

ASSIGN = Line("assign", say("Put each object in the class of its nearest centre"))
MEASURE = Line("measure", say("Measure from each object to each centre"))


class CentreStory(PrototypeStory):
    def centre(self, step: Step, k: int) -> Part:
        return equation(z(k), Vector(tuple(self.prototypes(step)[k - 1].tolist()), most=4))

    def centres(self, step: Step, objects: Ints | None = None) -> Listing:
        """The first few, and which `objects` they stand on."""
        centres, listed = self.prototypes(step), []
        for k, centre in enumerate(centres[:NEAREST_FEW].tolist(), 1):
            where: Part = Vector(tuple(centre), most=4)
            if objects is not None:
                where = equation(self.name(int(objects[k - 1])), where)
            listed.append(equation(z(k), where))
        return Listing(tuple(listed), more=len(centres) > NEAREST_FEW)

    def assignment(self, step: Step, moved: int) -> Part:
        if step.round == 1:
            return say("Each object goes to its nearest centre.")
        if not moved:
            return say("Each object is already in the class of its nearest centre.")
        return say_counted("{n} object changes class.", "{n} objects change class.", moved)

    def centre_table(self, step: Step, *, are_means: bool = False) -> Table:
        labels, stayed = step.labels, getattr(step.event, "zero", ())
        rows = (
            self.centre_row(k, centre, np.flatnonzero(labels == k), are_means and k not in stayed)
            for k, centre in enumerate(self.prototypes(step)[:MOST_LABELLED], 1)
        )
        return Table(say("The centres"), self.centre_head(), tuple(rows))

    def centre_head(self) -> tuple[Cell, ...]:
        return Cell(""), Cell(say("Objects")), *map(Cell, self.dataset.features[:MOST_TERMS])

    def centre_row(self, k: int, centre: Floats, members: Ints, is_mean: bool) -> tuple[Cell, ...]:
        points = self.space.points[members]
        cells = (
            Cell(value, mean_written(points[:, j], value) if is_mean and len(members) else None)
            for j, value in enumerate(centre[:MOST_TERMS].tolist())
        )
        return Cell(z(k), label=k), Cell(len(members)), *cells


def mean_written(values: Floats, mean: float) -> Part:
    total = bracket(plus(*values.tolist())) if len(values) <= MOST_NAMED else float(values.sum())
    return Worked(None, over(total, float(len(values))), Number(mean))


def some_centres(classes: tuple[int, ...]) -> Listing:
    return Listing((*map(z, classes[:NEAREST_FEW]),), more=len(classes) > NEAREST_FEW)


def kept_zero(classes: tuple[int, ...]) -> Part | None:
    if not classes:
        return None
    return say(
        "A centre that would be zero has no direction, and stays: {centres}.",
        centres=some_centres(classes),
    )
