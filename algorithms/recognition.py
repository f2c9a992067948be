"""Recognition: given objects with classes, find the class of a new one.

`labels` has each object's class, from 1; an object with 0 takes no part. Queries and given
prototypes are in the data's own units.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .core.arrays import Ints, members_by_class
from .core.centres import mean
from .core.compare import Match, Measures, exceeds, least, ranked
from .core.errors import Refused
from .core.history import History
from .core.space import Space
from .core.starts import count_distinct
from .core.steps import Beat, Event, Finished, Step
from .kmeans import kmeans

Placed = Sequence[tuple[int, Sequence[float]]]


class Prototypes(NamedTuple):
    """Points in class order, and the class of each."""

    points: Measures
    classes: Ints


class Ballot(NamedTuple):
    """`votes` by class, in the order of each class's nearest voter."""

    votes: dict[int, int]
    winner: int
    tied: bool


@dataclass(frozen=True, slots=True)
class Taught(Event):
    """The rule is ready, with its prototypes if it has any."""

    beat = Beat.MILESTONE
    prototypes: Prototypes | None


@dataclass(frozen=True, slots=True)
class Queried(Event):
    """New object number `query` is measured against the prototypes, or against all objects."""

    beat = Beat.CONSIDER
    query: int
    distances: Measures


@dataclass(frozen=True, slots=True)
class Ranked(Event):
    """The `voters` are the q nearest; `tied` if the next one is as near as the last of them."""

    beat = Beat.CONSIDER
    query: int
    distances: Measures
    voters: Ints
    tied: bool


@dataclass(frozen=True, slots=True)
class Counted(Event):
    beat = Beat.CONSIDER
    query: int
    distances: Measures
    voters: Ints
    ballot: Ballot


@dataclass(frozen=True, slots=True)
class Classified(Event):
    """The verdict: by the `nearest` prototype, or by a `ballot` of the `voters`."""

    query: int
    distances: Measures
    label: int
    nearest: Match | None = None
    voters: Ints | None = None
    ballot: Ballot | None = None


@dataclass(frozen=True, slots=True)
class Recognised(Finished):
    """`verdicts` has a class for each query."""

    verdicts: tuple[int, ...] = ()


def nearest_prototype(
    space: Space, labels: ArrayLike, queries: ArrayLike, prototypes: Placed | str = "found"
) -> Iterator[Step]:
    """One prototype a class: its mean, unless one is given."""
    state = Classifier(space, labels, queries)
    found = state.prototypes(prototypes, per_class=1)
    if len(set(found.classes.tolist())) < len(found.classes):
        raise Refused("This rule takes one prototype a class. For more, use several prototypes.")
    yield from by_prototypes(state, found)


def several_prototypes(
    space: Space,
    labels: ArrayLike,
    queries: ArrayLike,
    per_class: int = 2,
    prototypes: Placed | str = "found",
) -> Iterator[Step]:
    """A class is as near as its nearest prototype. K-means finds those that are not given."""
    state = Classifier(space, labels, queries)
    yield from by_prototypes(state, state.prototypes(prototypes, per_class))


def by_prototypes(state: "Classifier", prototypes: Prototypes) -> Iterator[Step]:
    targets = state.space.metric.prepare(prototypes.points)
    yield state.step(Taught(prototypes))
    for query in state.each_query():
        distances = state.space.between(state.queries[[query]], targets)[0]
        yield state.step(Queried(query, distances))
        nearest = least(distances)
        label = int(prototypes.classes[nearest.which])
        tied = bool((prototypes.classes[~exceeds(distances, nearest.distance)] != label).any())
        yield state.classify(Classified(query, distances, label, nearest._replace(tied=tied)))
    yield state.finish()


