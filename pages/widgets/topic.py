"""A page about one family of algorithms: the player, its settings, theory and things to try."""

from dataclasses import dataclass

import streamlit as st

from clustersteps.text import Listing, Text, say
from clustersteps.topics.topic import Topic

from . import player
from .exporting import solution_on_page
from .gallery import gallery
from .routes import trial_button
from .session import choices, paragraph, tell
from .sidebar import sidebar


@dataclass
class TopicPage:
    topic: Topic

    @property
    def page(self) -> str:
        return self.topic.page

    @property
    def title(self) -> Text:
        return self.topic.title

    def render(self) -> None:
        spec = choices().spec(self.page)
        messages()
        shown = player.show(self.page, [spec])
        sidebar(self.page, spec, shown)
        worked = st.expander(tell(say("The worked solution")), key="worked", on_change="rerun")
        if self.topic.gallery:
            gallery(self.topic.gallery, self.page)
        self.reading()
        player.complete(self.page, shown)
        if worked.open and shown and not player.is_dragged(self.page):
            with worked:
                solution_on_page(spec)

    def reading(self) -> None:
        theory, trials = st.columns(2, gap="medium")
        with theory, st.expander(tell(say("The idea")), expanded=True):
            for piece in self.topic.theory:
                if isinstance(piece, str):
                    st.latex(piece)
                else:
                    paragraph(piece)
        with trials, st.expander(tell(say("Things to try")), expanded=True):
            for number, trial in enumerate(self.topic.trials):
                text, button = st.columns([4, 1], vertical_alignment="center")
                with text:
                    paragraph(trial.text)
                with button:
                    trial_button(say("Show"), trial, self.page, f"trial-{number}")


def messages() -> None:
    """The container is always there, so that a message does not make the player start afresh."""
    mine = choices()
    with st.container(key="messages"):
        if mine.faults:
            lead = say("Part of this link is wrong, and defaults stand in for it.")
            paragraph(Listing((lead, *mine.faults[:5]), " "), "fault")
        if mine.notices:
            st.session_state.notice = 1 - st.session_state.get("notice", 0)
            paragraph(
                Listing(tuple(mine.notices), " "), f"notice app-turn-{st.session_state.notice}"
            )
            mine.notices.clear()
