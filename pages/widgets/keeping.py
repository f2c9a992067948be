"""The dialog for keeping a view: its link, a place in a lesson, and the results."""

from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from clustersteps.algorithms import Refused
from clustersteps.export.results import results_csv, results_xlsx
from clustersteps.runs.run import Run
from clustersteps.session import lessons
from clustersteps.session.links import PRACTICE, PRESENT, query_of
from clustersteps.text import reason, say, say_counted

from .hosting import this_room
from .joining import qr_code, shared_root
from .session import choices, download, paragraph, tell


def keeping(page: str, run: Run, more: dict[str, str]) -> None:
    mine, locale = choices(), choices().locale
    step = min(mine.on(page).place.step + 1, len(run.steps))
    query, is_whole = query_of(run.spec, locale, more)
    if is_whole:
        _link(f"{shared_root(page)}/{page}?{query}&step={step}")
    else:
        paragraph(
            say("These data are too large for a link. A lesson file keeps them whole."), "fault"
        )
    view = lessons.View.of(page, run.spec, step, {**more, "digits": str(locale.digits)})
    with st.container(horizontal=True):
        download(
            say("Save this view as a lesson file"),
            partial(lessons.written, lessons.Lesson(views=(view,))),
            "view.json",
        )
        if run.spec.method.kind == "clustering":
            download(say("Results as CSV"), partial(results_csv, run, locale), "classes.csv")
            download(say("Results as xlsx"), partial(results_xlsx, run, locale), "classes.xlsx")
    with (
        st.form("add-view", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        caption = st.text_input(tell(say("Caption")), max_chars=500)
        if st.form_submit_button(tell(say("Add this view to my lesson")), type="primary"):
            _add(replace(view, caption=caption))


def _link(address: str) -> None:
    paragraph(say("This link opens the same data, settings and step."))
    with st.container(horizontal=True):
        for mode in (PRESENT, PRACTICE):
            address += f"&{mode.name}=yes" * st.checkbox(tell(mode.label))
        is_embedded = st.checkbox(tell(say("Inside a course page")))
    if is_embedded:
        source = escape(address.replace("&present=yes", "") + "&present=yes&embed=true")
        address = f'<iframe src="{source}" width="100%" height="640" allowfullscreen></iframe>'
    st.code(address, language=None)
    if this_room() and not is_embedded:
        qr_code(address)


def _add(view: lessons.View) -> None:
    mine = choices()
    draft = mine.draft or lessons.Lesson()
    longer = replace(draft, views=(*draft.views, view))
    try:
        lessons.written(longer)
    except Refused as refused:
        paragraph(reason(refused), "fault")
        return
    mine.draft = longer
    mine.notices.append(
        say_counted(
            "Your lesson now has {n} view.", "Your lesson now has {n} views.", len(longer.views)
        )
    )
    st.rerun()
