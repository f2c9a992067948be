"""Maximin: the objects farthest from the prototypes become prototypes, while they are far."""

from collections.abc import Iterator
from dataclasses import dataclass

from .core.arrays import members_by_class
from .core.compare import ZERO, Match, exceeds
from .core.errors import Refused
from .core.partition import Partition, ThresholdSet
from .core.space import Pair, Space
from .core.steps import Beat, Event, Step


@dataclass(frozen=True, slots=True)
class Nominated(Event):
    """These objects are the farthest from their prototypes."""

    beat = Beat.CONSIDER
    candidates: tuple[Match, ...]


@dataclass(frozen=True, slots=True)
class Judged(Event):
    """Of the candidates, the `chosen` were far enough, and are now prototypes."""

    candidates: tuple[Match, ...]
    chosen: tuple[Match, ...]


def maximin(space: Space, fraction: float = 0.5, typical: str = "mean") -> Iterator[Step]:
    """Each round, the object farthest from its nearest prototype may become one."""
    state = Partition(space)
    yield state.begin()
    yield from state.take_farthest()
    while state.count > 1:
        state.next_round()
        rule = next_threshold(state, fraction, typical)
        yield state.set_threshold(rule)
        yield state.assign_all()
        x = space.farthest(state.nearest.distances)
        yield state.step(Nominated((x,)))
        if exceeds(rule.t, x.distance) or not exceeds(x.distance, ZERO):
            yield state.step(Judged((x,), chosen=()))
            break
        state.add_prototype(x.which)
        yield state.step(Judged((x,), chosen=(x,)))
    state.assign_all()
    yield state.finish()


def maximin_per_class(space: Space, fraction: float = 0.5, typical: str = "mean") -> Iterator[Step]:
    """MAXMIN: each round, the farthest object of every class may become a prototype."""
    state = Partition(space)
    yield state.begin()
    yield from state.take_farthest()
    while state.count > 1:
        state.next_round()
        rule = next_threshold(state, fraction, typical)
        yield state.set_threshold(rule)
        yield state.assign_all()
        classes = members_by_class(state.labels.now, space.order).values()
        candidates = tuple(space.farthest(state.nearest.distances, among) for among in classes)
        yield state.step(Nominated(candidates))
        chosen = tuple(x for x in candidates if exceeds(x.distance, rule.t))
        for x in chosen:
            state.add_prototype(x.which)
        yield state.step(Judged(candidates, chosen))
        if not chosen:
            break
    state.assign_all()
    yield state.finish()


def next_threshold(state: Partition, fraction: float, typical: str) -> ThresholdSet:
    """T is a fraction of the mean distance between prototypes, or of d(Z1, Z2)."""
    if not fraction >= 0 or typical not in ("mean", "first-pair"):
        raise Refused("The fraction must be 0 or more, of the mean or of the first-pair distance.")
    if typical == "first-pair" or state.count == 2:
        z1, z2 = state.leaders[:2].tolist()
        pair = Pair(z1, z2, state.space.distances_from(z1).item(z2))
        return ThresholdSet("first-pair", fraction, pair.distance, pair)
    pairs = state.count * (state.count - 1) / 2
    return ThresholdSet("mean", fraction, state.between_prototypes * (1 / pairs))
