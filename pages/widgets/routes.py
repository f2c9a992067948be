"""Buttons that open a view, on this page or another."""

from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from clustersteps.text import Part
from clustersteps.topics.topic import Trial

from .choices import Place
from .session import choices, tell


def trial_button(
    label: Part, trial: Trial, page: str, key: str, *, play: bool = False, **looks: Any
) -> None:
    def take() -> None:
        choices().open(trial.page or page, dict(parse_qsl(trial.query)))
        choices().heading = trial.page or page
        if play:
            choices().on(trial.page or page).place = Place(play=True)

    st.button(tell(label), key=key, on_click=take, **looks)
