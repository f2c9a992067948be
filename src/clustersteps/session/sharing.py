"""The view on screen as a link, a QR code, or a view of a lesson."""

from collections.abc import Collection
from html import escape

from clustersteps.algorithms import Refused
from clustersteps.text import Locale, say

from .lessons import View
from .links import PRACTICE, PRESENT, address_of
from .state import Shown

LONGEST_CODED = 900
EMBEDDED = "embed"
WAYS = {
    PRESENT.name: PRESENT.label,
    PRACTICE.name: PRACTICE.label,
    EMBEDDED: say("Inside a course page"),
}
WORDS = {
    "same": say("This link opens the same data, settings and step."),
    "copy": say("Copy"),
    "copied": say("Copied"),
    "by_hand": say("Press Ctrl+C"),
    "save_view": say("Save this view as a lesson file"),
    "save_csv": say("Results as CSV"),
}


def address(shown: Shown, step: int, locale: Locale) -> str:
    """What follows the page's name. `step` is from 0."""
    more = shown.own_fields | {"step": str(_number(shown, step))}
    text, is_whole = address_of(shown.spec, locale, more)
    if not is_whole:
        raise Refused("These data are too large for a link. A lesson file keeps them whole.")
    return text


def link(page: str, address: str, ways: Collection[str]) -> str:
    """`page` is the page's own whole address. If it is to be embedded, this is an iframe."""
    modes = {*ways, PRESENT.name} if EMBEDDED in ways else ways
    address += "".join(f"&{mode.name}=yes" for mode in (PRESENT, PRACTICE) if mode.name in modes)
    if EMBEDDED not in ways:
        return page + address
    # Streamlit looks for its own part in the query alone.
    address = address + "&embed=true" if address[0] == "?" else "?embed=true" + address
    source = escape(page + address)
    return f'<iframe src="{source}" width="100%" height="640" allowfullscreen></iframe>'


def qr_code(text: str) -> str | None:
    """An image's source; or none, if a phone could not read so long a code off a screen."""
    import segno

    if len(text) > LONGEST_CODED:
        return None
    return segno.make_qr(text).svg_data_uri(light="white", omitsize=True)


def view(shown: Shown, step: int, locale: Locale) -> View:
    more = {**shown.own_fields, "digits": str(locale.digits)}
    return View.of(shown.visit.page, shown.spec, _number(shown, step), more)


def _number(shown: Shown, step: int) -> int:
    return min(step + 1, max(len(run.steps) for run in shown.runs))
