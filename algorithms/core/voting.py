"""The state of valley seeking: neighbours, their votes, and the penalty J."""

from dataclasses import dataclass

import numpy as np

from .arrays import Ints
from .compare import Measure
from .history import History, Snapshot
from .neighbourhoods import neighbourhoods
from .space import Space
from .steps import NOBODY, Beat, Event, Finished, State, Status, Step


@dataclass(frozen=True, slots=True)
class Vote:
    """The `winner` has `most` of the `voters`, and was `tied` if another class has as many."""

    own: int
    winner: int
    most: int
    voters: int
    tied: bool


@dataclass(frozen=True, slots=True)
class Scattered(Event):
    """The objects have their first classes, and so many `pairs` of them are neighbours."""

    beat = Beat.MILESTONE
    pairs: int


@dataclass(frozen=True, slots=True)
class Polled(Event):
    """The neighbours of object x are counted. `coming` is the classes that the pass will leave."""

    beat = Beat.CONSIDER
    x: int
    coming: Snapshot


@dataclass(frozen=True, slots=True)
class Voted(Event):
    x: int
    coming: Snapshot
    vote: Vote


@dataclass(frozen=True, slots=True)
class Swept(Event):
    """A pass is over, and this many objects have `moved`."""

    beat = Beat.MILESTONE
    moved: int


@dataclass(frozen=True, slots=True)
class Settled(Finished):
    """In a cycle, the classes are those left by pass `since`, and the `restless` keep moving."""

    since: int = 0
    restless: Ints | None = None


class Neighbours(State):
    def __init__(self, space: Space, r: Measure, labels: Ints) -> None:
        super().__init__(space)
        self.r = r
        self.around = neighbourhoods(space, r, closed=False)
        self.pairs = sum(map(len, self.around)) // 2
        self.labels.replace(labels)
        self.coming = History(self.labels.now)
        self.moved = NOBODY
        self.penalty = sum(self._strangers(x) for x in range(space.size)) // 2
        self._before = self.labels.now.copy()
        self._seen = {self.labels.now.tobytes(): 0}
        # A vote is counted again only when something in the neighbourhood has changed.
        self._votes: dict[int, Vote] = {}
        self._stirred = np.ones(space.size, dtype=bool)

    def step(self, event: Event) -> Step:
        return Step(event, self.round, self.labels.snapshot, t=self.r, criterion=self.penalty)

    def vote(self, x: int) -> Vote:
        """An object keeps its class if that is among the leaders; else the lowest leader wins."""
        if self._stirred[x]:
            own, voters = self.labels.now.item(x), self.labels.now[self.around[x]]
            self.space.spend(10_000 + 5 * len(voters))
            votes = np.bincount(voters, minlength=own + 1)
            leader = int(votes.argmax())
            winner = own if votes[own] == votes[leader] else leader
            tied = len(voters) > 0 and bool(np.count_nonzero(votes == votes[leader]) > 1)
            self._votes[x] = Vote(own, winner, votes.item(leader), len(voters), tied)
            self._stirred[x] = False
        return self._votes[x]

    def decide(self, x: int, vote: Vote, *, at_once: bool) -> Step:
        self.coming.set(x, vote.winner)
        if at_once and vote.winner != vote.own:
            self._move(x, vote.winner)
        return self.step(Voted(x, self.coming.snapshot, vote))

    def end_pass(self) -> Step:
        for x in np.flatnonzero(self.coming.now != self.labels.now).tolist():
            self._move(x, self.coming.now.item(x))
        self.moved = np.flatnonzero(self.labels.now != self._before)
        self._before = self.labels.now.copy()
        return self.step(Swept(len(self.moved)))

    def came_back(self) -> bool:
        return self._seen.setdefault(self.labels.now.tobytes(), self.round) < self.round

    def finish(self, status: Status) -> Step:
        since = self._seen.get(self.labels.now.tobytes(), 0)
        return self.step(Settled(status, since=since, restless=self.moved))

    def _strangers(self, x: int) -> int:
        return int(np.count_nonzero(self.labels.now[self.around[x]] != self.labels.now[x]))

    def _move(self, x: int, label: int) -> None:
        self.space.spend(15_000 + 10 * len(self.around[x]))
        self.penalty -= self._strangers(x)
        self.labels.set(x, label)
        self.penalty += self._strangers(x)
        self._stirred[self.around[x]] = self._stirred[x] = True
