"""Runs and their traces, kept for all viewers within a bound.

The key is the whole request, data included, so a viewer can only be given what they asked for.
"""

import time
from collections.abc import Callable, Iterator
from threading import Lock

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

from methods.playback import run_id
from methods.run import Run, run
from methods.spec import RunSpec
from scenes import wire
from scenes.model import Scene
from words import Voice

MEGABYTE = 2**20
HEAD_START = 0.04


def _weight(kept: Run) -> int:
    """Roughly the bytes that a run holds."""
    size = len(kept.spec.dataset)
    return (
        200_000
        + 50 * kept.space.points.size
        + 600 * len(kept.steps)
        + 12 * size * min(kept.steps[-1].round, 600)
    )


@cached(LRUCache(200 * MEGABYTE, _weight), lock=Lock())
def run_of(spec: RunSpec) -> Run:
    return run(spec)


@cached(
    LRUCache(50 * MEGABYTE, len),
    key=lambda shown, voice, pause: hashkey(*(each.spec for each in shown), voice),
    lock=Lock(),
)
def changes_of(shown: list[Run], voice: Voice, pause: Callable[[], object]) -> bytes:
    """`pause` is called now and then, and may raise to abandon the work."""

    # The frame on screen is still being sent, by a thread that this work would starve.
    time.sleep(HEAD_START)

    def scenes(each: Run) -> Iterator[Scene]:
        for at in range(len(each.steps)):
            if at % 16 == 0:
                pause()
            yield each.story.scene(at)

    return wire.packed({run_id(r.spec, voice): [*wire.changes(scenes(r), voice)] for r in shown})
