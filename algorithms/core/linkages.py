"""Lance and Williams: the distance to a merged cluster, from the distances before the merge.

R(U∪V, S) = αU·R(U,S) + αV·R(V,S) + β·R(U,V) + γ·|R(U,S) − R(V,S)|
"""

from typing import NamedTuple

import numpy as np

from .arrays import Floats
from .compare import EPS, Measure, Measures

LINKAGES = ("single", "complete", "average", "centroid", "ward", "weighted", "median")
ON_SQUARES = ("centroid", "ward", "median")


class Coefficients(NamedTuple):
    alpha_u: float | Floats
    alpha_v: float | Floats
    beta: float | Floats
    gamma: float


def coefficients(linkage: str, u: float, v: float, s: float | Floats) -> Coefficients:
    """u, v and s are the sizes of the clusters."""
    if linkage == "single":
        return Coefficients(0.5, 0.5, 0, -0.5)
    if linkage == "complete":
        return Coefficients(0.5, 0.5, 0, 0.5)
    if linkage == "average":
        return Coefficients(u / (u + v), v / (u + v), 0, 0)
    if linkage == "weighted":
        return Coefficients(0.5, 0.5, 0, 0)
    if linkage == "median":
        return Coefficients(0.5, 0.5, -0.25, 0)
    if linkage == "centroid":
        return Coefficients(u / (u + v), v / (u + v), -u * v / (u + v) ** 2, 0)
    return Coefficients((u + s) / (u + v + s), (v + s) / (u + v + s), -s / (u + v + s), 0)


def updated(linkage: str, c: Coefficients, us: Measures, vs: Measures, uv: Measure) -> Measures:
    """R(U∪V, S) for every S."""
    if c.gamma:
        # ½a + ½b ∓ ½|a − b| is the lesser or the greater, and picking it rounds nothing.
        keep = us.value <= vs.value if c.gamma < 0 else us.value >= vs.value
        return Measures(np.where(keep, us.value, vs.value), np.where(keep, us.error, vs.error))
    if linkage not in ON_SQUARES:
        value = c.alpha_u * us.value + c.alpha_v * vs.value
        return Measures(value, c.alpha_u * us.error + c.alpha_v * vs.error + 3 * EPS * value)
    value = np.sqrt(c.alpha_u * us.value**2 + c.alpha_v * vs.value**2 + c.beta * uv.value**2)
    # Rounding in the coordinates moves a centre no further than it moves the objects.
    error = np.maximum(us.error, vs.error) * np.sqrt(c.alpha_u + c.alpha_v) + 4 * EPS * value
    return Measures(value, error)
