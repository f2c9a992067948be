"""Outlines traced from distances alone, so that they are true to every metric.

A ball, and the region nearest to a centre, can be seen whole from the centre. So each ray
from it crosses the border once, and bisection finds where.
"""

from collections.abc import Callable

import numpy as np

from clustersteps.algorithms.core.arrays import Floats, Ints, Mask

RAYS = 24
REFINEMENTS = 9
HALVINGS = 17
FLAT = 5e-5

Inside = Callable[[Floats, Ints], Mask]


def traced(centres: Floats, inside: Inside) -> list[Floats]:
    """The outline round each centre, within the square from (−1, −1) to (1, 1).

    `inside(points, owners)` says if each point is in the shape of its owner, a centre's index.
    """

    def border(owners: Ints, angles: Floats) -> Floats:
        origins, rays = centres[owners], np.column_stack([np.cos(angles), np.sin(angles)])
        reach = ((np.copysign(1, rays) - origins) / np.where(rays == 0, 1e-300, rays)).min(axis=1)
        stride = rays * reach[:, None]
        for _ in range(HALVINGS):
            stride /= 2
            ahead = origins + stride
            origins = np.where(inside(ahead, owners)[:, None], ahead, origins)
        return origins

    owners = np.repeat(np.arange(len(centres)), RAYS)
    angles = np.tile(np.arange(RAYS) * 2 * np.pi / RAYS, len(centres))
    points = border(owners, angles)
    found = [(owners, angles, points)]
    starts, ends = points, np.roll(points.reshape(-1, RAYS, 2), -1, axis=1).reshape(-1, 2)
    for level in range(1, REFINEMENTS + 1):
        halfway = angles + 2 * np.pi / RAYS / 2**level
        middles = border(owners, halfway)
        bent = _off_line(starts, middles, ends) > FLAT
        found.append((owners[bent], halfway[bent], middles[bent]))
        owners, angles = np.tile(owners[bent], 2), np.append(angles[bent], halfway[bent])
        starts = np.vstack([starts[bent], middles[bent]])
        ends = np.vstack([middles[bent], ends[bent]])
        if not bent.any():
            break
    owners, angles, points = (np.concatenate(column) for column in zip(*found, strict=True))
    return [points[owners == k][np.argsort(angles[owners == k])] for k in range(len(centres))]


def _off_line(a: Floats, point: Floats, b: Floats) -> Floats:
    """How far each point is from the line through a and b."""
    chord, offset = b - a, point - a
    area = np.abs(chord[:, 0] * offset[:, 1] - chord[:, 1] * offset[:, 0])
    return np.asarray(area / np.maximum(np.hypot(*chord.T), 1e-12))


def clipped(polygon: Floats, planes: Floats) -> Floats:
    """The part of a convex polygon where ax + by + c ≥ 0 for each row (a, b, c) of `planes`."""
    for plane in planes:
        heights, corners = polygon @ plane[:2] + plane[2], []
        for at in range(len(polygon)):
            a, b = heights[at - 1], heights[at]
            if (a < 0) != (b < 0):
                corners.append(polygon[at - 1] + (polygon[at] - polygon[at - 1]) * (a / (a - b)))
            if b >= 0:
                corners.append(polygon[at])
        polygon = np.array(corners).reshape(-1, 2)
    return polygon
