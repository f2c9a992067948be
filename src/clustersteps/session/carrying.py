"""A clustering's result as settings."""

from clustersteps.runs.run import Run
from clustersteps.settings.known_classes import MOST_POINTS, spelled_prototypes


def result_of(run: Run) -> dict[str, str]:
    """The settings that carry a clustering's classes, and its own prototypes, to another page."""
    last = run.steps[-1]
    labels, points = last.labels.tolist(), last.prototypes
    carried = {"labels": ("" if max(labels) < 10 else ",").join(map(str, labels))}
    classes = sorted(set(labels) - {0})
    if points is not None and len(classes) <= MOST_POINTS:
        points = run.space.unscaled(points)
        carried["prototypes"] = spelled_prototypes(
            classes, [points[k - 1].tolist() for k in classes]
        )
    return carried
