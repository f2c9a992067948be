"""Formulas with their numbers put in, which evaluate to the result written beside them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from math import prod

from .numbers import MOST_DIGITS, Number, decimal_runs, rounded
from .text import Part, Phrase, Run
from .voice import Voice

ON_PAPER = Context(prec=34, Emax=MAX_EMAX, Emin=MIN_EMIN, traps=[])
SHORT = 5


@dataclass(frozen=True, slots=True)
class Term:
    """An operation: how to work it out, and what stands around and between its operands."""

    work: Callable[[list[Decimal]], Decimal]
    operands: tuple["Operand", ...]
    before: str = ""
    between: str = ""
    after: str = ""
    power: str = ""


Operand = Term | float


def plus(*terms: Operand) -> Term:
    return Term(lambda v: sum(v, Decimal(0)), terms, between=" + ")


def minus(a: Operand, b: Operand) -> Term:
    return Term(lambda v: v[0] - v[1], (a, b), between="\u00a0−\u00a0")


def times(*factors: Operand) -> Term:
    return Term(lambda v: prod(v, start=Decimal(1)), factors, between="·")


def over(a: Operand, b: Operand) -> Term:
    return Term(lambda v: v[0] / v[1], (a, b), between="\u00a0/\u00a0")


def bracket(a: Operand) -> Term:
    return Term(lambda v: v[0], (a,), "(", after=")")


def absolute(a: Operand) -> Term:
    return Term(lambda v: abs(v[0]), (a,), "|", after="|")


def root(a: Operand) -> Term:
    return Term(lambda v: v[0].sqrt(), (bracket(a) if isinstance(a, Term) else a,), "√")


def largest(*terms: Operand) -> Term:
    return Term(max, terms, "max(", ", ", ")")


def power(a: Operand, p: float, *, inverse: bool = False) -> Term:
    exponent = Decimal(f"{p:.15g}")
    if inverse:
        return Term(lambda v: v[0] ** (1 / exponent), (a,), power=f"1/{exponent}")
    return Term(lambda v: v[0] ** exponent, (a,), power=str(exponent))


def evaluate(term: Operand, digits: int) -> Decimal:
    """What a student gets from the numbers as they are written."""
    if isinstance(term, Term):
        return term.work([evaluate(operand, digits) for operand in term.operands])
    return rounded(term, max(digits, SHORT) if round(term, SHORT) == term else digits)


def written(term: Operand, digits: int, voice: Voice) -> Iterator[Run]:
    if not isinstance(term, Term):
        yield from decimal_runs(evaluate(term, digits), voice)
        return
    comma_is_taken = voice.decimal_mark == ","
    yield Run(term.before)
    for place, operand in enumerate(term.operands):
        if place:
            yield Run(term.between.replace(",", ";") if comma_is_taken else term.between)
        if not isinstance(operand, Term):
            number = evaluate(operand, digits)
            has_power = bool(number) and not -5 < number.adjusted() < 15
            signed = number < 0 and (place or term.power or term.between == "·")
            operand = bracket(operand) if (signed or has_power) and not term.after else operand
        yield from written(operand, digits, voice)
    yield Run(term.after)
    if term.power:
        yield Run(term.power.replace(".", voice.decimal_mark), "^")


@dataclass(frozen=True, slots=True)
class Worked(Phrase):
    """`left = term = result`. The term's numbers take as many decimals as the result needs."""

    left: Part | None
    term: Term
    result: Number

    def runs(self, voice: Voice) -> Iterator[Run]:
        digits, result_digits = self._fitting(voice)
        if self.left is not None:
            yield from voice.set(self.left)
            yield Run(" = ")
        yield from written(self.term, digits, voice)
        yield Run(" = ")
        yield from self.result.runs(voice.with_digits(result_digits))

    def _fitting(self, voice: Voice) -> tuple[int, int]:
        """A result that is a true half may never be met; one more decimal of it always is."""
        least = self.result.digits(voice)
        with localcontext(ON_PAPER):
            for shown in (least, least + 1):
                wanted = rounded(self.result.value, shown)
                for digits in range(shown, MOST_DIGITS):
                    got = evaluate(self.term, digits)
                    if got.is_finite() and rounded(float(got), shown) == wanted:
                        return digits, shown
        return MOST_DIGITS, least
