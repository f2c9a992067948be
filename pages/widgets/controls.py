"""A widget for each kind of control. The session is the truth; a widget only mirrors it."""

from collections.abc import Callable
from functools import partial
from secrets import token_hex
from typing import Any

import streamlit as st

from clustersteps.session.controls import Control

from .basics import ask, outline, paragraph, tell

LOOKS: dict[str, dict[str, Any]] = {
    "unscale": {"type": "tertiary", "icon": ":material/undo:"},
    "undelete": {"type": "tertiary", "icon": ":material/undo:"},
    "standardise": {"width": "stretch"},
}


def mirrored(
    name: str, value: object, take: Callable[[Any], object], **initial: object
) -> dict[str, Any]:
    """Arguments that make a widget show `value`, and hand a change to `take`.

    A value that changes from outside gets a new widget. Set in place, it would be undone by any
    message that the browser sent before it saw the change, since each has every widget's value.
    `initial` stands in for the argument `value`, where the widget calls it something else.
    """
    keys: dict[str, str] = st.session_state.setdefault("mirrors", {})
    if name not in keys or st.session_state.get(keys[name]) != value:
        keys[name] = f"{name}-{token_hex(4)}"
    key = keys[name]

    def on_change() -> None:
        if key == keys[name] and key in st.session_state:
            take(st.session_state[key])

    return {"key": key, "on_change": on_change, **(initial or {"value": value})}


def group(name: str) -> list[Control]:
    return [control for control in outline().controls if control.group == name]


def draw(control: Control) -> None:
    label, take = tell(control.label), partial(_take, control)
    titles = {name: tell(title) for name, title in control.options.items()}
    mirror = partial(
        mirrored, f"{control.name}-{hash((label, *titles.items()))}", control.value, take
    )
    match control.kind:
        case "select":
            how = mirror(index=list(titles).index(str(control.value)))
            st.selectbox(
                label, list(titles), format_func=titles.__getitem__, filter_mode=None, **how
            )
        case "switch":
            st.toggle(label, **mirror())
        case "hint":
            paragraph(control.label, "hint")
        case "button" if control.name == "delete":
            st.button(":material/delete:", "delete", help=label, on_click=take)
        case "button":
            st.button(label, control.name, on_click=take, **LOOKS.get(control.name, {}))
        case _:
            st.text_input(label, placeholder=tell(control.placeholder or ""), **mirror())


def language() -> None:
    (control,) = group("top")
    with st.container(key="language"):
        st.segmented_control(
            tell(control.label),
            list(control.options),
            format_func=lambda lang: str(control.options[lang]),
            required=True,
            label_visibility="collapsed",
            **mirrored("lang", control.value, partial(_take, control), default=control.value),
        )


def _take(control: Control, value: object = None) -> None:
    ask("control", [control.name, value])
