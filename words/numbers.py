"""Numbers as a student writes them."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

from .text import Phrase, Run

if TYPE_CHECKING:
    from .voice import Voice

WIDE = Context(prec=600, rounding=ROUND_HALF_UP)
MOST_DIGITS = 15


@lru_cache(maxsize=20_000)
def rounded(value: float, digits: int) -> Decimal:
    """Round half up to `digits` decimals, or to as many significant ones if the number is small.

    A number that needs no rounding has no trailing zeros: 5 and 4.8, but 5.10 for √26.
    """
    size = Decimal(value).adjusted()
    # Twelve significant digits drop floating point's noise, so that 2.675 is a true half.
    clean = Decimal(f"{value:.{min(16, max(12, size + digits + 3 if size < 15 else 0))}g}")
    last = -digits
    if size >= 15:
        last = size - max(digits, 1)
    elif size < -2 or abs(clean) < Decimal(5).scaleb(-digits - 1):
        last = size - max(digits, 1) + 1
    result = clean.quantize(Decimal(1).scaleb(last), context=WIDE)
    return WIDE.normalize(clean + 0) if result == clean else result


def digits_apart(a: float, b: float, digits: int) -> int:
    """The fewest decimals, from `digits` up, with which two unequal numbers read differently."""
    while digits < MOST_DIGITS and rounded(a, digits) == rounded(b, digits):
        digits += 1
    return digits


def decimal_runs(number: Decimal, voice: "Voice") -> Iterator[Run]:
    def local(plain: Decimal) -> str:
        return f"{plain:f}".replace("-", "−").replace(".", voice.decimal_mark)

    size = number.adjusted()
    if not number or -5 < size < 15:
        yield Run(local(number))
    else:
        yield Run(local(number.scaleb(-size)) + "·10")
        yield Run(local(Decimal(size)), "^")


@dataclass(frozen=True, slots=True)
class Number(Phrase):
    """A number with enough decimals to differ from its `rival`, if it has one.

    With its whole `square`, it reads √5 = 2.24.
    """

    value: float
    rival: float | None = None
    square: int | None = None

    def digits(self, voice: "Voice") -> int:
        if self.rival is None:
            return voice.digits
        return digits_apart(self.value, self.rival, voice.digits)

    def runs(self, voice: "Voice") -> Iterator[Run]:
        if self.square is not None and not self.value.is_integer():
            yield Run(f"√{self.square}\u00a0=\u00a0")
        yield from decimal_runs(rounded(self.value, self.digits(voice)), voice)


@dataclass(frozen=True, slots=True)
class Exact(Phrase):
    """A number with its own count of decimals: by default, all that it has."""

    value: float
    digits: int | None = None

    def runs(self, voice: "Voice") -> Iterator[Run]:
        if self.digits is None:
            return decimal_runs(WIDE.normalize(Decimal(f"{self.value:.15g}") + 0), voice)
        return decimal_runs(rounded(self.value, self.digits), voice)


@dataclass(frozen=True, slots=True)
class Percent(Phrase):
    """A share, which reads 0 % or 100 % only if it is."""

    share: float

    def runs(self, voice: "Voice") -> Iterator[Run]:
        value = 100 * self.share
        digits = digits_apart(value, 100, 1) if value < 100 else 1
        yield from decimal_runs(rounded(value, digits), voice)
        yield Run("\u00a0%")


@dataclass(frozen=True, slots=True)
class Vector(Phrase):
    """(4.8, 3.8) in English, (4,8; 3,8) in Russian."""

    values: tuple[float, ...]
    most: int = 6

    def runs(self, voice: "Voice") -> Iterator[Run]:
        separator = ";\u00a0" if voice.decimal_mark == "," else ",\u00a0"
        for index, value in enumerate(self.values[: self.most]):
            yield Run(separator if index else "(")
            yield from decimal_runs(rounded(value, voice.digits), voice)
        yield Run(f"{separator}…)" if len(self.values) > self.most else ")")
