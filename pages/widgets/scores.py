"""Under the player: the scores with their working, and the choice of K."""

from functools import partial
from threading import Lock

import streamlit as st
from cachetools import LRUCache, cached

from clustersteps.runs.scores import scored
from clustersteps.runs.spec import RunSpec
from clustersteps.scenes.model import Plot, Table
from clustersteps.settings.kinds import Quantity
from clustersteps.text import Listing, Locale, say
from clustersteps.topics.dials import count_dial
from clustersteps.topics.method import Dial

from .basics import locale, paragraph, table, tell
from .lab_tabs import charts, sweep_along
from .progress import finished


@cached(LRUCache(16), lock=Lock())
def _scored(spec: RunSpec, locale: Locale) -> tuple[Plot | None, list[Table]]:
    return finished(partial(scored, spec, locale))


def scores(spec: RunSpec) -> None:
    plot, tables = _scored(spec, locale())
    if plot:
        charts([plot], "silhouettes", height=max(260, 22 * min(len(spec.dataset), 30)))
    elif not tables:
        paragraph(say("There is nothing to score in this result."))
    for number, each in enumerate(tables):
        table(each)
        if worked := [cell.formula for row in each.rows for cell in row if cell.formula]:
            with st.popover(tell(say("The working")), key=f"working-{number}"):
                paragraph(Listing(tuple(worked), "\n"), "lines")


def k_dial(spec: RunSpec) -> Dial | None:
    """For a run that has a K, whether or not that is on the player's dial."""
    k = next((s for s in spec.method.settings if s.name == "k" and s.name in spec.fields), None)
    return count_dial(k) if isinstance(k, Quantity) else None


def how_many(spec: RunSpec) -> None:
    if dial := k_dial(spec):
        paragraph(
            say(
                "Look for the elbow, after which $J$ falls only slowly, and for the highest"
                " silhouette."
            )
        )
        sweep_along(spec, dial)
