"""Twins of two generators, which run many orders at once and give only the labels.

A twin is made for a space and the generator's arguments, or is None if it cannot serve them.
It takes a table with an order in each row. A row of its answer that is all zeros is one that it
could not be sure of, and leaves to the generator. Tests hold the twins equal to the generators.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from clustersteps.algorithms.core.arrays import Floats, Ints, blocks
from clustersteps.algorithms.core.compare import EPS, Measure, Measures, exceeds
from clustersteps.algorithms.core.space import Space
from clustersteps.algorithms.kmeans import LIMIT
from clustersteps.algorithms.threshold import choose_threshold

Twin = Callable[[Ints], Ints]

MOST_RANKED = 4000
FAR = 2**15 - 1


def ranks_within(space: Space, t: Measure) -> Ints:
    """ranks[z, x]: how near z is to x, as a rank that equal distances share; FAR if beyond T."""
    ranks = np.full((space.size, space.size), FAR, dtype=np.int16)
    for rows in blocks(space.size, space.size):
        table = space.between(space.objects[rows], space.objects)
        x, z = np.nonzero(~exceeds(table, t))
        near = Measures(table.value[x, z], table.error[x, z])
        by_value = np.argsort(near.value)
        by_row = by_value[np.argsort(x[by_value].astype(np.int16), kind="stable")]
        x, z, near = x[by_row], z[by_row], near[by_row]
        rank = np.cumsum(np.append(False, exceeds(near[1:], near[:-1])))
        ranks[z, x + rows.start] = rank - rank[np.searchsorted(x, x)]
    return ranks


def threshold_twin(space: Space, t: float | str, refine: bool = False) -> Twin | None:
    """Goes prototype by prototype, not object by object: there are far fewer of them."""
    if t == "half-farthest" or space.size > MOST_RANKED:
        return None
    ranks = ranks_within(space, choose_threshold(space, t).t)

    def run_block(orders: Ints) -> Ints:
        runs = np.arange(len(orders))
        places = np.empty(orders.shape, dtype=np.int16)
        places[runs[:, None], orders] = np.arange(space.size, dtype=np.int16)
        best, labels = np.full_like(places, FAR), np.zeros_like(places)
        done = labels.copy()
        for label in range(1, space.size + 1):
            # The next prototype is the first object that no prototype has within T.
            place = np.maximum(places, (best < FAR) * np.int16(FAR)).min(axis=1)
            if not (going := place < FAR).all():
                done[runs[~going]] = labels[~going]
                runs, place, places, best, labels = (
                    a[going] for a in (runs, place, places, best, labels)
                )
                if not len(runs):
                    break
            rank = ranks[orders[runs, place]]
            if not refine:
                rank |= (places < place[:, None]) * np.int16(FAR)
            np.maximum(labels, (rank < best) * np.int16(label), out=labels)
            np.minimum(best, rank, out=best)
        done[runs] = labels
        return done

    return lambda orders: np.vstack([run_block(orders[rows]) for rows in blocks(*orders.shape)])


def kmeans_twin(
    space: Space, k: int, init: Any = "first", centre: str = "mean", seed: int = 1
) -> Twin | None:
    """Plain floating point, giving up on any order in which a tie comes near."""
    is_plain = init == "first" and centre == "mean" and space.metric.is_euclidean
    if not is_plain or not 1 < k <= min(space.size, 50):
        return None
    points = space.points - space.points.mean(axis=0)
    reach = float(np.linalg.norm(points, axis=1).max())
    noise = float(space.objects.error.max() + EPS * np.abs(space.points).sum(axis=1).max())
    margin = 1000 * reach * (noise + (space.metric.drift + 1e-13) * reach)

    def assigned(centres: Floats) -> tuple[Ints, Any]:
        # |x − z|² less |x|², which is the same for every centre.
        scores = (centres**2).sum(axis=2)[:, :, None] - 2 * centres @ points.T
        nearest = scores <= scores.min(axis=1, keepdims=True) + margin
        return nearest.argmax(axis=1), nearest.sum(axis=(1, 2)) > space.size

    def run_block(orders: Ints) -> Ints:
        done = np.zeros(orders.shape, dtype=np.int16)
        runs, centres, before = np.arange(len(orders)), points[orders[:, :k]], done - 1
        for _ in range(LIMIT):
            labels, unsure = assigned(centres)
            settled = (labels == before).all(axis=1) & ~unsure
            done[runs[settled]] = labels[settled] + 1
            going = ~settled & ~unsure
            runs, centres, before = runs[going], centres[going], labels[going]
            if not len(runs):
                break
            members = (before[:, None, :] == np.arange(k)[:, None]).astype(float)
            sizes = members.sum(axis=2, keepdims=True)
            np.divide(members @ points, sizes, out=centres, where=sizes > 0)
        return done

    return lambda orders: np.vstack(
        [run_block(orders[r]) for r in blocks(len(orders), space.size * k)]
    )
