"""Scenes as the browser gets them: the first in full, and each later one as its changes.

A change is `["=", value]`, `["{", {key: change}]` for a record, `["[", length, {index: change}]`
for a list, or `["#", length, indices, values]` for an array of numbers. `player/trace.js` is
the other half. A text is a list of spans, each a string or `[text, style]`.
"""

import gzip
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import orjson

from clustersteps.text import Locale, Part
from clustersteps.text.parts import Phrase

from .model import Cell, Scene

Json = Any
# An array up to this long is cheaper to send again than to search for changes.
SHORT = 16


def packed(value: Json) -> bytes:
    return gzip.compress(orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY), 1, mtime=0)


def text(part: Part, locale: Locale) -> Json:
    return [tuple(span) if span.style else span.text for span in locale.spans(part)]


def whole(value: object, locale: Locale) -> Json:
    """Numbers stay numbers, except in a cell, where they are set in the locale."""
    if isinstance(value, Phrase):
        return text(value, locale)
    if isinstance(value, np.ndarray):
        return np.ascontiguousarray(value).ravel()
    if isinstance(value, Cell):
        formula = None if value.formula is None else text(value.formula, locale)
        return [text(value.text, locale), formula, value.x, value.label]
    if isinstance(value, tuple | list):
        return [whole(item, locale) for item in value]
    if (fields := _fields(value)) is not None:
        return {key: whole(item, locale) for key, item in fields.items()}
    return value


def changes(scenes: Iterable[Scene], locale: Locale) -> Iterator[Json]:
    before = None
    for scene in scenes:
        yield change(before, scene, locale)
        before = scene


def change(old: object, new: object, locale: Locale) -> Json:
    """What turns `old` into `new`; None if nothing need be done."""
    if old is new:
        return None
    if type(old) is type(new):
        if isinstance(old, np.ndarray) and isinstance(new, np.ndarray):
            return _array_change(old.ravel(), np.ascontiguousarray(new).ravel())
        if isinstance(old, tuple) and isinstance(new, tuple):
            items = _inner(dict(enumerate(old)), dict(enumerate(new)), locale)
            return ["[", len(new), items] if items or len(old) != len(new) else None
        if (before := _fields(old)) is not None and (after := _fields(new)) is not None:
            items = _inner(before, dict.fromkeys(before) | after, locale)
            return ["{", items] if items else None
        if old == new:
            return None
    return ["=", whole(new, locale)]


def _inner(before: dict[Any, object], after: dict[Any, object], locale: Locale) -> Json:
    found = ((key, change(before.get(key), item, locale)) for key, item in after.items())
    return {str(key): item for key, item in found if item is not None}


def _array_change(old: np.ndarray, new: np.ndarray) -> Json:
    if len(new) <= SHORT:
        return None if old.tolist() == new.tolist() else ["=", new]
    shared = min(len(old), len(new))
    changed = np.flatnonzero(old[:shared] != new[:shared])
    if len(new) > shared:
        changed = np.append(changed, np.arange(shared, len(new)))
    elif not len(changed) and len(old) == shared:
        return None
    return ["=", new] if 2 * len(changed) >= len(new) else ["#", len(new), changed, new[changed]]


def _fields(value: object) -> dict[str, object] | None:
    if isinstance(value, dict):
        return value
    names = getattr(value, "__dataclass_fields__", None)
    if names is None or isinstance(value, Phrase | Cell):
        return None
    return {name: getattr(value, name) for name in names}
