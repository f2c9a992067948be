"""A locale is a language and a number of decimals."""

import html
import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from gettext import GNUTranslations, NullTranslations
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, get_decimal_symbol

from clustersteps.algorithms import Refused

from .numbers import decimal_spans, rounded
from .parts import Part, Phrase, Span, Text

LANGUAGES = {"en": "English", "ru": "Русский"}
LOCALES = Path(__file__).parent / "locales"
RAISED = str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


@cache
def catalogue(lang: str) -> NullTranslations:
    """English is the language of the source. Others are compiled from their .po files here."""
    if lang == "en":
        return NullTranslations()
    compiled = io.BytesIO()
    with (LOCALES / f"{lang}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


@dataclass(frozen=True)
class Locale:
    lang: str = "en"
    digits: int = 2

    @property
    def catalogue(self) -> NullTranslations:
        return catalogue(self.lang)

    @cached_property
    def decimal_mark(self) -> str:
        return get_decimal_symbol(self.lang)

    def with_digits(self, digits: int) -> "Locale":
        return self if digits == self.digits else Locale(self.lang, digits)

    def set(self, part: Part) -> Iterator[Span]:
        if isinstance(part, str):
            return iter([Span(part)])
        if isinstance(part, float):
            return decimal_spans(rounded(part, self.digits), self)
        if isinstance(part, Phrase):
            return part.spans(self)
        grouped = format_decimal(part, locale=self.lang) if part >= 10_000 else str(part)
        return iter([Span(grouped.replace("-", "−"))])

    def spans(self, part: Part) -> list[Span]:
        """The part's spans, with neighbours of one style joined. An ellipsis needs no full stop."""
        return [
            Span("".join([span.text for span in alike]).replace("….", "…"), style)
            for style, alike in groupby(self.set(part), itemgetter(1))
        ]

    def __call__(self, part: Part) -> str:
        """Plain text."""
        return "".join(map(_plain, self.spans(part)))

    def html(self, part: Part) -> str:
        return "".join(map(_html, self.spans(part)))

    def refusal(self, refused: Refused) -> str:
        return self(reason(refused))


def reason(refused: Refused) -> Text:
    """Why a request was refused, as a sentence from the catalogue."""
    parts = {k: v if isinstance(v, Part) else str(v) for k, v in refused.values.items()}
    return Text(refused.template, parts)


def _plain(span: Span) -> str:
    if "^" not in span.style:
        return span.text
    return span.text.translate(RAISED) if span.text.lstrip("−").isdigit() else f"^({span.text})"


def _html(span: Span) -> str:
    text = html.escape(span.text)
    for style, tag in (("i", "i"), ("_", "sub"), ("^", "sup")):
        text = f"<{tag}>{text}</{tag}>" if style in span.style else text
    return text
