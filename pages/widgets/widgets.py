"""A widget for each kind of setting. The choices are the truth; a widget only mirrors them."""

import re
from collections.abc import Callable, Mapping
from functools import singledispatch
from secrets import token_hex
from typing import Any, NamedTuple

import streamlit as st

from clustersteps.runs.spec import RunSpec
from clustersteps.settings.kinds import Choice, Fields, Quantity, Setting, Switch, spelled
from clustersteps.settings.known_classes import PROTOTYPES, Labelling, PlacedPrototypes, Queries
from clustersteps.settings.objects import Along, Order, Start, numbered
from clustersteps.text import Part, say

from .session import choices, tell

TYPED = "typed"
MOST_TYPED = 300


def mirrored(
    key: str, value: object, take: Callable[[Any], object], **initial: object
) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and hand a change to `take`.

    A value that changes from outside gets a new widget. Set in place, it would be undone by any
    message that the browser sent before it saw the change, since each has every widget's value.
    `initial` stands in for the argument `value`, where the widget calls it something else.
    """
    keys: dict[str, str] = st.session_state.setdefault("mirrors", {})
    name = f"{key}-{choices().locale.lang}"
    if name not in keys or st.session_state.get(keys[name]) != value:
        keys[name] = f"{name}-{token_hex(4)}"
    key = keys[name]

    def on_change() -> None:
        if key == keys[name] and key in st.session_state:
            take(st.session_state[key])

    return {"key": key, "on_change": on_change, **(initial or {"value": value})}


def select(
    key: str, label: Part, options: Mapping[str, Part], value: str, take: Callable[[str], object]
) -> None:
    titles = {name: tell(title) for name, title in options.items()}
    how = mirrored(key, value, take, index=list(titles).index(value))
    st.selectbox(tell(label), list(titles), format_func=titles.__getitem__, filter_mode=None, **how)


class Target(NamedTuple):
    """The run whose settings are shown, what takes a change, and a prefix for widgets' keys."""

    spec: RunSpec
    choose: Callable[[Fields], None]
    prefix: str = ""

    def taker(self, setting: Setting, spell: Callable[[Any], str] = str) -> Callable[[Any], None]:
        return lambda value: self.choose({setting.name: spell(value)})


@singledispatch
def widget(setting: Setting, target: Target) -> None:
    raise NotImplementedError(setting)


@widget.register
def _choice(setting: Choice, target: Target) -> None:
    value = target.spec.fields[setting.name]
    select(
        target.prefix + setting.name, setting.label, setting.options, value, target.taker(setting)
    )


@widget.register
def _switch(setting: Switch, target: Target) -> None:
    take = target.taker(setting, lambda on: "yes" if on else "no")
    st.toggle(
        tell(setting.label),
        **mirrored(target.prefix + setting.name, target.spec.value(setting), take),
    )


@widget.register
def _quantity(setting: Quantity, target: Target) -> None:
    """A plain field: the setting checks what is typed. Left empty, it follows its rule."""
    text, rule = target.spec.fields[setting.name], next(iter(setting.options), "")
    shown = "" if text == rule else text.replace(".", choices().locale.decimal_mark)
    take = target.taker(setting, lambda typed: typed.strip() or rule)
    st.text_input(
        tell(setting.label),
        placeholder=tell(setting.options[rule]) if rule else None,
        **mirrored(target.prefix + setting.name, shown, take),
    )


def rule_widget(setting: Quantity, target: Target, found: float | None) -> None:
    """For the parameter on the player's dial: how it is found, if there are several ways."""
    if len(setting.options) < 2:
        return
    value = setting.option(target.spec.fields[setting.name]) or TYPED
    options = {**setting.options, TYPED: say("The number on the slider")}
    number = spelled(float(f"{found or 1:.3g}"))
    take = target.taker(setting, lambda name: number if name == TYPED else name)
    select(f"{setting.name}-rule", setting.label, options, value, take)


