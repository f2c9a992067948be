"""Symbols, and distances written out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from clustersteps.algorithms.core.compare import Measure, Measures, exceeds
from clustersteps.algorithms.core.metrics import Metric
from clustersteps.text import Locale, Number, Part, Phrase, Span, Text, formula
from clustersteps.text.terms import (
    Term,
    Worked,
    absolute,
    bracket,
    largest,
    minus,
    over,
    plus,
    power,
    root,
    times,
)

MOST_TERMS = 12
Point = tuple[float, ...]


def z(k: int) -> Text:
    return formula("$Z_{k}$", k=str(k))


def d(a: Part, b: Part) -> Text:
    return formula("$d$({a},\u00a0{b})", a=a, b=b)


def equation(left: Part, right: Part) -> Text:
    return formula("{left}\u00a0=\u00a0{right}", left=left, right=right)


def rival(a: Measure, b: Measure) -> float | None:
    """The value that a must read differently from: b's, unless they are equal."""
    return b.value if exceeds(a, b) or exceeds(b, a) else None


def told_apart(row: Measures) -> list[Number]:
    """The least distance and those above it never read the same."""
    least = row.item(int(row.value.argmin()))
    above = exceeds(row, least)
    next_least = float(row.value[above].min()) if above.any() else None
    pairs = zip(row.value.tolist(), above, strict=True)
    return [Number(value, least.value if is_above else next_least) for value, is_above in pairs]


def whole_square(metric: Metric, a: Point, b: Point) -> int | None:
    """The number under the root, where the coordinates are whole."""
    if not metric.is_euclidean or not all(v.is_integer() for v in a + b):
        return None
    square = sum((int(u) - int(v)) ** 2 for u, v in zip(a, b, strict=True))
    return square if square < 10**7 else None


def fits_a_line(metric: Metric, features: int) -> bool:
    return (features * (features + 1) // 2 if metric.whiten else features) <= MOST_TERMS


@dataclass(frozen=True, slots=True)
class WorkedDistance(Phrase):
    """The distance between two points, with their coordinates put into the metric's formula."""

    left: Part
    metric: Metric
    a: Point
    b: Point
    result: Number

    def spans(self, locale: Locale) -> Iterator[Span]:
        yield from locale.set(self.left)
        yield Span(" = ")
        yield from _written_out(self.metric, self.a, self.b, self.result, locale)


@lru_cache(maxsize=8192)
def _written_out(metric: Metric, a: Point, b: Point, result: Number, locale: Locale) -> list[Span]:
    """The same distances come up again at each change of a parameter or of the order."""
    return locale.spans(Worked(None, distance_term(metric, a, b), result))


def distance_term(metric: Metric, a: Point, b: Point) -> Term:
    gaps = [minus(u, v) for u, v in zip(a, b, strict=True)]
    if metric.name == "cosine":
        lengths = (root(plus(*(power(v, 2) for v in point))) for point in (a, b))
        product = plus(*(times(u, v) for u, v in zip(a, b, strict=True)))
        return minus(1.0, over(bracket(product), bracket(times(*lengths))))
    if metric.whiten:
        inverse = (metric.whiten.matrix @ metric.whiten.matrix.T).tolist()
        terms = (
            times(inverse[i][i], power(bracket(gaps[i]), 2))
            if i == j
            else times(2.0, inverse[i][j], bracket(gaps[i]), bracket(gaps[j]))
            for i, j in combinations_with_replacement(range(len(gaps)), 2)
        )
        return root(plus(*terms))
    if metric.p == 1:
        return plus(*map(absolute, gaps))
    if metric.p == 2:
        return root(plus(*(power(bracket(gap), 2) for gap in gaps)))
    if metric.p == np.inf:
        return largest(*map(absolute, gaps))
    powers = plus(*(power(absolute(gap), metric.p) for gap in gaps))
    return power(bracket(powers), metric.p, inverse=True)
