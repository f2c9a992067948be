"""What a generator yields: the state of the run, and the event that led to it."""

from dataclasses import dataclass, field
from enum import Enum
from typing import ClassVar, Literal

import numpy as np

from .arrays import Floats, Ints
from .compare import Match, Measure
from .history import History, Snapshot
from .space import Space

Status = Literal["converged", "cycle", "limit"]
NOBODY: Ints = np.empty(0, dtype=int)


class Beat(Enum):
    """A decision has two beats. Long runs show milestones, some verdicts and nothing else."""

    CONSIDER = 1
    VERDICT = 2
    MILESTONE = 3


@dataclass(frozen=True, slots=True)
class Event:
    """What has just happened, with its numbers."""

    beat: ClassVar[Beat] = Beat.VERDICT


@dataclass(frozen=True, slots=True)
class Considered(Event):
    """Object x is measured against the prototypes."""

    beat = Beat.CONSIDER
    x: int


@dataclass(frozen=True, slots=True)
class Measured(Event):
    """Every object is measured against the prototypes."""

    beat = Beat.CONSIDER


@dataclass(frozen=True, slots=True)
class Joined(Event):
    """Object x goes to the class of its nearest prototype."""

    x: int
    nearest: Match


@dataclass(frozen=True, slots=True)
class Assigned(Event):
    """Every object goes to its nearest prototype: some `moved`, and some were `tied`."""

    moved: int
    tied: Ints


@dataclass(frozen=True, slots=True)
class Finished(Event):
    """The run is over. The `misplaced` are nearer to another prototype than to their own."""

    beat = Beat.MILESTONE
    status: Status = "converged"
    misplaced: Ints = field(default_factory=NOBODY.copy)


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """One moment of a run. Steps never change, so they can be kept in a list."""

    event: Event
    round: int
    _labels: Snapshot = field(repr=False)
    _prototypes: Snapshot | Floats | None = field(default=None, repr=False)
    leaders: Ints | None = None
    t: Measure | None = None
    criterion: float | None = None

    @property
    def labels(self) -> Ints:
        """Each object's class, counted from 1; 0 while it has none."""
        return self._labels.array()

    @property
    def prototypes(self) -> Floats | None:
        """Row k − 1 is class k's prototype. Where they are objects, `leaders` says which."""
        stored = self._prototypes
        return stored.array() if isinstance(stored, Snapshot) else stored

    @property
    def threshold(self) -> float | None:
        return None if self.t is None else self.t.value

    @property
    def status(self) -> Status | None:
        """How the run ended, on its last step."""
        return self.event.status if isinstance(self.event, Finished) else None


class State:
    """The working state of a run. Its methods change it and return the step to yield."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.labels = History(np.zeros(space.size, dtype=np.int32))
        self.round = 0

    def step(self, event: Event) -> Step:
        return Step(event, self.round, self.labels.snapshot)

    def next_round(self) -> None:
        self.round += 1
