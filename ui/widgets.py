"""A widget for each kind of setting. The choices are the truth; a widget only mirrors them."""

import re
from collections.abc import Callable, Mapping
from functools import singledispatch
from typing import Any

import streamlit as st

from methods.known_classes import PROTOTYPES, Labelling, PlacedPrototypes, Queries
from methods.objects import Along, Order, Start, numbered
from methods.settings import Choice, Quantity, Setting, Switch, spelled
from methods.spec import RunSpec
from words import Part, say

from .session import choices, tell

TYPED = "typed"
MOST_TYPED = 300


def mirrored(key: str, value: object, take: Callable[[Any], object]) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and hand a change to `take`."""
    key = f"{key}-{choices().voice.lang}"
    if st.session_state.get(key) != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: take(st.session_state[key])}


def select(
    key: str, label: Part, options: Mapping[str, Part], value: str, take: Callable[[str], object]
) -> None:
    titles = {name: tell(title) for name, title in options.items()}
    how = mirrored(key, value, take)
    st.selectbox(tell(label), list(titles), format_func=titles.__getitem__, filter_mode=None, **how)


def _taker(page: str, setting: Setting, spell: Callable[[Any], str] = str) -> Callable[[Any], None]:
    return lambda value: choices().choose(page, {setting.name: spell(value)})


@singledispatch
def widget(setting: Setting, page: str, spec: RunSpec) -> None:
    raise NotImplementedError(setting)


@widget.register
def _choice(setting: Choice, page: str, spec: RunSpec) -> None:
    value = spec.fields[setting.name]
    select(setting.name, setting.label, setting.options, value, _taker(page, setting))


@widget.register
def _switch(setting: Switch, page: str, spec: RunSpec) -> None:
    take = _taker(page, setting, lambda on: "yes" if on else "no")
    st.toggle(tell(setting.label), **mirrored(setting.name, spec.value(setting), take))


@widget.register
def _quantity(setting: Quantity, page: str, spec: RunSpec) -> None:
    """A plain field: the setting checks what is typed, in the viewer's language."""
    text = spec.fields[setting.name].replace(".", choices().voice.decimal_mark)
    st.text_input(tell(setting.label), **mirrored(setting.name, text, _taker(page, setting)))


def rule_widget(setting: Quantity, page: str, spec: RunSpec, found: float | None) -> None:
    """For the parameter on the player's dial: how it is found, if there are several ways."""
    if len(setting.options) < 2:
        return
    value = setting.option(spec.fields[setting.name]) or TYPED
    options = {**setting.options, TYPED: say("The number on the slider")}
    number = spelled(float(f"{found or 1:.3g}"))
    take = _taker(page, setting, lambda name: number if name == TYPED else name)
    select(f"{setting.name}-rule", setting.label, options, value, take)


@widget.register
def _order(setting: Order, page: str, spec: RunSpec) -> None:
    text, dataset = spec.fields[setting.name], spec.dataset
    kind, _, detail = text.partition(":")
    kind = setting.option(kind) or TYPED
    options = dict(setting.options)
    if len(dataset) <= MOST_TYPED or kind == TYPED:
        options[TYPED] = say("Typed or dragged")
    starts = {"sorted": "sorted:1", "first": f"first:{len(dataset)}"}
    take = _taker(
        page,
        setting,
        lambda name: numbered(spec.order()) if name == TYPED else starts.get(name, name),
    )
    select(setting.name, setting.label, options, kind, take)
    if kind == "sorted":
        take = _taker(page, setting, "sorted:{}".format)
        chosen = dataset.feature(detail or "1")
        select("sorted-by", say("Feature"), _features(spec), str(chosen + 1), take)
    elif kind == "first":
        how = mirrored("first-object", detail, _taker(page, setting, "first:{}".format))
        st.text_input(tell(say("First object, by number or name")), **how)
    elif kind == TYPED:
        how = mirrored("typed-order", text, _taker(page, setting))
        st.text_input(tell(say("Objects, by number or name")), **how)


@widget.register
def _start(setting: Start, page: str, spec: RunSpec) -> None:
    text = spec.fields[setting.name]
    kind = setting.option(text) or TYPED
    count = min(int(spec.fields["k"]), len(spec.dataset))
    options = {**setting.options, TYPED: say("Given by me")}
    take = _taker(
        page, setting, lambda name: numbered(spec.order()[:count]) if name == TYPED else name
    )
    select(setting.name, setting.label, options, kind, take)
    if kind == TYPED:
        label = say("Objects 1, 5 or points (0, 0), (5, 5)")
        st.text_input(
            tell(label),
            **mirrored(
                "given-start", _listed(text) if "(" in text else text, _taker(page, setting)
            ),
        )


@widget.register
def _along(setting: Along, page: str, spec: RunSpec) -> None:
    along = spec.value(setting)
    options = {**setting.options, TYPED: say("Two of the features")}
    take = _taker(page, setting, lambda name: "1,2" if name == TYPED else name)
    select(setting.name, setting.label, options, TYPED if along else "components", take)
    if along:
        x, y = (str(j + 1) for j in along)
        select(
            "along-x", say("Across"), _features(spec), x, _taker(page, setting, f"{{}},{y}".format)
        )
        select("along-y", say("Up"), _features(spec), y, _taker(page, setting, f"{x},{{}}".format))


@widget.register
def _labelling(setting: Labelling, page: str, spec: RunSpec) -> None:
    """Only a result that was brought here needs a way back to the known classes."""
    if not setting.option(spec.fields[setting.name]):
        options = {TYPED: say("A clustering’s result"), **setting.options}
        back = {setting.name: "known", PROTOTYPES.name: "found"}
        select(setting.name, setting.label, options, TYPED, lambda _: choices().choose(page, back))


@widget.register
def _queries(setting: Queries, page: str, spec: RunSpec) -> None:
    how = mirrored(setting.name, _listed(spec.fields[setting.name]), _taker(page, setting))
    st.text_input(tell(setting.label), **how)


@widget.register
def _prototypes(setting: PlacedPrototypes, page: str, spec: RunSpec) -> None:
    text = "" if setting.option(spec.fields[setting.name]) else spec.fields[setting.name]
    how = mirrored(
        setting.name, _listed(text), _taker(page, setting, lambda typed: typed or "found")
    )
    st.text_input(tell(say("Prototypes by hand")), placeholder=_listed("1(0,0),2(5,5)"), **how)


def _listed(points: str) -> str:
    """Points as a link spells them → as the viewer would write them. Typed ones stay as typed."""
    if re.search("[ ;]", points):
        return points
    mark = choices().voice.decimal_mark
    return (
        re.sub(r"(?<!\)),", "; " if mark == "," else ", ", points)
        .replace("),", "), ")
        .replace(".", mark)
    )


def _features(spec: RunSpec) -> dict[str, Part]:
    return {str(j): name for j, name in enumerate(spec.dataset.features, 1)}
