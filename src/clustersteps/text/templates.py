"""The markup of templates.

In a template, `{name}` is a part, and `$…$` is mathematics: single letters are italic, and
`_` or `^` lowers or raises one character, one part or a `(group)`. Only templates have markup.
A string given as a part is never parsed, so a user's text stays text in every format.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple


class Span(NamedTuple):
    """A stretch of text in one style: any of `i` (italic), `_` (lowered) and `^` (raised)."""

    text: str
    style: str = ""


PART = re.compile(r"\{(\w+)\}")
MATH = re.compile(r"([_^])(?:\((.*?)\)|(\{\w+\}|.))|\{(\w+)\}|([A-Za-z]+)|(.)")


@lru_cache(maxsize=4096)
def parse(template: str) -> tuple[tuple[Span, bool], ...]:
    """The spans of a template, each with whether it names a part."""
    pieces: list[tuple[Span, bool]] = []
    for index, stretch in enumerate(template.split("$")):
        if index % 2:
            pieces += _mathematics(stretch, "")
        else:
            split = enumerate(PART.split(stretch))
            pieces += [(Span(text), bool(place % 2)) for place, text in split if text]
    return tuple(pieces)


def _mathematics(source: str, level: str) -> Iterator[tuple[Span, bool]]:
    for script, group, single, part, word, sign in MATH.findall(source):
        if script:
            yield from _mathematics(group or single, script)
        elif part:
            yield Span(part, level), True
        else:
            italic = len(word) == 1 or (word and level and len(word) == 2)
            yield Span(word or sign, level + "i" * bool(italic)), False
