"""Programs as students write them: right ones in several styles, and ones with a slip."""

from itertools import combinations
from math import dist

import numpy as np


def manhattan(a, b):
    return sum(abs(u - v) for u, v in zip(a, b, strict=True))


def squared(a, b):
    return dist(a, b) ** 2


def threshold(points, t, d=dist, first=False, moving=False):
    prototypes, labels = [], []
    for x in points:
        within = [k for k, z in enumerate(prototypes) if d(x, z) <= t]
        if not within:
            within, prototypes = [len(prototypes)], [*prototypes, x]
        k = within[0] if first else min(within, key=lambda k: d(x, prototypes[k]))
        labels.append(k)
        if moving:
            prototypes[k] = points[np.flatnonzero(np.array(labels) == k)].mean(axis=0)
    return labels


def threshold_by_leaders(points, t):
    """Each class goes by its prototype's name, and there is a yield for each object."""
    labels = [None] * len(points)
    for x, point in enumerate(points):
        leaders = [int(name[1:]) for name in set(labels) if name]
        best = min(leaders, key=lambda z: dist(point, points[z]), default=x)
        labels[x] = f"x{best if dist(point, points[best]) < t else x}"
        yield labels


def kmeans(points, k, d=dist, middle=np.mean, most=100):
    centres, labels = points[:k].copy(), None
    for _ in range(most):
        new = np.array([np.argmin([d(x, z) for z in centres]) for x in points])
        if np.array_equal(new, labels):
            return
        labels = new
        for j in set(labels):
            centres[j] = middle(points[labels == j], axis=0)
        yield labels, centres


def kmeans_in_arrays(points, k):
    centres = points[:k]
    for _ in range(30):
        labels = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
        centres = np.array([points[labels == j].mean(axis=0) for j in range(k)])
    return 10.0 * (k - labels)


def maximin(points, first_pair=False):
    z = [points[0], max(points, key=lambda x: dist(x, points[0]))]
    while True:
        pairs = [dist(a, b) for a, b in combinations(z, 2)]
        far = max(points, key=lambda x: min(dist(x, p) for p in z))
        if min(dist(far, p) for p in z) <= (pairs[0] if first_pair else np.mean(pairs)) / 2:
            return [np.argmin([dist(x, p) for p in z]) for x in points]
        z.append(far)


def agglomerate(points, k, link=min):
    groups = [[x] for x in range(len(points))]
    while len(groups) > k:
        a, b = min(
            combinations(groups, 2),
            key=lambda pair: link(dist(points[x], points[y]) for x in pair[0] for y in pair[1]),
        )
        groups = [group for group in groups if group not in (a, b)] + [a + b]
    return [next(min(group) for group in groups if x in group) for x in range(len(points))]


def dbscan(points, eps, min_points, noise=-1, itself=1):
    near = [[y for y, b in enumerate(points) if dist(a, b) <= eps] for a in points]
    is_core = [len(each) - 1 + itself >= min_points for each in near]
    labels = [noise] * len(points)
    for first in np.flatnonzero(is_core):
        stack = [first]
        while stack:
            if labels[x := stack.pop()] == noise:
                labels[x] = first + 1
                stack += near[x] * is_core[x]
    return labels
