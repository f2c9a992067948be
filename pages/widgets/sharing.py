"""The dialog for keeping a view: its link, a place in a lesson, and the results."""

from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from clustersteps.export.results import results_csv, results_xlsx
from clustersteps.session import lessons
from clustersteps.session.links import PRACTICE, PRESENT, address_of
from clustersteps.text import say

from .basics import ask, close_dialog, download, locale, outline, paragraph, shown, tab, tell
from .components import component
from .joining import is_local, qr_code, shared_root


def sharing() -> None:
    page, run, more = outline().page, shown().runs[0], shown().own_fields
    step = min(tab().session.step + 1, max(len(each.steps) for each in shown().runs))
    address, is_whole = address_of(run.spec, locale(), more | {"step": str(step)})
    if is_whole:
        _link(shared_root(), page, address)
    else:
        paragraph(
            say("These data are too large for a link. A lesson file keeps them whole."), "fault"
        )
    view = lessons.View.of(page, run.spec, step, {**more, "digits": str(locale().digits)})
    files = st.container(horizontal=True)
    with (
        st.form("add-view", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        caption = st.text_input(tell(say("Caption")), max_chars=500)
        if st.form_submit_button(tell(say("Add this view to my lesson")), type="primary"):
            ask("add-views", lessons.Lesson(views=(replace(view, caption=caption),)))
            close_dialog()
    with files:
        alone = partial(lessons.written, lessons.Lesson(views=(view,)))
        download(say("Save this view as a lesson file"), alone, "view.json")
        if run.spec.method.kind == "clustering":
            download(say("Results as CSV"), partial(results_csv, run, locale()), "classes.csv")
            download(say("Results as xlsx"), partial(results_xlsx, run, locale()), "classes.xlsx")


def _link(root: str, page: str, address: str) -> None:
    paragraph(say("This link opens the same data, settings and step."))
    with st.container(horizontal=True):
        modes = [mode.name for mode in (PRESENT, PRACTICE) if st.checkbox(tell(mode.label))]
        is_embedded = st.checkbox(tell(say("Inside a course page")))
    address += "".join(f"&{mode}=yes" for mode in {*modes, *[PRESENT.name] * is_embedded})
    text = f"{root}/{page}{address}"
    if is_embedded:
        # Streamlit looks for its own part in the query alone.
        embedded = address + "&embed=true" if address[0] == "?" else "?embed=true" + address
        source = escape(f"{root}/{page}{embedded}")
        text = f'<iframe src="{source}" width="100%" height="640" allowfullscreen></iframe>'
    words = {"copy": say("Copy"), "copied": say("Copied"), "by_hand": say("Press Ctrl+C")}
    component("copy")(key="link", data={"text": text} | {k: tell(v) for k, v in words.items()})
    if is_local(root):
        paragraph(
            say(
                "This address works only on this computer. For others, serve the app on a network,"
                " or give them the HTML page from “Figures and handouts”."
            ),
            "fault" if is_embedded else "hint",
        )
    elif not is_embedded:
        qr_code(text)
