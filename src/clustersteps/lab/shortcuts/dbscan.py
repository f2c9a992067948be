"""DBSCAN. The order decides only where a border object within reach of several classes goes.

A class is complete before the next is founded, so it goes to the one with the earliest core.
"""

from collections import defaultdict

import numpy as np

from clustersteps.algorithms import Space, dbscan
from clustersteps.algorithms.core.arrays import Ints, blocks
from clustersteps.algorithms.core.compare import exceeds
from clustersteps.lab.orders import Batch, places_in
from clustersteps.lab.work import Work
from clustersteps.text import say, say_counted

from .counted import Counted, from_cases
from .sets import as_mask, as_set, connected, each, lowest
from .ties import Earliest, cases


class Classes:
    """The `cores` of each class, the `labels` that hold in any order, and what is `disputed`."""

    def __init__(self, space: Space, eps: float | str, min_points: int) -> None:
        radius = next(dbscan(space, eps, min_points)).t
        assert radius is not None
        around = [
            as_set(row)
            for rows in blocks(space.size, space.size)
            for row in ~exceeds(space.between(space.objects[rows], space.objects), radius)
        ]
        is_core = np.array([near.bit_count() >= min_points for near in around])
        all_cores = as_set(is_core)
        self.cores = list(connected(all_cores, around))
        self.labels = np.zeros(space.size, dtype=np.int16)
        for label, cores in enumerate(self.cores, 1):
            self.labels[as_mask(cores, space.size)] = label
        self.disputed: dict[tuple[int, ...], list[int]] = defaultdict(list)
        for x in np.flatnonzero(~is_core).tolist():
            near, claims = around[x] & all_cores, []
            while near:
                claims.append(self.labels.item(lowest(near)))
                near &= ~self.cores[claims[-1] - 1]
            if len(claims) > 1:
                self.disputed[tuple(sorted(claims))].append(x)
            elif claims:
                self.labels[x] = claims[0]


def count(space: Space, work: Work, eps: float | str, min_points: int) -> Counted:
    classes = Classes(space, eps, min_points)

    def run(earliest: Earliest) -> Ints:
        labels = classes.labels.copy()
        work.spend(5000 * len(classes.disputed))
        for claims, objects in classes.disputed.items():
            labels[objects] = claims[earliest([classes.cores[label - 1] for label in claims])]
        return labels

    if disputed := sum(map(len, classes.disputed.values())):
        why = say_counted(
            "Only {n} border object depends on the order: it goes to the class with the earliest"
            " core.",
            "Only {n} border objects depend on the order: each goes to the class with the earliest"
            " core.",
            disputed,
        )
    else:
        why = say("The order cannot matter: no border object is within reach of two classes.")
    return from_cases(cases(run, work), why)


def batch(space: Space, work: Work, eps: float | str, min_points: int) -> Batch:
    classes = Classes(space, eps, min_points)
    claimants = {label for claims in classes.disputed for label in claims}
    cores = {label: list(each(classes.cores[label - 1])) for label in claimants}

    def run(orders: Ints) -> Ints:
        work.spend(len(orders) * (10 * space.size + 100 * len(classes.disputed)))
        places = places_in(orders)
        founded = {label: places[:, members].min(axis=1) for label, members in cores.items()}
        labels = np.tile(classes.labels, (len(orders), 1))
        for claims, objects in classes.disputed.items():
            first = np.argmin([founded[label] for label in claims], axis=0)
            labels[:, objects] = np.array(claims)[first, None]
        return labels

    return run
