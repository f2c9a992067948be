"""The order lab's two runs, and their settings."""

from contextlib import suppress

import streamlit as st

from clustersteps.algorithms import Refused
from clustersteps.lab.experiments import RUNS
from clustersteps.lab.pairs import DIFFERS, SECOND, lab_fields, second_spec, varied
from clustersteps.runs.spec import RunSpec
from clustersteps.text import Part, reason, say
from clustersteps.topics.registry import LAB, of_kind

from . import player
from .lab_tabs import tabs
from .runs import run_of
from .session import choices
from .sidebar import sidebar
from .topic import TopicPage, messages
from .widgets import Target, select, widget

COUNTS = (100, 1000, 10_000)


class Lab(TopicPage):
    def render(self) -> None:
        first = choices().spec(LAB)
        second, lab = second_of(first), choices().on(LAB).lab
        differs, runs = lab.get("differs", "order"), lab.get("runs", "auto")
        messages()
        view = {**lab_fields(second, differs), "runs": runs}
        shown = player.show(LAB, [first, second], view)
        sidebar(
            LAB,
            first,
            shown,
            lambda: _second_run(second, differs, runs),
            view,
        )
        findings = st.container()
        self.reading()
        player.complete(LAB, shown)
        if shown and not player.is_dragged(LAB):
            with findings:
                tabs(shown[0], RUNS.read(runs, None))


def second_of(first: RunSpec) -> RunSpec:
    def found() -> float | None:
        with suppress(Refused):
            return first.dial.found(run_of(first).story) if first.dial else None
        return None

    lab = choices().on(LAB).lab
    try:
        return second_spec(first, lab, found)
    except Refused as refused:
        choices().notices.append(reason(refused))
        for name in [name for name in lab if name.startswith(SECOND)]:
            del lab[name]
        return second_spec(first, lab, found)


def _second_run(second: RunSpec, differs: str, runs: str) -> None:
    lab = choices().on(LAB).lab
    select(
        "differs", DIFFERS.label, DIFFERS.options, differs, lambda name: lab.update(differs=name)
    )
    with st.container(border=True):
        if differs == "algorithm":
            titles = {method.name: method.title for method in of_kind("clustering")}
            take = lambda name: choices().choose_second({"algorithm": name})  # noqa: E731
            select("b-algorithm", say("On the right"), titles, second.method.name, take)
        for setting in varied(second, differs):
            if setting.name in second.fields:
                widget(setting, Target(second, choices().choose_second, SECOND))
    counts: dict[str, Part] = {**RUNS.options, **{str(n): n for n in COUNTS}}
    counts.setdefault(runs, runs)
    select("runs", RUNS.label, counts, runs, lambda name: lab.update(runs=name))
