"""Numbers as people type them and spreadsheets save them."""

import re

TIDY = str.maketrans("−–‒‑－\u00a0\u202f\u2009０１２３４５６７８９．", "-----   0123456789.")
MARKS = {"point": ".", "comma": ","}
PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", re.ASCII)
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ ,.'’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?", re.ASCII)
TWO_WAYS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
FRACTION = re.compile(r"([+-]?\d{1,3})/([1-9]\d{0,2})", re.ASCII)
MONEY = "[$€£¥₽₴₸₹]"
AMOUNT = re.compile(
    rf"(?P<sign>[+-]?)(?P<before>{MONEY}?) ?(?P<digits>[+-]?[.,]?\d(?:[\d .,'’]*\d)?)"
    rf" ?(?P<after>{MONEY}|[%‰]|°[CFС]?|(?P<word>(?:(?<= )|(?=\w[\w.]))[^\W\d_][^\s\d,;]{{0,7}}))?"
)


def number(text: str, decimal: str | None = None) -> float | None:
    """The value of a cell, if it is a number. Only `1,234` and `1.234` need `decimal`."""
    text = (text if text.isascii() else text.translate(TIDY)).strip()
    grouped = GROUPED.fullmatch(text)
    if grouped and (not TWO_WAYS.fullmatch(text) or decimal not in (None, grouped[1])):
        text = text.replace(grouped[1], "")
    if PLAIN.fullmatch(text):
        return float(text.replace(",", "."))
    fraction = FRACTION.fullmatch(text)
    return int(fraction[1]) / int(fraction[2]) if fraction else None


def without_unit(text: str, *, words: bool = False) -> tuple[str, str]:
    """`$5` → `5` and `$`. With `words`, also `5 kg` → `5` and `kg`."""
    found = len(text) < 50 and AMOUNT.fullmatch(text.translate(TIDY).strip())
    if not found or (found["word"] and not words):
        return text, ""
    return found["sign"] + found["digits"], found["before"] + (found["after"] or "")


def is_amount(text: str, *, words: bool = False) -> bool:
    """Whether a cell is a number, with or without a unit."""
    return number(text) is not None or number(without_unit(text, words=words)[0]) is not None


def mark_shown(text: str) -> str | None:
    """The decimal mark that a number proves, as `1,5` and `1.234,5` do and `1,234` does not."""
    text = text.translate(TIDY)
    if TWO_WAYS.fullmatch(text) or ("," not in text and "." not in text):
        return None
    grouped = GROUPED.fullmatch(text)
    if grouped and grouped[1] in ".,":
        return "," if grouped[1] == "." else "."
    if grouped or PLAIN.fullmatch(text):
        return "," if "," in text else "."
    return None
