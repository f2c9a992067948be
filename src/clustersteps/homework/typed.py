"""Answers as students type them. What cannot be read for sure is refused, with the cause."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

import numpy as np

from clustersteps.algorithms import Refused
from clustersteps.algorithms.core.arrays import Ints, members_by_class
from clustersteps.data.dataset import Dataset
from clustersteps.data.numerals import number
from clustersteps.settings.surds import surd
from clustersteps.text import Listing

LONGEST = 100_000
# Cyrillic letters that look like Latin ones, and the kinds of dash.
ALIKE = str.maketrans("авсехк−–—", "abcexk---")
NOISE = r"noise|outliers?|шум\w*|выброс\w*"
CLASS = r"class|cluster|group|класс|кластер|группа"
HEADING = rf"\b(?:(?:{CLASS}) ?\w{{0,3}} ?[:=-]|(?![xх])[^\W\d]{{0,3}}_?\d{{0,3}} ?[:=])"
INNERMOST = r"[{(\[]([^{}()\[\]]*)[})\]]"
OBJECT = r"[xх]?_?(\d{1,6})"
LABEL = rf"-?\d{{1,6}}|[^\W\d]_?\d{{0,3}}|[ivx]{{2,4}}|-|{NOISE}"


class Typed(NamedTuple):
    """A number, and how far from the true one it may be, given its decimals."""

    value: float
    slack: float


def spelled_classes(labels: Ints) -> str:
    """`{1,3,4},{2,6}`. Noise is left out."""
    classes = sorted(m.tolist() for m in members_by_class(labels, np.arange(len(labels))).values())
    return ",".join("{" + ",".join(str(x + 1) for x in members) + "}" for members in classes)


def read_classes(text: str, dataset: Dataset, has_noise: bool = False) -> Ints:
    """Groups of objects, or a label for each. An object that is in no class gets 0.

    A label of 0 means no class only if the right answer `has_noise`.
    """
    size, named = len(dataset), _with_numbers(text, dataset)
    for each in (named, tidied(text)):
        if labels := _paired(each, size) or _listed(each, size):
            return _numbered(labels, has_noise)
    found = np.full(size, -1)
    for k, group in _groups(named, size):
        for x in group:
            if found[x] >= 0:
                raise _repeated(named, dataset, x)
            found[x] = k
    if found.min() == found.max() == 1 < size and not re.search(r"[{(\[:=-]", named):
        raise Refused("Put each class in braces, like this: {example}.", example="{1,3,4},{2,5}")
    return found.clip(0)


def read_objects(text: str, dataset: Dataset) -> list[int]:
    text = re.sub(HEADING, " ", _with_numbers(text, dataset))
    return _objects(re.sub(r"[{}()\[\];]", " ", text), len(dataset))


def read_points(text: str, features: int) -> list[list[Typed]]:
    """Those in round or square brackets. There may be none."""
    text = re.sub(r"(sqrt|√) ?\(([\d.,]+)\)", r"√\2", tidied(text))
    points = [read_numbers(each, features) for each in re.findall(r"[(\[]([^()\[\]]*)[)\]]", text)]
    if any(len(point) != features for point in points):
        raise Refused("Each point needs {n} coordinates.", n=features)
    return points


def read_numbers(text: str, count: int) -> list[Typed]:
    """A comma may part numbers or be a decimal mark: the reading that gives the `count` wins."""
    text = re.sub(HEADING, " ", tidied(text)).strip(" \n{}[].;,")
    text = re.sub(r"(?:√|sqrt) ?[\d.,()]+ ?[=≈] ?", "", text)
    text = text[1:-1] if re.fullmatch(r"\(.*\)", text) else text
    ways = [re.split(separator, text) for separator in (r"[;\n]", r"[,;]?\s+|;", r"[,;\s]+")]
    if re.search(r";|\d\s", text) and not re.search(r"\d,[\d.]+,\d|\.\d+,\d", text):
        del ways[-1]  # Something else parts the numbers, so a comma between digits does not.
    readings = [[_typed(word) for word in words if word.strip()] for words in ways]
    whole = [[*filter(None, each)] for each in readings if all(each)]
    if not whole:
        raise unknown(next(word for word in ways[-1] if word and not _typed(word)))
    return next((each for each in whole if len(each) == count), whole[0])


def tidied(text: str) -> str:
    if len(text) > LONGEST:
        raise Refused("This answer is too long.")
    text = unicodedata.normalize("NFKC", text).casefold().translate({ord(d): "-" for d in "−–—"})
    return re.sub(r"[^\S\n]+", " ", re.sub("[\"'«»“”$\\\\]", "", text)).strip()


def _typed(word: str) -> Typed | None:
    value = None if " " in word.strip() else surd(word) or number(word)
    if value is None or not np.isfinite(value):
        return None
    return Typed(value, 0.0101 if re.search(r"[.,]\d\d", word) else 0.0501)


def _with_numbers(text: str, dataset: Dataset) -> str:
    """The objects' own names become x1, x2 and so on."""
    names = dataset.names or ()
    # Names that differ only in case must be typed as they are.
    fold = str.casefold if len({*map(str.casefold, names)}) == len({*names}) else str
    counts = Counter(names)
    known = {fold(name): f"x{x}" for x, name in enumerate(names, 1) if name and counts[name] == 1}
    if known:
        choices = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        text = re.sub(
            rf"(?<!\w)(?:{choices})(?!\w)", lambda m: known[m[0]], fold(text[: LONGEST + 1])
        )
    return tidied(text)


