"""Templates and their parts.

In a template, `{name}` is a part, and `$…$` is mathematics: single letters are italic, and
`_` or `^` lowers or raises one character, one part or a `(group)`. Only templates have markup.
A string given as a part is never parsed, so a user's text stays text in every format.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .locale import Locale


class Span(NamedTuple):
    """A stretch of text in one style: any of `i` (italic), `_` (lowered) and `^` (raised)."""

    text: str
    style: str = ""


class Phrase(ABC):
    """Anything that can be set as spans, given a language and a number of decimals."""

    __slots__ = ()

    @abstractmethod
    def spans(self, locale: "Locale") -> Iterator[Span]: ...


Part = Phrase | str | int | float


@dataclass(frozen=True, slots=True)
class Text(Phrase):
    template: str
    parts: dict[str, Part]
    translated: bool = True
    plural: tuple[str, int] | None = None

    def spans(self, locale: "Locale") -> Iterator[Span]:
        template = self.template
        if self.plural:
            template = locale.catalogue.ngettext(template, *self.plural)
        elif self.translated:
            template = locale.catalogue.gettext(template)
        for span, is_part in parse(template):
            if not is_part:
                yield span
            elif span.style:
                for inner in locale.set(self.parts[span.text]):
                    yield Span(inner.text, span.style + inner.style)
            else:
                yield from locale.set(self.parts[span.text])


def say(template: str, /, **parts: Part) -> Text:
    """A sentence from the catalogue."""
    return Text(template, parts)


def say_counted(one: str, many: str, n: int, /, **parts: Part) -> Text:
    """A sentence from the catalogue, in the plural form that `{n}` needs."""
    return Text(one, {"n": n, **parts}, plural=(many, n))


def formula(template: str, /, **parts: Part) -> Text:
    """A template with no words in it, the same in every language."""
    return Text(template, parts, translated=False)


@dataclass(frozen=True, slots=True)
class Listing(Phrase):
    """Items one after another. `more` ends the list with an ellipsis."""

    items: tuple[Part, ...]
    separator: str = ", "
    more: bool = False

    def spans(self, locale: "Locale") -> Iterator[Span]:
        for index, item in enumerate((*self.items, "…") if self.more else self.items):
            if index:
                yield Span(self.separator)
            yield from locale.set(item)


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
