"""Numbers as a student writes them."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

from .parts import Phrase, Span

if TYPE_CHECKING:
    from .locale import Locale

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


def decimal_spans(number: Decimal, locale: "Locale") -> Iterator[Span]:
    def local(plain: Decimal) -> str:
        return f"{plain:f}".replace("-", "−").replace(".", locale.decimal_mark)

    size = number.adjusted()
    if not number or -5 < size < 15:
        yield Span(local(number))
    else:
        yield Span(local(number.scaleb(-size)) + "·10")
        yield Span(local(Decimal(size)), "^")


@dataclass(frozen=True, slots=True)
class Number(Phrase):
    """A number with enough decimals to differ from its `rival`, if it has one.

    With its whole `square`, it reads √5 = 2.24.
    """

    value: float
    rival: float | None = None
    square: int | None = None

    def digits(self, locale: "Locale") -> int:
        if self.rival is None:
            return locale.digits
        return digits_apart(self.value, self.rival, locale.digits)

    def spans(self, locale: "Locale") -> Iterator[Span]:
        if self.square is not None and not self.value.is_integer():
            yield Span(f"√{self.square}\u00a0=\u00a0")
        yield from decimal_spans(rounded(self.value, self.digits(locale)), locale)


@dataclass(frozen=True, slots=True)
class Exact(Phrase):
    """A number with its own count of decimals: by default, all that it has."""

    value: float
    digits: int | None = None

    def spans(self, locale: "Locale") -> Iterator[Span]:
        if self.digits is None:
            return decimal_spans(WIDE.normalize(Decimal(f"{self.value:.15g}") + 0), locale)
        return decimal_spans(rounded(self.value, self.digits), locale)


@dataclass(frozen=True, slots=True)
class Percent(Phrase):
    """A share, which reads 0 % or 100 % only if it is."""

    share: float

    def spans(self, locale: "Locale") -> Iterator[Span]:
        value = 100 * self.share
        digits = digits_apart(value, 100, 1) if value < 100 else 1
        yield from decimal_spans(rounded(value, digits), locale)
        yield Span("\u00a0%")


@dataclass(frozen=True, slots=True)
class Vector(Phrase):
    """(4.8, 3.8) in English, (4,8; 3,8) in Russian."""

    values: tuple[float, ...]
    most: int = 6

    def spans(self, locale: "Locale") -> Iterator[Span]:
        separator = ";\u00a0" if locale.decimal_mark == "," else ",\u00a0"
        for index, value in enumerate(self.values[: self.most]):
            yield Span(separator if index else "(")
            yield from decimal_spans(rounded(value, locale.digits), locale)
        yield Span(f"{separator}…)" if len(self.values) > self.most else ")")
