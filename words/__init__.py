"""Sentences as templates with typed parts, and the voices that set them in a language."""

from .numbers import Exact, Number, Percent, Vector
from .text import Listing, Part, Run, Text, formula, say, say_counted
from .voice import LANGUAGES, Voice, reason

__all__ = [
    "LANGUAGES",
    "Exact",
    "Listing",
    "Number",
    "Part",
    "Percent",
    "Run",
    "Text",
    "Vector",
    "Voice",
    "formula",
    "reason",
    "say",
    "say_counted",
]
