"""A worker has one thread, so it makes a trace in slices, and hears requests in between."""

import time
from collections.abc import Callable, Iterator, Sequence

from clustersteps.runs.run import Run
from clustersteps.scenes import wire
from clustersteps.session import playback
from clustersteps.session.executor import Executor
from clustersteps.text import Locale

SLICE = 0.02


class SlicingExecutor(Executor):
    """`done` is the share that it has made of an unfinished trace."""

    def __init__(self) -> None:
        self.done: float | None = None
        self._making: tuple[object, Iterator[bytes]] | None = None

    def trace(self, runs: Sequence[Run], locale: Locale, is_wanted: Callable[[], bool]) -> bytes:
        """Empty until the last slice."""
        key, making, self._making = (*runs, locale), self._making, None
        slices = making[1] if making and making[0] == key else self._slices(runs, locale)
        if not (made := next(slices)):
            self._making = key, slices
        return made

    def _slices(self, runs: Sequence[Run], locale: Locale) -> Iterator[bytes]:
        traces: dict[str, list[wire.Json]] = {}
        total, began = sum(len(run.steps) for run in runs), time.perf_counter()
        for name, changes in playback.tracing(runs, locale).items():
            traces[name] = []
            for change in changes:
                traces[name].append(change)
                if time.perf_counter() - began > SLICE:
                    self.done = sum(map(len, traces.values())) / total
                    yield b""
                    began = time.perf_counter()
        yield wire.packed({"traces": traces})
