"""Mounting the player, and hearing from it."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from clustersteps.algorithms import Refused
from clustersteps.runs.run import Run
from clustersteps.runs.spec import RunSpec
from clustersteps.scenes import wire
from clustersteps.session import drawing, playback
from clustersteps.session.links import LAST, query_of
from clustersteps.settings.kinds import Fields
from clustersteps.settings.known_classes import QUERY
from clustersteps.text import say
from clustersteps.topics.registry import LAB

from .assets import component
from .choices import Place, subject_of
from .lessons import lesson_fields, lesson_view
from .requests import ONWARD, obey
from .runs import changes_of, run_of
from .session import choices

CLICK = say("Click the plot to place a new object.")


@dataclass
class Conversation:
    """The number of the player's latest request, and whether the dial is being dragged."""

    answered: int = 0
    dragging: bool = False


def show(page: str, specs: list[RunSpec], more: Fields | None = None) -> list[Run]:
    """Send the frame on screen at once. `complete` sends the rest, when the page is drawn.

    `more` is the page's own part of the link. No run is shown if any is refused.
    """
    spec, locale, place = specs[0], choices().locale, choices().on(page).place
    talk: Conversation = st.session_state.setdefault(f"talk-{page}", Conversation())
    runs, problem = [], None
    try:
        runs = [run_of(each) for each in specs]
    except Refused as refused:
        problem = locale.refusal(refused)
    subject = subject_of(spec)
    if place.subject not in (None, subject) and place.step != LAST:
        place.step = 0
    # At the first step there is nothing for a drag to change, so it shows the result instead.
    peek = talk.dragging and place.step == 0
    step = LAST if peek else place.step
    message = playback.show(runs, spec, locale, step) | {
        "session": choices().session,
        "answers": talk.answered,
        "link": query_of(spec, locale, {**(more or {}), **lesson_fields(page)})[0],
        "lesson": lesson_view(page),
        "place": {"token": place.token, "step": place.step, "play": place.play},
        "subject": subject,
        "peek": peek,
        "next": {name: locale(text) for name, text in ONWARD.items() if _leads_on(runs, name)},
        "click": locale(CLICK) if QUERY.name in spec.fields else None,
        "problem": problem,
    }
    if len(specs) == 1 and drawing.can_draw(spec):
        message["can_draw"] = True
        if choices().drawing:
            message["sketch"] = drawing.sketch(spec, runs[0] if runs else None)
            if problem:
                message |= {"problem": None, "runs": [drawing.bare_header(spec, problem, locale)]}
    place.subject, place.play = subject, False
    component("mount")(
        key=f"player-{page}", data=wire.packed(message), on_request_change=lambda: _hear(page)
    )
    return runs


def is_dragged(page: str) -> bool:
    return bool(st.session_state[f"talk-{page}"].dragging)


def complete(page: str, runs: list[Run]) -> None:
    if runs and not is_dragged(page):
        # Reading the session's state lets Streamlit stop this script when a setting changes.
        _deliver(page, changes_of(runs, choices().locale, choices))


@st.fragment
def _deliver(page: str, changes: bytes) -> None:
    key = f"trace-{page}"
    component("deliver")(
        key=key,
        data=changes,
        on_place_change=lambda: _note(choices().on(page).place, st.session_state[key].get("place")),
    )


def _hear(page: str) -> None:
    request = st.session_state[f"player-{page}"].get("request")
    if (
        not request
        or request["number"] <= st.session_state.get(f"talk-{page}", Conversation()).answered
    ):
        return
    st.session_state[f"talk-{page}"] = Conversation(request["number"], bool(request["dragging"]))
    _note(choices().on(page).place, request["place"])
    obey(choices(), page, request["changes"])


def _leads_on(runs: list[Run], page: str) -> bool:
    """Only the order lab can go on without coordinates, or from nothing but noise."""
    if len(runs) != 1 or runs[0].spec.method.kind != "clustering":
        return False
    has_points = runs[0].spec.dataset.distances is None
    return page == LAB or (has_points and bool(runs[0].steps[-1].labels.any()))


def _note(place: Place, reported: dict[str, Any] | None) -> None:
    if reported and reported.get("token") == place.token:
        place.step = LAST if reported["step"] == "last" else max(0, int(reported["step"]))