def neighbours(space: Space, labels: ArrayLike, queries: ArrayLike, q: int = 3) -> Iterator[Step]:
    """The q nearest objects vote."""
    state = Classifier(space, labels, queries)
    if not 1 <= q <= len(state.known):
        raise Refused(
            "q = {q} must be from 1 to the number of objects with a class, which is {size}.",
            q=q,
            size=len(state.known),
        )
    yield state.step(Taught(None))
    for query in state.each_query():
        distances = space.between(state.queries[[query]], space.objects)[0]
        yield state.step(Queried(query, distances))
        nearest = state.known[ranked(distances[state.known], q + 1)]
        voters = nearest[:q]
        tied = len(nearest) > q and not exceeds(
            distances.item(nearest[q]), distances.item(voters[-1])
        )
        yield state.step(Ranked(query, distances, voters, tied))
        ballot = count_votes(state.labels[voters])
        yield state.step(Counted(query, distances, voters, ballot))
        yield state.classify(Classified(query, distances, ballot.winner, None, voters, ballot))
    yield state.finish()


def count_votes(classes: Ints) -> Ballot:
    """The voters come nearest first, so a tie goes to the class with the nearest voter."""
    votes: dict[int, int] = {}
    for label in classes.tolist():
        votes[label] = votes.get(label, 0) + 1
    leaders = [label for label, count in votes.items() if count == max(votes.values())]
    return Ballot(votes, leaders[0], len(leaders) > 1)


def leave_one_out(space: Space, labels: Ints, tested: Ints, qs: Sequence[int]) -> list[float]:
    """For each q, the share of the `tested` objects that the other objects classify rightly."""
    known = space.order[labels[space.order] > 0]
    right = np.zeros(len(qs))
    for x in tested.tolist():
        others = known[known != x]
        classes = labels[others[ranked(space.distances_from(x)[others], max(qs))]]
        right += [count_votes(classes[:q]).winner == labels[x] for q in qs]
    return [count / len(tested) for count in right.tolist()]


class Classifier:
    """What every rule needs: the known classes, the queries, and the verdicts so far."""

    def __init__(self, space: Space, labels: ArrayLike, queries: ArrayLike) -> None:
        self.space = space
        self.labels = space.known_classes(labels)
        self.known = space.order[self.labels[space.order] > 0]
        self.queries = space.metric.prepare(space.place(queries))
        self.round = 0
        self._snapshot = History(self.labels).snapshot
        self._verdicts: list[int] = []

    def step(self, event: Event) -> Step:
        return Step(event, self.round, self._snapshot)

    def each_query(self) -> Iterator[int]:
        for query in range(len(self.queries)):
            self.round += 1
            yield query

    def classify(self, event: Classified) -> Step:
        self._verdicts.append(event.label)
        return self.step(event)

    def finish(self) -> Step:
        return self.step(Recognised(verdicts=tuple(self._verdicts)))

    def prototypes(self, placed: Placed | str, per_class: int) -> Prototypes:
        """A class that has no prototype placed by hand has its own found."""
        space, found = self.space, []
        given: dict[int, list[Sequence[float]]] = {}
        for label, point in () if isinstance(placed, str) else placed:
            given.setdefault(label, []).append(point)
        classes = members_by_class(self.labels, space.order)
        if strays := sorted(given.keys() - classes.keys()):
            raise Refused("A prototype is given for class {k}, which has no objects.", k=strays[0])
        for label, members in classes.items():
            if label in given:
                found.append(space.place(given[label]))
            else:
                centres = [mean(space, group) for group in self._groups(members, per_class)]
                found.append(Measures(*np.stack([(c.value, c.error) for c in centres], axis=1)))
        points = Measures(np.vstack([f.value for f in found]), np.vstack([f.error for f in found]))
        if not space.metric.is_norm and not points.value.any(axis=1).all():
            raise Refused("A zero vector has no direction, so its cosine distance is undefined.")
        return Prototypes(points, np.repeat(list(classes), [len(f.value) for f in found]))

    def _groups(self, members: Ints, count: int) -> list[Ints]:
        """K-means inside one class, with fewer groups if it has few distinct objects."""
        if count == 1:
            return [members]
        inside = self.space.only(members)
        *_, last = kmeans(inside, count_distinct(inside, count), "farthest-first")
        self.space.allowance = inside.allowance
        return [members[group] for group in members_by_class(last.labels, inside.order).values()]
