"""A row of examples, each with a run that finds its classes and one that fails."""

from typing import NamedTuple

import streamlit as st

from words import Text, say

from .routes import Trial, trial_button
from .session import paragraph, tell
from .thumbnail import picture


class Exhibit(NamedTuple):
    title: Text
    text: Text
    query: str
    finds: Trial
    fails: Trial


class Gallery(NamedTuple):
    title: Text
    exhibits: tuple[Exhibit, ...]

    def render(self, page: str) -> None:
        st.subheader(tell(self.title), anchor=False)
        columns = st.columns(len(self.exhibits))
        for number, (column, exhibit) in enumerate(zip(columns, self.exhibits, strict=True)):
            with column, st.container(border=True, height="stretch", gap="xsmall"):
                picture(page, exhibit.query)
                st.markdown(f"**{tell(exhibit.title)}**")
                paragraph(exhibit.text, "hint")
                st.space("stretch")
                buttons = (
                    (say("Check it"), Trial(exhibit.text, exhibit.query)),
                    (say("{name} finds it", name=exhibit.finds.text), exhibit.finds),
                    (say("{name} fails", name=exhibit.fails.text), exhibit.fails),
                )
                for place, (label, trial) in enumerate(buttons):
                    trial_button(label, trial, page, f"exhibit-{number}-{place}", width="stretch")
