"""Buttons that open a view, on this page or another."""

from typing import Any, NamedTuple
from urllib.parse import parse_qsl

import streamlit as st

from words import Part, Text

from .choices import Place
from .session import choices, tell


class Trial(NamedTuple):
    """Something to try, and the query that sets it up: on this page, unless it names another."""

    text: Text
    query: str
    page: str | None = None


def trial_button(
    label: Part, trial: Trial, page: str, key: str, *, play: bool = False, **looks: Any
) -> None:
    def take() -> None:
        choices().open(trial.page or page, dict(parse_qsl(trial.query)))
        choices().heading = trial.page or page
        if play:
            choices().on(trial.page or page).place = Place(play=True)

    st.button(tell(label), key=key, on_click=take, **looks)