@widget.register
def _order(setting: Order, target: Target) -> None:
    text, dataset = target.spec.fields[setting.name], target.spec.dataset
    kind, _, detail = text.partition(":")
    kind = setting.option(kind) or TYPED
    options = dict(setting.options)
    if len(dataset) <= MOST_TYPED or kind == TYPED:
        options[TYPED] = say("Typed or dragged")
    starts = {"sorted": "sorted:1", "first": f"first:{len(dataset)}"}
    take = target.taker(
        setting,
        lambda name: numbered(target.spec.order()) if name == TYPED else starts.get(name, name),
    )
    select(target.prefix + setting.name, setting.label, options, kind, take)
    if kind == "sorted":
        take = target.taker(setting, "sorted:{}".format)
        chosen = dataset.feature(detail or "1")
        select(
            target.prefix + "sorted-by",
            say("Feature"),
            _features(target.spec),
            str(chosen + 1),
            take,
        )
    elif kind == "first":
        how = mirrored(
            target.prefix + "first-object", detail, target.taker(setting, "first:{}".format)
        )
        st.text_input(tell(say("First object, by number or name")), **how)
    elif kind == TYPED:
        how = mirrored(target.prefix + "typed-order", text, target.taker(setting))
        st.text_input(tell(say("Objects, by number or name")), **how)


@widget.register
def _start(setting: Start, target: Target) -> None:
    text = target.spec.fields[setting.name]
    kind = setting.option(text) or TYPED
    count = min(int(target.spec.fields["k"]), len(target.spec.dataset))
    options = {**setting.options, TYPED: say("Given by me")}
    take = target.taker(
        setting, lambda name: numbered(target.spec.order()[:count]) if name == TYPED else name
    )
    select(target.prefix + setting.name, setting.label, options, kind, take)
    if kind == TYPED:
        label = say("Objects 1, 5 or points (0, 0), (5, 5)")
        st.text_input(
            tell(label),
            **mirrored(
                target.prefix + "given-start",
                _listed(text) if "(" in text else text,
                target.taker(setting),
            ),
        )


@widget.register
def _along(setting: Along, target: Target) -> None:
    along = target.spec.value(setting)
    options = {**setting.options, TYPED: say("Two of the features")}
    take = target.taker(setting, lambda name: "1,2" if name == TYPED else name)
    select(
        target.prefix + setting.name, setting.label, options, TYPED if along else "components", take
    )
    if along:
        x, y = (str(j + 1) for j in along)
        select(
            target.prefix + "along-x",
            say("Across"),
            _features(target.spec),
            x,
            target.taker(setting, f"{{}},{y}".format),
        )
        select(
            target.prefix + "along-y",
            say("Up"),
            _features(target.spec),
            y,
            target.taker(setting, f"{x},{{}}".format),
        )


@widget.register
def _labelling(setting: Labelling, target: Target) -> None:
    """Only a result that was brought here needs a way back to the known classes."""
    if not setting.option(target.spec.fields[setting.name]):
        options = {TYPED: say("A clustering’s result"), **setting.options}
        back = {setting.name: "known", PROTOTYPES.name: "found"}
        select(
            target.prefix + setting.name,
            setting.label,
            options,
            TYPED,
            lambda _: target.choose(back),
        )


@widget.register
def _queries(setting: Queries, target: Target) -> None:
    how = mirrored(
        target.prefix + setting.name,
        _listed(target.spec.fields[setting.name]),
        target.taker(setting),
    )
    st.text_input(tell(setting.label), **how)


@widget.register
def _prototypes(setting: PlacedPrototypes, target: Target) -> None:
    text = (
        "" if setting.option(target.spec.fields[setting.name]) else target.spec.fields[setting.name]
    )
    how = mirrored(
        target.prefix + setting.name,
        _listed(text),
        target.taker(setting, lambda typed: typed or "found"),
    )
    st.text_input(tell(say("Prototypes by hand")), placeholder=_listed("1(0,0),2(5,5)"), **how)


def _listed(points: str) -> str:
    """Points as a link spells them → as the viewer would write them. Typed ones stay as typed."""
    if re.search("[ ;]", points):
        return points
    mark = choices().locale.decimal_mark
    return (
        re.sub(r"(?<!\)),", "; " if mark == "," else ", ", points)
        .replace("),", "), ")
        .replace(".", mark)
    )


def _features(spec: RunSpec) -> dict[str, Part]:
    return {str(j): name for j, name in enumerate(spec.dataset.features, 1)}
