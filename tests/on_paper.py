"""The algorithms again, as plainly as possible, in decimal arithmetic with 80 digits."""

from decimal import Decimal, getcontext
from itertools import combinations

getcontext().prec = 80
DUST = Decimal("1e-50")

METRICS = {
    "euclidean": lambda a, b: sum((u - v) ** 2 for u, v in zip(a, b, strict=True)).sqrt(),
    "manhattan": lambda a, b: sum(abs(u - v) for u, v in zip(a, b, strict=True)),
    "chebyshev": lambda a, b: max(abs(u - v) for u, v in zip(a, b, strict=True)),
}


def first_least(items, key):
    least = min(map(key, items))
    return next(item for item in items if key(item) - least < DUST)


def nearest(x, prototypes, d):
    k = first_least(range(len(prototypes)), lambda k: d(x, prototypes[k]))
    return k + 1, d(x, prototypes[k])


def farthest(points, prototypes, d):
    x = first_least(points, lambda x: -nearest(x, prototypes, d)[1])
    return x, nearest(x, prototypes, d)[1]


def threshold(points, d, t, second_is_farthest=False):
    prototypes, labels = [points[0]], {0: 1}
    far, distance = farthest(points, prototypes, d)
    if second_is_farthest and distance:
        prototypes.append(far)
        labels[points.index(far)] = 2
    if t == "half-diameter":
        t = max(d(a, b) for a in points for b in points) / 2
    elif t == "half-farthest":
        t = distance / 2
    for at, x in enumerate(points):
        if at not in labels:
            labels[at], distance = nearest(x, prototypes, d)
            if distance - t > DUST:
                prototypes.append(x)
                labels[at] = len(prototypes)
    return [labels[at] for at in range(len(points))]


def maximin(points, d, fraction, per_class):
    far, distance = farthest(points, points[:1], d)
    prototypes = [points[0], far] if distance else [points[0]]
    while True:
        labels = [nearest(x, prototypes, d)[0] for x in points]
        pairs = [d(a, b) for a, b in combinations(prototypes, 2)]
        if not pairs:
            return labels
        t = fraction * sum(pairs) / len(pairs)
        if per_class:
            groups = [members(points, labels, k) for k in range(1, len(prototypes) + 1)]
            found = [farthest(group, prototypes, d) for group in groups]
            new = [x for x, distance in found if distance - t > DUST]
        else:
            x, distance = farthest(points, prototypes, d)
            new = [x] if distance and distance - t > -DUST else []
        if not new:
            return labels
        prototypes += new


def members(points, labels, k):
    return [x for x, label in zip(points, labels, strict=True) if label == k]


def means(points, labels, centres):
    groups = [members(points, labels, k) for k in range(1, len(centres) + 1)]
    return [
        tuple(sum(axis) / len(group) for axis in zip(*group, strict=True)) if group else centre
        for group, centre in zip(groups, centres, strict=True)
    ]


def kmeans(points, d, k, macqueen):
    """The labels, or None if the run does not settle."""
    centres = list(dict.fromkeys(points))[:k]
    labels = [nearest(x, centres, d)[0] for x in points]
    for _ in range(50):
        centres, before = means(points, labels, centres), list(labels)
        for at, x in enumerate(points):
            label, distance = nearest(x, centres, d)
            if not macqueen:
                labels[at] = label
            elif d(x, centres[labels[at] - 1]) - distance > DUST:
                labels[at] = label
                centres = means(points, labels, centres)
        if labels == before:
            return labels
    return None
