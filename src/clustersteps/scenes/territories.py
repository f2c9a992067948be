"""Regions of any shape: where neighbours vote for each class, or where its balls reach."""

from collections.abc import Callable

import numpy as np
from contourpy import LineType, contour_generator
from scipy.spatial import KDTree

from clustersteps.algorithms.core.arrays import Floats, Ints

from .canvas import MOST_AREAS, Canvas
from .model import AreaRole, Areas

FINEST = 150
MOST_VOTES = 1_500_000
HALVINGS = 5


def territories(canvas: Canvas, labels: Ints, q: int) -> Areas | None:
    """Where each class wins the vote of the q nearest."""
    side = min(FINEST, int((MOST_VOTES / q) ** 0.5))
    if not canvas.faithful or labels.max() > MOST_AREAS or side < 40:
        return None
    space, known = canvas.space, np.flatnonzero(labels)
    tree, classes = KDTree(space.objects.image[known]), int(labels.max()) + 1

    def verdicts(points: Floats) -> Ints:
        found = tree.query(canvas.ready(points).image, k=[*range(1, q + 1)], p=space.metric.p)[1]
        voters = labels[known[np.minimum(found, len(known) - 1)]]
        cells = voters + classes * np.arange(len(points))[:, None]
        votes = np.bincount(cells.ravel(), minlength=classes * len(points))[cells]
        return np.asarray(voters[np.arange(len(points)), votes.argmax(axis=1)])

    return outlined(canvas, verdicts, side, "region")


def reach(canvas: Canvas, labels: Ints, radius: float) -> Areas | None:
    """The union of the balls round each class's objects, parted midway where two classes meet."""
    if not canvas.faithful or not 0 < labels.max() <= MOST_AREAS:
        return None
    space, known = canvas.space, np.flatnonzero(labels)
    tree = KDTree(space.objects.image[known])
    # Cosine distance is half the square of the chord between directions.
    bound = radius if space.metric.is_norm else (2 * radius) ** 0.5

    def verdicts(points: Floats) -> Ints:
        image, beyond = canvas.ready(points).image, 1.001 * bound
        gaps, found = tree.query(image, p=space.metric.p, distance_upper_bound=beyond)
        return np.where(gaps <= bound, labels[known[np.minimum(found, len(known) - 1)]], 0)

    return outlined(canvas, verdicts, 2 * FINEST, "ball")


def outlined(
    canvas: Canvas, verdicts: Callable[[Floats], Ints], side: int, role: AreaRole
) -> Areas | None:
    """Classes are found on a grid, and each crossing of a border is then narrowed down."""
    middle, half = canvas.sheet
    # Fine where the objects are, and coarse towards the edges, which are seldom in view.
    even = np.linspace(-1, 1, side)
    ticks = np.pad(0.36 * even + 0.64 * even**9, 1, mode="edge")
    grid = np.stack(np.meshgrid(ticks, ticks), axis=-1) * half + middle
    winners = verdicts(grid.reshape(-1, 2)).reshape(grid.shape[:2])
    winners[[0, -1]] = winners[:, [0, -1]] = 0
    rings = [(k, ring) for k in range(1, winners.max() + 1) for ring in _rings(winners == k)]
    if not rings:
        return None
    owners = np.concatenate([np.full(len(ring), k) for k, ring in rings])
    corners = _narrowed(np.vstack([ring for _, ring in rings]), owners, grid, winners, verdicts)
    outlines = np.split(corners, np.cumsum([len(ring) for _, ring in rings])[:-1])
    return Areas(role, tuple(outlines), np.zeros((len(rings), 2)), np.array([k for k, _ in rings]))


def _rings(inside: np.ndarray) -> list[Floats]:
    """Closed lines halfway between grid points. Holes run the other way round."""
    lines = contour_generator(z=inside.astype(float), line_type=LineType.Separate).lines(0.5)
    return [np.asarray(line)[:-1] for line in lines]


def _narrowed(
    halfway: Floats, owners: Ints, grid: Floats, winners: Ints, verdicts: Callable[[Floats], Ints]
) -> Floats:
    (ax, ay), (bx, by) = np.floor(halfway).astype(int).T, np.ceil(halfway).astype(int).T
    a_is_inside = (winners[ay, ax] == owners)[:, None]
    inner = np.where(a_is_inside, grid[ay, ax], grid[by, bx])
    outer = np.where(a_is_inside, grid[by, bx], grid[ay, ax])
    for _ in range(HALVINGS):
        middle = (inner + outer) / 2
        inside = (verdicts(middle) == owners)[:, None]
        inner, outer = np.where(inside, middle, inner), np.where(inside, outer, middle)
    return (inner + outer) / 2
