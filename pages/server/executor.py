"""Runs and their traces, kept for all users within a bound.

The key is the whole request, data included, so a user can only be given what they asked for.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from threading import Lock

from cachetools import LRUCache, cached

from clustersteps.runs.run import Run, run
from clustersteps.runs.spec import RunSpec
from clustersteps.session import playback
from clustersteps.session.executor import Executor
from clustersteps.text import Locale

from .fairness import giving_way
from .pool import at_once

MEGABYTE = 2**20
HEAD_START = 0.01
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


_traces: LRUCache[object, bytes] = LRUCache(16 * MEGABYTE, len)
_lock = Lock()


class Unwanted(Exception):
    """The user has asked for another run meanwhile."""


class SharedExecutor(Executor):
    def run(self, spec: RunSpec) -> Run:
        return run_of(spec)

    def trace(self, runs: Sequence[Run], locale: Locale, is_wanted: Callable[[], bool]) -> bytes:
        key = *(each.spec for each in runs), locale
        with _lock:
            made = _traces.get(key, b"")
        with suppress(Unwanted):
            made = made or _made(runs, locale, is_wanted)
            with _lock, suppress(ValueError):  # It may be larger than the whole cache.
                _traces[key] = made
        return made


def _made(runs: Sequence[Run], locale: Locale, is_wanted: Callable[[], bool]) -> bytes:
    """Short traces are made on another core."""
    is_short = all(len(r.steps) <= SHORT_STEPS and r.space.size <= SHORT_OBJECTS for r in runs)
    if is_short and (
        made := at_once(partial(playback.trace_afresh, [r.spec for r in runs], locale))
    ):
        return made

    # The frame on screen is still being sent, by a thread that this work would starve.
    time.sleep(HEAD_START)

    def paced(steps: range) -> Iterator[int]:
        for at in giving_way(steps):
            if not is_wanted():
                raise Unwanted
            yield at

    return playback.trace(runs, locale, paced)
