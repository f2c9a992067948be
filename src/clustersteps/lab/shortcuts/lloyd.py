"""K-means from many starts at once. Runs that reach the same classes go on as one."""

from collections.abc import Callable
from functools import lru_cache, partial
from hashlib import blake2b

import numpy as np

from clustersteps.algorithms import Space
from clustersteps.algorithms.core.arrays import Floats, Ints, Mask, blocks
from clustersteps.algorithms.core.compare import EPS, Measures, are_least
from clustersteps.algorithms.core.metrics import Points
from clustersteps.algorithms.kmeans import CENTRES, LIMIT
from clustersteps.lab.orders import UNSURE
from clustersteps.lab.work import Work

# A name for some labels.
Key = bytes


class Lloyd:
    """`results` has the labels of each end that has been met.

    With means and Euclidean distance it decides in plain floating point where no tie comes near.
    Everywhere else it compares as the generator does.
    """

    def __init__(self, space: Space, work: Work, k: int, centre: str) -> None:
        self.space, self.work, self.k, self.centre_of = space, work, k, CENTRES[centre]
        self.is_plain = centre == "mean" and space.metric.is_euclidean
        self.results: list[Ints] = []
        self._ends: dict[Key, int] = {}
        # What one more round leads to, if that is sure, and whether it breaks a tie.
        self._next: dict[Key, tuple[Key | None, bool]] = {}
        self._centre = lru_cache(20_000_000 // (space.size + 1000))(self._find_centre)

        points = space.points - space.points.mean(axis=0)
        self._points = np.column_stack([points, np.ones(space.size)])
        self._across = np.ascontiguousarray(self._points.T)
        reach = float(np.linalg.norm(points, axis=1).max())
        noise = float(space.objects.error.max() + EPS * np.abs(space.points).sum(axis=1).max())
        self._margin = 1000 * reach * (noise + (space.metric.drift + 1e-13) * reach)

    def run(self, starts: Ints) -> tuple[Ints, Mask]:
        """For each row of K objects: which result it gives, or UNSURE; and if it met a tie."""
        found = [
            end
            for rows in blocks(len(starts), 4 * self.space.size * self.k)
            for end in self._run_block(starts[rows])
        ]
        return np.array([end for end, _ in found]), np.array([tied for _, tied in found])

    def _run_block(self, starts: Ints) -> list[tuple[int, bool]]:
        labels, first_ties = self._assigned(
            self._points[starts.T, :-1], lambda rows: self.space.objects[starts[rows].ravel()]
        )
        are_distinct = (np.take_along_axis(labels, starts, 1) == np.arange(self.k)).all(axis=1)
        firsts = keys = self._keys(labels)
        while fresh := {key: row for row, key in enumerate(keys) if key not in self._next}:
            before = labels[list(fresh.values())]
            labels, ties, are_sure = self._round(before)
            keys = self._keys(labels)
            for key, row, following, tied, is_sure in zip(
                fresh, before, keys, ties.tolist(), are_sure.tolist(), strict=True
            ):
                self._next[key] = following if is_sure else None, tied
                if is_sure and following == key:
                    self._ends[key] = len(self.results)
                    self.results.append(row + 1)
        return [
            self._followed(key if is_distinct else None, tied)
            for key, tied, is_distinct in zip(
                firsts, first_ties.tolist(), are_distinct.tolist(), strict=True
            )
        ]

    def _followed(self, key: Key | None, any_tie: bool) -> tuple[int, bool]:
        for _ in range(LIMIT - 1):
            if key is None:
                break
            following, tied = self._next[key]
            any_tie |= tied
            if following == key:
                return self._ends[key], any_tie
            key = following
        return UNSURE, True

    def _keys(self, labels: Ints) -> list[Key]:
        self.work.spend(len(labels) * (2500 + 2 * self.space.size))
        return [blake2b(row, digest_size=16).digest() for row in labels]

    def _round(self, labels: Ints) -> tuple[Ints, Mask, Mask]:
        """Move the centres and assign. A centre that would stay put makes a row unsure."""
        members = labels == np.arange(self.k, dtype=labels.dtype)[:, None, None]
        sums = members.reshape(-1, self.space.size).astype(float) @ self._points
        sums = sums.reshape(self.k, len(labels), -1)
        are_sure = sums[:, :, -1].all(axis=0)
        means = sums[:, :, :-1] / np.maximum(sums[:, :, -1:], 1)
        return *self._assigned(means, partial(self._centres, members, are_sure)), are_sure

    def _centres(self, members: Mask, are_sure: Mask, rows: Ints) -> Points:
        centres = []
        for row in rows.tolist():
            own = [self._centre(mask.tobytes()) for mask in members[:, row]]
            are_sure[row] &= None not in own
            centres += [centre or self.space.coordinates[0] for centre in own]
        return self.space.metric.prepare(Measures.stacked(centres))

    def _find_centre(self, mask: bytes) -> Measures | None:
        members = np.flatnonzero(np.frombuffer(mask, dtype=bool))
        if not len(members):
            return None
        self.work.spend(35_000 + 20 * len(members) * self.space.features)
        centre = self.centre_of(self.space, members)
        return centre if self.space.can_measure(centre.value) else None

    def _assigned(self, plain: Floats, exact: Callable[[Ints], Points]) -> tuple[Ints, Mask]:
        """Labels from 0, given the `plain` centres by class and row, or the `exact` ones by row."""
        space, (k, count, features) = self.space, plain.shape
        labels = np.zeros((count, space.size), dtype=np.int8)
        rows = np.arange(count)
        if self.is_plain:
            self.work.spend(count * k * space.size * (3 + features / 5))
            # |x − z|² less |x|², which is the same for every centre.
            terms = np.concatenate([-2 * plain, (plain**2).sum(axis=2, keepdims=True)], axis=2)
            scores = (terms.reshape(k * count, -1) @ self._across).reshape(k, count, -1)
            nearest = (scores <= scores.min(axis=0) + self._margin).view(np.int8)
            for label in range(1, k):
                labels += nearest[label] * np.int8(label)
            rows = rows[nearest.sum(axis=0, dtype=np.int8).max(axis=1) > 1]
        ties = np.zeros(count, dtype=bool)
        if len(rows):
            cells = len(rows) * k * space.size
            self.work.spend(len(rows) * k * 3000 + 25 * cells + space.cost(cells))
            table = space.between(space.objects, exact(rows))
            shape = space.size, len(rows), k
            winners = are_least(Measures(table.value.reshape(shape), table.error.reshape(shape)))
            labels[rows] = winners.argmax(axis=2).T
            ties[rows] = winners.sum(axis=(0, 2)) > space.size
        return labels, ties
