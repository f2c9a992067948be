"""The view on screen as a link, a QR code, or a view of a lesson."""

from collections.abc import Collection
from html import escape

from clustersteps.algorithms import Refused
from clustersteps.text import Locale, Part, say
from clustersteps.topics.registry import LAB

from .lessons import View
from .links import CHECK, PRACTICE, PRESENT, address_of
from .state import Shown

LONGEST_CODED = 900
EMBEDDED = "embed"
MODES = PRESENT, PRACTICE, CHECK
WORDS = {
    "same": say("This link opens the same data, settings and step."),
    "copy": say("Copy"),
    "copied": say("Copied"),
    "by_hand": say("Press Ctrl+C"),
    "save_view": say("Save this view as a lesson file"),
    "save_csv": say("Results as CSV"),
}


def ways(shown: Shown) -> dict[str, Part]:
    """How this view's link may open."""
    is_checkable = shown.visit.page != LAB and shown.spec.method.kind == "clustering"
    modes: dict[str, Part] = {m.name: m.label for m in MODES if m is not CHECK or is_checkable}
    return modes | {EMBEDDED: say("Inside a course page")}


def address(shown: Shown, step: int, locale: Locale) -> str:
    """What follows the page's name. `step` is from 0."""
    more = shown.own_fields | {"step": str(_number(shown, step))}
    text, is_whole = address_of(shown.spec, locale, more)
    if not is_whole:
        raise Refused("These data are too large for a link. A lesson file keeps them whole.")
    return text


def link(page: str, address: str, chosen: Collection[str]) -> str:
    """`page` is the page's own whole address. If it is to be embedded, this is an iframe."""
    modes = {*chosen, PRESENT.name} if EMBEDDED in chosen else chosen
    address += "".join(f"&{mode.name}=yes" for mode in MODES if mode.name in modes)
    if EMBEDDED not in chosen:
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
