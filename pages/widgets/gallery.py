"""A row of examples, each with a run that finds its classes and one that fails."""

import streamlit as st

from clustersteps.text import say
from clustersteps.topics.topic import Gallery, Trial

from .basics import paragraph, tell
from .reading import trial_button
from .thumbnail import picture


def gallery(shown: Gallery, page: str) -> None:
    st.subheader(tell(shown.title), anchor=False)
    columns = st.columns(len(shown.exhibits))
    for number, (column, exhibit) in enumerate(zip(columns, shown.exhibits, strict=True)):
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
