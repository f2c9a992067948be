"""What the registry knows of one algorithm."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from algorithms import Space, Step
from data.dataset import MOST_OBJECTS
from scenes.story import Story
from words import Text

from .settings import Quantity, Setting


class Dial(NamedTuple):
    """The main parameter, which is dragged inside the player.

    `reach` gives the slider's top end. `found` reads the number that a named rule came to.
    """

    setting: Quantity
    symbol: Text
    reach: Callable[[Space], float]
    found: Callable[[Step], float | None] = lambda last: last.threshold


@dataclass(frozen=True, eq=False)
class Method:
    """`generator` is called with a space and with the values of the `settings`, by name."""

    name: str
    page: str
    title: Text
    generator: Callable[..., Iterator[Step]]
    story: type[Story]
    settings: tuple[Setting, ...]
    dial: Dial
    sample: str
    most_objects: int = MOST_OBJECTS
