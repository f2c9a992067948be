"""What the player asks for, and what that does to the viewer's choices."""

from secrets import randbelow
from typing import Any

import numpy as np

from clustersteps.algorithms import Refused
from clustersteps.homework.problems import Request, problem
from clustersteps.lab.pairs import SECOND
from clustersteps.session import drawing
from clustersteps.session.links import LAST, fields_of
from clustersteps.settings.known_classes import LABELS, QUERY, tidied
from clustersteps.settings.objects import spelled_points
from clustersteps.text import reason, say
from clustersteps.topics.registry import LAB

from .choices import Choices, Place
from .runs import run_of

ONWARD = {
    LAB: say("Other orders"),
    "recognition": say("Classify new objects"),
    "class-types": say("Class types"),
}


def obey(mine: Choices, page: str, changes: dict[str, Any]) -> None:
    """What is not one of the `ACTIONS` is a setting."""
    try:
        for name, value in changes.items():
            if name in ACTIONS:
                ACTIONS[name](mine, page, value)
            else:
                mine.choose(page, {name: str(value)})
    except Refused as refused:
        mine.notices.append(reason(refused))


def _second_order(mine: Choices, page: str, order: str) -> None:
    """The right run's strip was dragged. It has its own order only if that is what differs."""
    if mine.on(page).lab.get("differs", "order") == "order":
        mine.choose_second({"order": str(order)})
    else:
        mine.choose(page, {"order": str(order)})


def _onward(mine: Choices, page: str, to: str) -> None:
    if to == LAB:
        mine.study(page)
        mine.heading = LAB
    elif to in ONWARD:
        mine.carry(run_of(mine.spec(page)), to)


def _click(mine: Choices, page: str, xy: list[float]) -> None:
    """A new object starts its steps afresh, unless the viewer is watching results."""
    chosen, run = mine.on(page), run_of(mine.spec(page))
    if chosen.place.step != LAST:
        chosen.place = Place(step=1)
    point = tidied(run.story.canvas.lift(np.array([xy])), run.spec.dataset)
    mine.choose(page, {QUERY.name: spelled_points(point)})


def _draw(mine: Choices, page: str, on: bool) -> None:
    mine.drawing, mine.sketch = bool(on), None
    if on:
        mine.on(page).place = Place(LAST)


def _edit(mine: Choices, page: str, edit: dict[str, Any]) -> None:
    spec, settings = mine.spec(page), mine.on(page).settings
    dataset = drawing.drawn(spec, edit)
    if dataset != spec.dataset:
        if QUERY.name in spec.fields:
            settings[QUERY.name] = spec.fields[QUERY.name]
        settings.pop(LABELS.name, None)
        mine.edit_data(spec.dataset, dataset)
    if edit.get("anchors") is not None:
        mine.choose(page, drawing.anchored(spec, dataset, edit["anchors"]))


def _view(mine: Choices, page: str, number: int | None) -> None:
    """Go to another view of the lesson in hand, or leave it."""
    if mine.giving and number is not None:
        mine.teach(mine.giving, max(0, number))
    else:
        mine.giving = None


def _view_end(mine: Choices, page: str, number: int) -> None:
    _view(mine, page, number)
    mine.on(mine.heading or page).place.step = LAST


def _problem(mine: Choices, page: str, _: object) -> None:
    """A problem like those on the exercise sheets, with this run's metric and named choices."""
    spec = mine.spec(page)
    (fresh,) = problem(spec.method, Request.like(spec), randbelow(2**32))
    mine.open(page, fields_of(fresh))


ACTIONS: dict[str, Any] = {
    "shuffle": lambda mine, page, _: mine.shuffle(page),
    SECOND + "order": _second_order,
    "next": _onward,
    "click": _click,
    "draw": _draw,
    "edit": _edit,
    "view": _view,
    "view-end": _view_end,
    "problem": _problem,
}
