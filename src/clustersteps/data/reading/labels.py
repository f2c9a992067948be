"""Cells → the objects' names and classes."""

import re
from collections.abc import Sequence

from clustersteps.text import Text, say

from ..dataset import FORMULA_SIGNS
from ..limits import LONGEST_NAME
from .grid import quoted
from .values import is_missing

LOOKALIKES = str.maketrans("АВЕКМНОРСТХаеорсух", "ABEKMHOPCTXaeopcyx")


def names_of(cells: Sequence[str]) -> tuple[list[str], list[Text]]:
    """The apostrophe that keeps a spreadsheet from working out a name is not part of it."""
    names = [c[1:] if c.startswith("'") and c[1:].startswith(FORMULA_SIGNS) else c for c in cells]
    if any(len(name) > LONGEST_NAME for name in names):
        note = say("Names were cut to {most} characters.", most=LONGEST_NAME)
        return [name[:LONGEST_NAME] for name in names], [note]
    return names, []


def classes_of(cells: Sequence[str]) -> tuple[list[str], list[Text]]:
    """An object without a class gets an empty one."""
    classes, notes = names_of(cells)
    distinct = [name for name in dict.fromkeys(classes) if name]
    gaps = [name for name in distinct if _is_gap(name, distinct)]
    if gaps:
        notes.append(say("Objects marked {marks} have no known class.", marks=quoted(gaps)))
    spellings: dict[str, list[str]] = {}
    for name in distinct:
        spellings.setdefault(_key(name), []).append(name)
    same = {name: alike[0] for alike in spellings.values() for name in alike}
    for alike in [alike for alike in spellings.values() if len(alike) > 1][:10]:
        notes.append(say("These were taken for one class: {names}.", names=quoted(alike)))
    return ["" if name in gaps else same.get(name, "") for name in classes], notes


def filled_down(cells: Sequence[str]) -> list[str] | None:
    """Merged cells saved as text leave each class on the first row of its group alone."""
    starts = [at for at, cell in enumerate(cells) if cell]
    ends = [*starts[1:], len(cells)]
    are_groups = len({cells[at] for at in starts}) == len(starts) > 1 and starts[0] == 0
    if not are_groups or 2 * len(starts) > len(cells):
        return None
    if 2 * sum(end - start > 1 for start, end in zip(starts, ends, strict=True)) <= len(starts):
        return None
    return [
        cells[start] for start, end in zip(starts, ends, strict=True) for _ in range(start, end)
    ]


def _is_gap(name: str, names: list[str]) -> bool:
    """A mark of a missing value is a class where the others look like it: − and +, NA and EU."""
    if not is_missing(name) or name.casefold() == "none":
        return False
    if name == "NA":
        return not any(re.fullmatch("[A-Z]{2}", other) for other in names if other != name)
    if re.search(r"\w", name) or name == "?":
        return True
    is_dash = not name.strip("-−–—.…")
    return is_dash and all(re.search(r"[\w?]", other) for other in names if other != name)


def _key(name: str) -> str:
    """Case tells short names apart, as in the genotypes Aa and aa."""
    name = name.replace("−", "-").replace("–", "-")
    return (name.upper() if len(name) > 2 else name).translate(LOOKALIKES)
