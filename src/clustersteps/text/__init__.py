"""Sentences as templates with typed parts, and the locales that set them in a language."""

from .locale import LANGUAGES, Locale, reason
from .numbers import Exact, Number, Percent, Vector
from .parts import Listing, Part, Span, Text, formula, say, say_counted

__all__ = [
    "LANGUAGES",
    "Exact",
    "Listing",
    "Locale",
    "Number",
    "Part",
    "Percent",
    "Span",
    "Text",
    "Vector",
    "formula",
    "reason",
    "say",
    "say_counted",
]
