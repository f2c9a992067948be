"""A plot that stands alone, drawn by the player's own code."""

from collections.abc import Callable

import streamlit as st

from clustersteps.scenes import wire
from clustersteps.scenes.model import Plot
from clustersteps.session import playback

from .basics import locale
from .components import component


def chart(
    plot: Plot, key: str, on_pick: Callable[[float], object] | None = None, height: int = 330
) -> None:
    """`on_pick` gets the x of a click."""

    def hear() -> None:
        if on_pick and (picked := st.session_state[key].get("pick")) is not None:
            on_pick(float(picked))

    message = {
        "plot": wire.whole(plot, locale()),
        "words": playback.words(locale()),
        "palette": playback.PALETTE,
        "height": height,
    }
    component("chart")(key=key, data=wire.packed(message), on_pick_change=hear)