def _paired(text: str, size: int) -> list[str] | None:
    """`x1: A, x2: B`."""
    pair = rf"{OBJECT} ?(?:[:=→]|-+>?) ?({LABEL})(?!\w)"
    labels = {int(x): label for x, label in re.findall(pair, text)}
    if re.sub(pair, "", text).strip(" \n,;.{}") or labels.keys() != {*range(1, size + 1)}:
        return None
    return [labels[x] for x in sorted(labels)]


def _listed(text: str, size: int) -> list[str] | None:
    """`1 1 2`, `A,A,B` or `112`. One kind of separator must stand between them all."""
    bare = re.sub(r"(?<=\d)\.0?(?!\d)", "", text).strip(" \n.,;")
    bare = bare[1:-1].strip() if re.fullmatch(INNERMOST, bare) else bare
    labels = re.split(r"\s*[,;|]\s*|\s+", bare)
    if len(labels) == 1 and re.fullmatch(r"\d+|[a-fа-ес]+", bare):
        labels = [*bare]
    is_even = len({gap.strip() for gap in re.findall(r"\s*[,;|]\s*|\s+", bare)}) <= 1
    if len(labels) != size or not is_even or not all(re.fullmatch(LABEL, w) for w in labels):
        return None
    are_objects = len({*labels}) == size and all(re.fullmatch(OBJECT, w) for w in labels)
    counts = labels == [str(x + 1) for x in range(size)] and not text.startswith("{")
    return None if are_objects and not counts else labels


def _numbered(labels: list[str], has_noise: bool) -> Ints:
    zero = "|0|n|ш" * (has_noise and not any(label.startswith("-") for label in labels))
    alike = ["" if re.fullmatch(f"-\\d*|{NOISE}{zero}", w) else w.translate(ALIKE) for w in labels]
    numbers = {label: k for k, label in enumerate(dict.fromkeys(["", *alike]))}
    return np.array([numbers[label] for label in alike])


def _groups(text: str, size: int) -> list[tuple[int, list[int]]]:
    """Each with its number from 1, or 0 for noise."""
    if len(re.findall(INNERMOST, text)) > 1 or "," not in text:
        text = re.sub(INNERMOST, lambda group: re.sub("[;\n]", ",", group[0]), text)
    text = re.sub(rf"(?:{NOISE}) ?[:=-]? ?(?:none|no|нет|∅|{{ ?}})|no noise|шума нет", ";", text)
    text = re.sub(rf"-? ?\b(?:{NOISE}) ?[:=-]?", ";~;", text)
    text = re.sub(rf"{HEADING}|\b(?:{CLASS}) ?\w{{0,3}} ?(?=[{{(\[])", ";", text)
    if "(" not in text:
        text = re.sub(r"\b\d\)", ";", text)
    pieces = [p for piece in re.split(r"[{}()\[\];|/\n]", text) if (p := piece.strip(" ,."))]
    pieces = [piece for piece in pieces if piece not in ("and", "и")]
    if len(pieces) == 1 and not re.search(INNERMOST, text):
        if "," in text:
            pieces = re.split(r"(?<=\d)\.? (?=[\dxх])", pieces[0])
        elif size < 10 and re.search(r"\d\d", text):
            pieces = pieces[0].split()
    # The word "noise" goes with the group after it or, at the end, with that before.
    noise = {at + 1 if at + 1 < len(pieces) else at - 1 for at, p in enumerate(pieces) if p == "~"}
    groups = [(at in noise, _objects(p, size)) for at, p in enumerate(pieces) if p != "~"]
    groups.sort(key=lambda group: group[0])
    return [(0 if is_noise else k, group) for k, (is_noise, group) in enumerate(groups, 1)]


def _objects(text: str, size: int) -> list[int]:
    if size < 10 and re.fullmatch(r"[1-9]{2,9}", text):
        text = " ".join(text)
    text = re.sub(r" ?(?:-|\.\.+) ?", "-", re.sub(r"\b(?:and|и)\b", ",", text))
    found: list[int] = []
    for word in filter(None, re.split(r"[\s,.]+|(?<=\d)(?=[xх])", re.sub("([xх]) ", r"\1", text))):
        span = re.fullmatch(f"{OBJECT}(?:-{OBJECT})?", word)
        if not span or int(span[2] or span[1]) < int(span[1]):
            raise unknown(word)
        first, last = int(span[1]), int(span[2] or span[1])
        if first < 1 or last > size:
            raise Refused("There is no object {n}: they run from 1 to {size}.", n=word, size=size)
        found += range(first - 1, last)
    return found


def _repeated(text: str, dataset: Dataset, x: int) -> Refused:
    words = re.split(r"[\s,;]+", text.strip("[]() "))
    if all(word.isdecimal() for word in words) and len(words) != len(dataset):
        count = len(words) if len(words) > 1 else len(words[0])
        return Refused("Labels: {n}; objects: {size}. Each needs one.", n=count, size=len(dataset))
    return Refused("{x} is named twice.", x=dataset.name(x))


def unknown(word: str) -> Refused:
    return Refused("“{text}” cannot be read.", text=word[:40])


def left_out(dataset: Dataset, labels: Ints) -> Refused:
    missing = np.flatnonzero(labels == 0).tolist()
    objects = Listing((*map(dataset.name, missing[:6]),), more=len(missing) > 6)
    return Refused("Every object needs a class, and these have none: {objects}.", objects=objects)
