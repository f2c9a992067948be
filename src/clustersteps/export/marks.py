"""Marks on paper."""

from functools import singledispatch

import numpy as np
from matplotlib.collections import Collection, LineCollection, PathCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from clustersteps.algorithms.core.arrays import Floats
from clustersteps.scenes.model import Areas, Dots, Links, Mark, Shades
from clustersteps.scenes.palette import RAMP

from .frame import Frame
from .paper import Paper

# Fill opacity, line opacity, line width in tenths of the type size.
AREAS = {
    "region": (0.09, 0.7, 0.6),
    "hull": (0.1, 0.5, 0.5),
    "bar": (0.6, 1, 0.6),
    "ball": (0.05, 0.7, 0.6),
    "lit": (0.1, 1, 1.1),
}
# Opacity, width, dashes.
LINKS = {
    "strained": (0.35, 0.35, "-"),
    "spoke": (0.5, 0.45, "-"),
    "edge": (1, 0.9, "-"),
    "vote": (0.9, 0.7, "-"),
    "trail": (1, 1.0, ":"),
    "candidate": (1, 0.8, "--"),
    "flagged": (1, 1.1, ":"),
    "chosen": (1, 1.5, "-"),
}


def dot_size(objects: int, em: float) -> float:
    return em * max(0.18, min(0.58, 1.3 / objects**0.25))


@singledispatch
def draw(mark: Mark, frame: Frame, objects: int) -> None:
    raise NotImplementedError(mark)


def _add(frame: Frame, collection: Collection) -> None:
    frame.paper.add(collection)
    collection.set_clip_path(frame.clip)


@draw.register
def _areas(mark: Areas, frame: Frame, objects: int) -> None:
    style, (fill, line, width) = frame.paper.style, AREAS[mark.role]
    for label in dict.fromkeys(mark.classes.tolist()):
        rings = [
            frame.place(mark.outlines[at % len(mark.outlines)] + mark.at[at])
            for at in np.flatnonzero(mark.classes == label)
        ]
        path = Path.make_compound_path(
            *(Path(np.vstack([ring, ring[:1]]), closed=True) for ring in rings)
        )
        colour = style.colour(label)
        tint = fill if style.coloured or mark.role in ("bar", "lit") else 0
        face, edge = to_rgba(colour, tint * (1 if style.coloured else 0.6)), to_rgba(colour, line)
        _add(
            frame,
            PathCollection(
                [path],
                facecolors=[face],
                edgecolors=[edge],
                linewidths=width * style.size / 10,
                zorder=1,
            ),
        )


@draw.register
def _links(mark: Links, frame: Frame, objects: int) -> None:
    style, (alpha, width, dashes) = frame.paper.style, LINKS[mark.role]
    colours = [to_rgba(style.colour(k) if k else "#333333", alpha) for k in mark.classes.tolist()]
    segments = frame.place(mark.ends).reshape(-1, 2, 2)
    _add(
        frame,
        LineCollection(
            list(segments),
            colors=colours,
            linewidths=width * style.size / 10,
            linestyles=dashes,
            zorder=2,
        ),
    )


def markers(
    paper: Paper,
    at: Floats,
    shape: str,
    size: float,
    face: object,
    edge: object,
    width: float,
    layer: int,
) -> Collection:
    marker = MarkerStyle(shape)
    path = marker.get_path().transformed(marker.get_transform())
    size *= {"s": 0.88, "D": 0.8, "^": 1.1, "v": 1.1, "P": 1.15, "p": 1.1}.get(shape, 1)
    collection = PathCollection(
        [path],
        [size**2],
        offsets=at,
        offset_transform=paper.transform,
        facecolors=face,
        edgecolors=edge,
        linewidths=width,
        zorder=layer,
    )
    collection.set_transform(IdentityTransform())
    return collection


@draw.register
def _dots(mark: Dots, frame: Frame, objects: int) -> None:
    style = frame.paper.style
    em, at = style.size, frame.place(mark.at)
    dot, crowded = dot_size(objects, em), len(at) > 40
    # After 210 classes, every colour, fill and shape comes round together.
    kinds = np.where(mark.classes > 0, (mark.classes - 1) % 210 + 1, 0)
    for label in np.unique(kinds).tolist():
        shape, colour, fill = style.marker(label), style.colour(label), style.fill(label)
        heavy = fill if style.coloured else "#b0b0b0"
        looks = {
            "object": (
                shape,
                dot * (1 if label else 0.8),
                fill,
                colour,
                0.06 * em * (dot > 0.3 * em or not style.coloured),
                4,
            ),
            "past": (shape, 0.35 * em, fill, "black", 0.04 * em, 3),
            "prototype": (shape, em * (0.5 if crowded else 0.9), heavy, "black", 0.11 * em, 5),
            "query": ("*", 1.35 * em, heavy if label else "white", "black", 0.08 * em, 6),
            "coming": ("o", dot + 0.45 * em, "none", colour, 0.08 * em, 6),
            "current": ("o", dot + 0.85 * em, "none", "black", 0.09 * em, 7),
            "flagged": (
                "o",
                dot + 0.55 * em,
                "none",
                "#d6333a" if style.coloured else "black",
                0.09 * em,
                7,
            ),
        }
        _add(frame, markers(frame.paper, at[kinds == label], *looks[mark.role]))


def ramp(coloured: bool) -> LinearSegmentedColormap:
    return LinearSegmentedColormap.from_list(
        "shades", list(RAMP) if coloured else ["white", "black"]
    )


@draw.register
def _shades(mark: Shades, frame: Frame, objects: int) -> None:
    style = frame.paper.style
    colours = ramp(style.coloured)(mark.values / 100)
    if mark.role == "dots":
        size = 1.25 * dot_size(len(mark.at), style.size)
        _add(
            frame, markers(frame.paper, frame.place(mark.at), "o", size, colours, "#333333", 0.4, 4)
        )
        return
    corners = mark.at[:, None] + np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
    cells = list(frame.place(corners).reshape(-1, 4, 2))
    _add(
        frame,
        PolyCollection(
            cells,
            facecolors=colours,
            edgecolors="face",
            linewidths=0.2,
            rasterized=len(cells) > 2500,
        ),
    )
