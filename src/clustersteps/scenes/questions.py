"""The usual shapes of a question: yes or no, which class, which object."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import numpy as np

from clustersteps.algorithms.core.arrays import Floats, Ints
from clustersteps.text import Part, say

from .canvas import Canvas
from .model import Option, Question

# One for each digit key.
MOST_OPTIONS = 9


def yes_or_no(
    prompt: Part, holds: bool, why: Part | None = None, about: Option | None = None
) -> Question:
    options = Option(say("Yes")), Option(say("No"))
    return Question(prompt, options, (0 if holds else 1,), why, about)


def do_we_stop(stops: bool, why: Part | None = None) -> Question:
    return yes_or_no(say("Do we stop?"), stops, why)


def pick(
    prompt: Part,
    right: Sequence[int],
    rivals: Iterable[int],
    option: Callable[[int], Option],
    why: Part | None = None,
) -> Question:
    """The `right` ones among the first `rivals` that fit, in an order that tells nothing."""
    offered = sorted([*dict.fromkeys([*right, *rivals])][:MOST_OPTIONS])
    return Question(prompt, tuple(map(option, offered)), tuple(map(offered.index, right)), why)


def which_class(
    who: Part,
    classes: Sequence[int],
    right: int,
    places: Callable[[int], Floats],
    name: Callable[[int], str] = str,
    why: Part | None = None,
) -> Question:
    """`places(k)` is where a click means class k."""

    def option(k: int) -> Option:
        return Option(say("Class {k}", k=name(k)), places(k), k)

    return pick(say("Which class takes {x}?", x=who), [right], classes, option, why)


def which_object(prompt: Part, canvas: Canvas, right: int, among: Ints, doubt: Floats) -> Question:
    """The wrong options are those of `among` with the least `doubt`: the most tempting."""
    rivals = among[np.argsort(doubt[among], kind="stable")].tolist()
    return pick(prompt, [right], rivals, partial(an_object, canvas))


def an_object(canvas: Canvas, x: int) -> Option:
    return Option(canvas.dataset.name(x), canvas.xy[[x]])
