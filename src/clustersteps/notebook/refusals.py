"""A refusal as a notebook's user should meet it: in their language, and without our own frames."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from clustersteps.algorithms import Refused
from clustersteps.text import LANGUAGES, Locale

Given = ParamSpec("Given")
Made = TypeVar("Made")


def refusing_plainly(function: Callable[Given, Made]) -> Callable[Given, Made]:
    """The language is the call's `lang`, or that of the result whose method this is."""

    @wraps(function)
    def called(*args: Given.args, **named: Given.kwargs) -> Made:
        __tracebackhide__ = True
        try:
            return function(*args, **named)
        except Refused as refused:
            lang = str(named.get("lang"))
            locale = Locale(lang) if lang in LANGUAGES else Locale()
            told = getattr(args[0] if args else None, "_locale", locale).refusal(refused)
            template = told.replace("\u00a0", " ").replace("{", "{{").replace("}", "}}")
            # A fault in a student's own program keeps its traceback, as the cause.
            raise Refused(template) from refused.__cause__

    return called
