"""The algorithms again, as plainly as possible, in decimal arithmetic with 80 digits."""

from decimal import Decimal, getcontext
from itertools import combinations
from math import prod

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


def sequential(points, d, t, most, two_passes):
    labels, centres = [1] + [0] * (len(points) - 1), [points[0]]
    for may_found, may_join in ((True, not two_passes), (False, True)):
        for at, x in ((at, x) for at, x in enumerate(points) if not labels[at]):
            k, distance = nearest(x, centres, d)
            if may_found and distance - t > DUST and len(centres) < most:
                centres.append(x)
                labels[at] = len(centres)
            elif may_join:
                labels[at] = k
                centres = means(points, labels, centres)
    return labels


def pam(points, d, k):
    def cost(medoids):
        return sum(min(d(x, points[m]) for m in medoids) for x in points)

    medoids, everyone = [], range(len(points))
    for _ in range(k):
        medoids = first_least([[*medoids, x] for x in everyone], cost)
    while True:
        swaps = [[*medoids[:j], x, *medoids[j + 1 :]] for j in range(k) for x in everyone]
        if cost(medoids) - cost(best := first_least(swaps, cost)) < DUST:
            return medoids
        medoids = best


def perceptron(points, labels, passes):
    classes = sorted(set(labels))
    w = [[0] * (len(points[0]) + 1) for _ in (classes if len(classes) > 2 else [0])]
    began = []
    for _ in range(passes):
        began.append(w)
        is_clean = True
        for x, i in zip(((*p, 1) for p in points), map(classes.index, labels), strict=True):
            v = [sum(a * b for a, b in zip(row, x, strict=True)) for row in w]
            if len(w) == 1:
                signs = [int(v[0] <= 0) if i == 0 else -(v[0] >= 0)]
            else:
                signs = [-(j != i and v[j] >= v[i]) for j in range(len(w))]
                signs[i] = int(any(signs))
            w = [[a + signs[j] * b for a, b in zip(row, x, strict=True)] for j, row in enumerate(w)]
            is_clean &= not any(signs)
        if w in began:
            return w, "converged" if is_clean else "cycle"
    return w, "limit"


POTENTIALS = {
    "gaussian": lambda a, b: (-(METRICS["euclidean"](a, b) ** 2)).exp(),
    "inverse": lambda a, b: 1 / (1 + METRICS["euclidean"](a, b) ** 2),
    "hermite": lambda a, b: prod(1 + 4 * u * v for u, v in zip(a, b, strict=True)),
}


def potentials(points, labels, potential, passes):
    charges, table = [0] * len(points), [[potential(a, b) for b in points] for a in points]
    for _ in range(passes):
        for at, label in enumerate(labels):
            sign = 1 if label == min(labels) else -1
            if sign * sum(q * k for q, k in zip(charges, table[at], strict=True)) < DUST:
                charges[at] += sign
    return charges
