"""Experiments with the order, cut into short jobs that any process can run."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import islice, permutations
from math import factorial
from typing import Any

import numpy as np

from clustersteps.algorithms import Refused, Space, Step
from clustersteps.algorithms.core.arrays import Ints
from clustersteps.algorithms.core.shuffles import shuffled
from clustersteps.runs.run import ALLOWANCE
from clustersteps.runs.spec import RunSpec
from clustersteps.settings.kinds import Quantity
from clustersteps.settings.objects import numbered
from clustersteps.text import Part, say, say_counted

from .batched import Twin, kmeans_twin, threshold_twin
from .orders import Outcome, every_threshold_order, partitions, tally

TWINS: dict[str, Callable[..., Twin | None]] = {"threshold": threshold_twin, "kmeans": kmeans_twin}
COUNTERS = {"threshold": every_threshold_order}

# Work is counted, like a run's allowance, in rough nanoseconds.
PATIENCE = 6e10
UNASKED = 6e9
JOB = 2.5e8
MOST_LABELS = 20_000_000
MOST_PERMUTED = 7
MOST_COUNTED = 10
USUAL = 1000

RUNS = Quantity(
    "runs",
    say("Orders to run"),
    "auto",
    {"auto": say("As many as are quick"), "all": say("Every order")},
    low=1,
    high=10_000,
    whole=True,
)

Worker = Callable[[Sequence[Callable[[], Any]]], list[Any]]


def here(jobs: Sequence[Callable[[], Any]]) -> list[Any]:
    return [job() for job in jobs]


@dataclass(frozen=True, eq=False)
class Census:
    """What so many `orders` lead to: all that there are if `exact`, or else seeded ones."""

    outcomes: list[Outcome]
    orders: int
    exact: bool

    def sentence(self) -> Part:
        """It always says whether the figures are exact or sampled."""
        found = say_counted("{n} partition", "{n} partitions", len(self.outcomes))
        if self.exact:
            return say_counted(
                "Exact: {found} from the {n} possible order.",
                "Exact: {found} from all {n} possible orders.",
                self.orders,
                found=found,
            )
        return say_counted(
            "Sampled: {found} from {n} random order.",
            "Sampled: {found} from {n} random orders.",
            self.orders,
            found=found,
        )

    def summary(self) -> dict[str, Any]:
        def spelled(outcome: Outcome) -> str:
            order = outcome.witness
            return numbered(
                shuffled(len(outcome.labels), [order])[0] if isinstance(order, int) else list(order)
            )

        outcomes = [
            {"labels": o.labels.tolist(), "count": o.count, "order": spelled(o)}
            for o in self.outcomes
        ]
        return {"orders": self.orders, "exact": self.exact, "outcomes": outcomes}


def replaying(outcome: Outcome) -> dict[str, str]:
    """The settings of an order that gives this outcome."""
    if isinstance(outcome.witness, int):
        return {"order": "random", "seed": str(outcome.witness % 2**32)}
    return {"order": numbered(list(outcome.witness))}


def unordered(spec: RunSpec) -> RunSpec:
    """The same request whatever its order, so that a shuffle starts no experiment afresh."""
    return spec.changed({"order": "given", "axes": "components"})


class Bench:
    """One algorithm and its settings, ready to run in any order."""

    def __init__(self, spec: RunSpec) -> None:
        self.spec, self.space, self.options = spec, spec.space(), spec.options()

    def generator(self, space: Space) -> Iterator[Step]:
        return self.spec.method.generator(space, **self.options)

    @cached_property
    def twin(self) -> Twin | None:
        make = TWINS.get(self.spec.method.name)
        return make(self.space, **self.options) if make else None

    def partitions(self, orders: Ints) -> Ints:
        return partitions(self.space, self.generator, orders, self.twin)

    def cost(self) -> float:
        """Of one order, counted on a random one."""
        space = self.space.reordered(shuffled(self.space.size, [1])[0])
        space.allowance, steps = ALLOWANCE, 0
        for step in self.generator(space):  # noqa: B007
            steps += 1
        cost = ALLOWANCE - space.allowance + 6000 * steps + 200_000
        if self.twin and self.twin(space.order[None]).any():
            passes = int(step.labels.max()) * step.round
            return min(cost, 30_000 + space.size * (60 + passes * (2 + step.round // 2)))
        return cost


bench = lru_cache(maxsize=1)(Bench)


def cost_of(spec: RunSpec) -> float:
    return bench(spec).cost()


def affordable(spec: RunSpec, cost: float, budget: float) -> int:
    return max(1, min(int(budget / cost), MOST_LABELS // len(spec.dataset)))


def census(spec: RunSpec, runs: int | str, work: Worker, first_seed: int = 1) -> Census:
    """Order number i is the one that `order=random` gives with seed `first_seed` + i."""
    size, counted = len(spec.dataset), spec.method.name in COUNTERS
    (cost,) = work([partial(cost_of, spec)])
    most_exact = MOST_COUNTED if counted else MOST_PERMUTED
    if runs == "auto":
        is_quick = size <= most_exact and (counted or factorial(size) * cost <= UNASKED)
        runs = "all" if is_quick else min(USUAL, affordable(spec, cost, UNASKED))
    if runs == "all" and size > most_exact:
        raise Refused(
            "Every order can be counted for at most {most} objects with this algorithm,"
            " and there are {size}. Take fewer objects, or a number of random orders.",
            most=most_exact,
            size=size,
        )
    if isinstance(runs, int) and runs > (most := affordable(spec, cost, PATIENCE)):
        raise Refused(
            "So many orders would take too long. Ask for {most} or fewer, or take fewer objects.",
            most=most,
        )
    orders = factorial(size) if isinstance(runs, str) else runs
    stride = affordable(spec, cost, JOB)
    parts = (
        [range(start, min(start + stride, orders)) for start in range(0, orders, stride)]
        if not (runs == "all" and counted)
        else []
    )
    jobs: list[Callable[[], list[Outcome]]]
    if isinstance(runs, int):
        jobs = [
            partial(_seeded, spec, range(p.start + first_seed, p.stop + first_seed)) for p in parts
        ]
    else:
        jobs = [partial(_permuted, spec, part) for part in parts] or [partial(_counted, spec)]
    return Census(tally(o for found in work(jobs) for o in found), orders, runs == "all")


def _seeded(spec: RunSpec, seeds: range) -> list[Outcome]:
    found = bench(spec).partitions(shuffled(len(spec.dataset), seeds))
    return tally(Outcome(labels, 1, seed) for labels, seed in zip(found, seeds, strict=True))


def _permuted(spec: RunSpec, part: range) -> list[Outcome]:
    orders = list(islice(permutations(range(len(spec.dataset))), part.start, part.stop))
    found = bench(spec).partitions(np.array(orders))
    return tally(Outcome(labels, 1, order) for labels, order in zip(found, orders, strict=True))


def _counted(spec: RunSpec) -> list[Outcome]:
    return COUNTERS[spec.method.name](spec.space(), **spec.options())
