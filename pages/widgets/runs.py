"""Runs and their traces, kept for all viewers within a bound.

The key is the whole request, data included, so a viewer can only be given what they asked for.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from threading import Lock

from cachetools import LRUCache, cached
from cachetools.keys import hashkey

from clustersteps.runs.run import Run, run
from clustersteps.runs.spec import RunSpec
from clustersteps.session.playback import changes, changes_afresh
from clustersteps.text import Locale

from .pool import at_once
from .turns import giving_way

MEGABYTE = 2**20
HEAD_START = 0.04
SHORT_STEPS = 400
SHORT_OBJECTS = 200


def _weight(kept: Run) -> int:
    """Roughly the bytes that a run holds."""
    size = len(kept.spec.dataset)
    return (
        200_000
        + 50 * kept.space.points.size
        + 600 * len(kept.steps)
        + 12 * size * min(kept.steps[-1].round, 600)
    )


@cached(LRUCache(100 * MEGABYTE, _weight), lock=Lock())
def run_of(spec: RunSpec) -> Run:
    return run(spec, giving_way)


@cached(
    LRUCache(16 * MEGABYTE, len),
    key=lambda shown, locale, pause: hashkey(*(each.spec for each in shown), locale),
    lock=Lock(),
)
def changes_of(shown: list[Run], locale: Locale, pause: Callable[[], object]) -> bytes:
    """Short traces are made on another core. `pause` may raise, to abandon a long one."""
    is_short = all(len(r.steps) <= SHORT_STEPS and r.space.size <= SHORT_OBJECTS for r in shown)
    if is_short and (made := at_once(partial(changes_afresh, [r.spec for r in shown], locale))):
        return made

    # The frame on screen is still being sent, by a thread that this work would starve.
    time.sleep(HEAD_START)

    def paced(steps: range) -> Iterator[int]:
        for at in giving_way(steps):
            if at % 16 == 0:
                pause()
            yield at

    return changes(shown, locale, paced)
