"""Work done in other processes so that no viewer waits for another."""

import gc
import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context
from threading import Lock
from typing import Any

import streamlit as st
from cachetools import cached

from clustersteps.algorithms import Refused
from clustersteps.text import say

from .session import tell

WORKERS = max(1, min(3, (os.cpu_count() or 2) - 1))
GLANCE = 0.2


@cached({}, lock=Lock(), info=True)
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(WORKERS, get_context("spawn"), _give_way, (10,))


@cached({}, lock=Lock(), info=True)
def _quick_pool() -> tuple[ProcessPoolExecutor, Future[int]]:
    """Short jobs never queue behind long ones. The future is done when the pool has started."""
    pool = ProcessPoolExecutor(max(2, WORKERS), get_context("spawn"), _give_way, (3,))
    return pool, pool.submit(int)


def _give_way(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    # Everything imported so far lives for ever, so the collector need not keep visiting it.
    gc.freeze()


def at_once(job: Callable[[], bytes]) -> bytes | None:
    """The result of a short job, or None while no process is ready for it."""
    pool, started = _quick_pool()
    try:
        return pool.submit(job).result() if started.done() else None
    except BrokenProcessPool:
        _quick_pool.cache_clear()
        return None


def finished(job: Callable[[], Any]) -> Any:
    """The result of one job, where there is no page to show progress on."""
    return _pool().submit(job).result()


class Progress:
    """Runs jobs one at a time, so that viewers take turns, and shows how far they are.

    Each update lets Streamlit stop the script, and so the jobs, when a setting changes.
    """

    def __init__(self) -> None:
        self._bar = st.empty()

    def __call__(self, jobs: Sequence[Callable[[], Any]]) -> list[Any]:
        results: list[Any] = []
        try:
            for job in jobs:
                future = _pool().submit(job)
                try:
                    while True:
                        self._bar.progress(len(results) / len(jobs), tell(say("Working…")))
                        if wait([future], GLANCE).done:
                            break
                finally:
                    future.cancel()
                results.append(future.result())
        except BrokenProcessPool:
            _pool.cache_clear()
            raise Refused("The calculation was stopped from outside. Try again.") from None
        self._bar.empty()
        return results
