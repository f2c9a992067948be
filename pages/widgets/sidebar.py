"""The settings beside the player."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from clustersteps.data.dataset import Dataset
from clustersteps.data.samples import SAMPLES
from clustersteps.runs.run import Run
from clustersteps.runs.spec import RunSpec
from clustersteps.session.links import query_of
from clustersteps.settings import common
from clustersteps.settings.kinds import Setting
from clustersteps.text import Part, say, say_counted
from clustersteps.topics.registry import METHODS, on_page

from .exporting import exporting
from .keeping import keeping
from .own_data import own_data_button
from .session import choices, paragraph, tell
from .widgets import Target, rule_widget, select, widget


def sidebar(
    page: str,
    spec: RunSpec,
    runs: list[Run],
    more: Callable[[], None] | None = None,
    view: dict[str, str] | None = None,
) -> None:
    """`more` adds a page's own settings, and `view` is their part of the link."""
    target = Target(spec, partial(choices().choose, page))

    def widgets(*settings: Setting) -> None:
        for setting in settings:
            if setting.name in spec.fields:
                widget(setting, target)

    run = runs[0] if runs else None
    method, dial = spec.method, spec.dial
    with st.sidebar:
        _algorithm(page, spec)
        _data(spec)
        if common.SIZE.name in spec.fields:
            for column, setting in zip(st.columns(2), common.OF_SAMPLE, strict=True):
                with column:
                    widgets(setting)
        own_data_button(spec.dataset)
        _offer_scaling(page, spec)
        widgets(common.METRIC, common.POWER, common.ORDER, common.ORDER_SEED)
        if dial:
            rule_widget(dial.setting, target, dial.found(run.story) if run else None)
        own = [s for s in method.settings if not dial or s is not dial.setting]
        widgets(*(setting for setting in own if not setting.rare))
        if more:
            more()
        with st.expander(tell(say("More settings")), key="more"):
            widgets(*(setting for setting in own if setting.rare), common.SCALE, common.AXES)
            _digits()
        if run and st.button(
            tell(say("Figures and handouts…")), icon=":material/print:", width="stretch"
        ):
            st.dialog(tell(say("Figures and handouts")), width="large")(exporting)(page, runs)
        if run and st.button(
            tell(say("Share and save…")), icon=":material/share:", width="stretch"
        ):
            st.dialog(tell(say("Share and save")), width="medium")(keeping)(page, run, view or {})
        if not query_of(spec, choices().locale)[1]:
            paragraph(
                say(
                    "These data are too large for a link, so a reload will lose them. A lesson"
                    " file keeps them."
                ),
                "hint",
            )


def _algorithm(page: str, spec: RunSpec) -> None:
    def take(name: str) -> None:
        chosen = choices().on(page)
        if chosen.method.page != METHODS[name].page:
            chosen.settings.clear()
        chosen.method = METHODS[name]

    if len(methods := on_page(page)) > 1:
        titles = {method.name: method.title for method in methods}
        select(f"algorithm-{page}", say("Algorithm"), titles, spec.method.name, take)


def _data(spec: RunSpec) -> None:
    own = {dataset.digest: dataset for dataset in choices().owned}
    options: dict[str, Part] = {
        digest: say_counted(
            "Mine {number}: {n} object", "Mine {number}: {n} objects", len(dataset), number=number
        )
        for number, (digest, dataset) in enumerate(own.items(), 1)
    }
    if isinstance(spec.data, Dataset) and spec.data.digest not in own:
        own[spec.data.digest] = spec.data
        options[spec.data.digest] = say("This example")
    options |= {name: sample.title for name, sample in SAMPLES.items()}
    value = spec.data if isinstance(spec.data, str) else spec.data.digest
    select(
        "data", say("Data"), options, value, lambda name: choices().choose_data(own.get(name, name))
    )


def _offer_scaling(page: str, spec: RunSpec) -> None:
    """One click either way: scaling changes every number, so it stays in sight once chosen."""
    if spec.fields.get("scale", "none") != "none":
        label = say("Undo the scaling")
        st.button(
            tell(label),
            on_click=choices().choose,
            args=(page, {"scale": "none"}),
            type="tertiary",
            icon=":material/undo:",
        )
    elif spec.fields.get("metric") != "mahalanobis" and (
        feature := spec.dataset.swamping_feature()
    ):
        paragraph(
            say(
                "“{feature}” varies so much that it decides almost every distance.", feature=feature
            ),
            "hint",
        )
        label = say("Standardise the features")
        st.button(
            tell(label),
            on_click=choices().choose,
            args=(page, {"scale": "standard"}),
            width="stretch",
        )


def _digits() -> None:
    def take(digits: str) -> None:
        choices().locale = replace(choices().locale, digits=int(digits))

    options = {str(n): n for n in range(int(common.DIGITS.high) + 1)}
    select("digits", common.DIGITS.label, options, str(choices().locale.digits), take)
