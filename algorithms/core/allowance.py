"""The limit on a run's work. Work is counted, never timed, so a request always has one fate."""

from abc import ABC, abstractmethod

from .errors import Refused

# The share of the limit that an offered size is meant to use.
ROOM = 0.8
# An object's own steps, which weigh more in a smaller run than they did in the refused one.
EACH = 200_000


class Metered(ABC):
    """`spent` and what is left, the `allowance`, are in nanoseconds of an ordinary computer."""

    size: int

    def __init__(self, allowance: float) -> None:
        self.allow(allowance)

    @abstractmethod
    def cost(self, distances: float) -> float:
        """The work of measuring so many distances."""

    def allow(self, allowance: float) -> None:
        """Start counting afresh."""
        self.allowance, self.spent = allowance, 0.0
        # The most that the whole run has seemed to need, and the power of N that it goes with.
        self._outlook = 0.0, 2.0
        self._began: tuple[float, float] | None = None

    def spend(self, work: float) -> None:
        if work > self.allowance:
            raise self._too_long()
        self.allowance -= work
        self.spent += work

    def expect(self, distances: float, growth: float = 2) -> None:
        """Refuse now, not halfway, if so many distances cannot be measured."""
        self.foresee(self.cost(distances), growth=growth)

    def foresee(self, work: float, worst: float = 0, growth: float = 2) -> None:
        """Refuse now if this much more `work` does not fit. The `worst` case tells what would."""
        self._outlook = max(self._outlook, (self.spent + max(work, worst), growth))
        if work > self.allowance:
            raise self._too_long()

    def guess(self, work: float, worst: float, growth: float) -> None:
        """The same for work that is only likely. A run has a tenth of its time to settle down."""
        if self.spent > self.allowance / 9:
            self.foresee(work, worst, growth)

    def progress(self, done: float, growth: float = 2) -> None:
        """About this share of the run is done, or less."""
        # What came before the first report may have been done once and for all.
        self._began = self._began or (self.spent, done)
        since, gained = self.spent - self._began[0], done - self._began[1]
        if since > self.allowance / 9 and gained > 0:
            rest = since * (1 - done) / gained
            self.foresee(rest, max(2 * rest, 1.5 * self.cost(self.size**growth)), growth)

    def _too_long(self) -> Refused:
        granted, (whole, growth) = self.spent + self.allowance, self._outlook
        if whole < granted:
            # Nothing foresaw this, so leave room to spare.
            whole, growth = max(4 * granted, 2 * self.cost(self.size**2)), 2
        most = self.size
        while most > 1 and whole * (most / self.size) ** growth + most * EACH > ROOM * granted:
            most = int(0.98 * most)
        return Refused(
            "This run needs more calculation than fits in a few seconds. Take about {most} of the"
            " objects, or fewer features or classes, or a simpler metric or kind of centre.",
            most=most - most % 10 ** max(0, len(str(most)) - 2),
        )
