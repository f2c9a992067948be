"""Bring the catalogues up to date with the source: `python -m words.extract`."""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from .voice import LOCALES

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("algorithms", "data", "scenes", "methods", "exports", "commands", "ui", "pages")
KEYWORDS = {"say": None, "say_counted": (1, 2), "Refused": None}


def messages_in_source() -> Catalog:
    template = Catalog()
    paths = (path for name in PACKAGES for path in (ROOT / name).rglob("*.py"))
    for path in sorted([ROOT / "app.py", *paths]):
        for _, message, *_ in extract_from_file("python", path, KEYWORDS):
            template.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return template


def main() -> None:
    for path in LOCALES.glob("*.po"):
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(messages_in_source(), no_fuzzy_matching=True, update_creation_date=False)
        for message in catalogue:
            message.flags.clear()
        with path.open("wb") as file:
            write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    main()
