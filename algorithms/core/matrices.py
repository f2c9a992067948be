"""Matrices of distances, as exercises give them."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats
from .errors import Refused

MOST_OBJECTS = 1000


def checked_matrix(matrix: ArrayLike) -> Floats:
    table = np.array(matrix, dtype=float)
    if table.ndim != 2 or len(table) != table.shape[1] or not 1 <= len(table) <= MOST_OBJECTS:
        raise Refused(
            "A distance matrix must be square, with at most {most} rows.", most=MOST_OBJECTS
        )
    usable = (table >= 0) & (table <= 1e100) & ((table == 0) | (table >= 1e-100))
    faults = ~usable | (table != table.T) | np.diag(table.diagonal() != 0)
    if faults.any():
        row, column = np.argwhere(faults)[0].tolist()
        raise Refused(
            "A distance matrix must be symmetric, with zeros on its diagonal and no negative"
            " or missing entry. See row {row}, column {column}.",
            row=row + 1,
            column=column + 1,
        )
    return table


def laid_flat(table: Floats) -> Floats:
    """Points of the plane whose distances are roughly these: Torgerson's classical scaling."""
    squares = table**2
    products = -(squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()) / 2
    values, vectors = np.linalg.eigh(products)
    points = np.zeros((len(table), 2))
    points[:, : len(table)] = vectors[:, :-3:-1] * np.sqrt(np.maximum(values[:-3:-1], 0))
    points[np.abs(points) < 1e-6 * table.max()] = 0
    return np.where(points[0] > 0, -points, points)
