"""What many orders lead to: the gallery, and the rest a tab away."""

from collections.abc import Callable
from functools import partial
from threading import Lock

import streamlit as st
from cachetools import LRUCache, cached
from cachetools.keys import hashkey

from clustersteps.export.pictures import Panel, chart_picture, gallery_picture
from clustersteps.lab import charts as lab
from clustersteps.lab.census import Census
from clustersteps.lab.experiments import census, replaying, unordered
from clustersteps.lab.orders import Outcome
from clustersteps.lab.pairs import SECOND
from clustersteps.lab.stability import Stability, stability
from clustersteps.lab.studies import Compared, compare, sweep
from clustersteps.runs.run import Run
from clustersteps.runs.spec import RunSpec
from clustersteps.scenes.model import Cell, Plot, Table
from clustersteps.scenes.thumbnail import thumbnail
from clustersteps.session.links import LAST
from clustersteps.settings.kinds import spelled
from clustersteps.text import Listing, Part, Percent, formula, say, say_counted
from clustersteps.topics.method import Dial

from .basics import (
    ask,
    lazy_tabs,
    paragraph,
    picture,
    shown,
    table,
    tell,
)
from .charts import chart
from .exporting import picture_button
from .progress import Progress

PER_ROW = 6
MOST_SHOWN = 18


def _weight(found: tuple[Census, Stability]) -> int:
    outcomes = found[0].outcomes
    return 500_000 + len(outcomes) * (400 + outcomes[0].labels.nbytes)


@cached(LRUCache(100 * 2**20, _weight), lock=Lock())
def _census(spec: RunSpec, runs: int | str) -> tuple[Census, Stability]:
    work = Progress()
    found = census(spec, runs, work)
    return found, work([partial(stability, found.outcomes)])[0]


@cached(LRUCache(32), lock=Lock())
def _compared(spec: RunSpec) -> Compared:
    return compare(spec, Progress())


@cached(
    LRUCache(32),
    key=lambda spec, dial: hashkey(spec.changed({dial.setting.name: "1"}), dial.setting.name),
    lock=Lock(),
)
def _swept(spec: RunSpec, dial: Dial) -> list[lab.Swept]:
    return sweep(spec, dial, Progress())


def tabs(run: Run, runs: int | str) -> None:
    spec = unordered(run.spec)
    views: list[tuple[Part, Callable[[], None]]] = [
        (say("Partitions"), lambda: _gallery(run, *_census(spec, runs))),
        (say("Distributions"), lambda: _distributions(run, *_census(spec, runs))),
        (say("Unstable objects"), lambda: _unstable(run, *_census(spec, runs))),
        (say("Algorithms compared"), lambda: _algorithms(spec)),
        (say("Sweep"), lambda: sweep_along(run.spec, run.spec.dial)),
    ]
    with st.container(key="findings"):
        lazy_tabs("lab-tab", views)


def _replay(outcome: Outcome) -> None:
    second = {SECOND + name: text for name, text in replaying(outcome).items()}
    is_long = len(outcome.labels) > 30
    ask(
        "settings",
        {"differs": "order", **second, "go": {"step": LAST * is_long, "play": not is_long}},
    )


def _gallery(run: Run, found: Census, stable: Stability) -> None:
    fewest, most = (pick(found.outcomes, key=lab.class_count) for pick in (min, max))
    cards: list[tuple[Part, Outcome]] = [(found.share(o), o) for o in found.outcomes[:MOST_SHOWN]]
    notes: list[Part] = []
    if found.exact and len(found.outcomes) > 1:
        count = found.written(found.outcomes[0].count)
        notes.append(say("The commonest comes from {count} of the orders.", count=count))
    if len(found.outcomes) == 1:
        notes.append(say("Here the order changed nothing."))
    elif len(found.outcomes) > MOST_SHOWN and len(found.outcomes) / found.orders > 0.8:
        notes.append(
            say(
                "Nearly every order gives a partition of its own. Here are the typical one and"
                " the extremes."
            )
        )
        cards = [(say("Typical"), stable.typical), (say("Fewest"), fewest), (say("Most"), most)]
    elif len(found.outcomes) > MOST_SHOWN:
        notes.append(say("Shown: the commonest {n}.", n=MOST_SHOWN))
    paragraph(found.explained())
    with st.container(horizontal=True, vertical_alignment="center"):
        paragraph(Listing((*notes, say("Click one to replay it on the right.")), " "))
        if lab.class_count(fewest) < lab.class_count(most):
            for label, outcome in (
                (say("Fewest classes: {n}", n=lab.class_count(fewest)), fewest),
                (say("Most classes: {n}", n=lab.class_count(most)), most),
            ):
                st.button(tell(label), on_click=_replay, args=(outcome,))
    reference = run.steps[-1].labels
    for start in range(0, len(cards), PER_ROW):
        for at, column in zip(range(start, len(cards)), st.columns(PER_ROW), strict=False):
            share, outcome = cards[at]
            with column, st.container(border=True, gap=None, key=f"partition-{at}"):
                picture(
                    thumbnail(lab.partition_plot(run.story.canvas, outcome.labels, reference), 190)
                )
                label = say_counted(
                    "{share} · {n} class",
                    "{share} · {n} classes",
                    lab.class_count(outcome),
                    share=share,
                )
                st.button(
                    tell(label),
                    key=f"replay-{at}",
                    on_click=_replay,
                    args=(outcome,),
                    type="tertiary",
                    width="stretch",
                )

    picture_button(gallery_picture(run, found), "gallery")


def charts(
    plots: list[Plot],
    name: str,
    on_pick: Callable[[float], object] | None = None,
    height: int = 330,
) -> None:
    for number, (column, plot) in enumerate(zip(st.columns(len(plots)), plots, strict=True)):
        with column:
            chart(plot, f"{name}-{number}", on_pick, height)
            picture_button(
                chart_picture(shown().spec, [Panel((plot,))], plot.title), f"{name}-{number}"
            )


def _basis(found: Census, stable: Stability) -> None:
    notes = [found.sentence()]
    if stable.drawn:
        notes.append(
            say(
                "Agreement and stability come from a sample of {n} of these orders.", n=stable.drawn
            )
        )
    if len(stable.objects) < len(stable.unstable):
        notes.append(
            say(
                "Agreement and the pairs come from a sample of {n} of the objects.",
                n=len(stable.objects),
            )
        )
    paragraph(Listing(tuple(notes), " "))


def _distributions(run: Run, found: Census, stable: Stability) -> None:
    _basis(found, stable)
    plots = [lab.classes_chart(found.outcomes), lab.agreement_chart(stable)]
    if not run.space.metric.is_given:
        plots.insert(1, lab.scatter_chart(run.story.canvas, found.outcomes))
    charts(plots, "distribution")


def _unstable(run: Run, found: Census, stable: Stability) -> None:
    _basis(found, stable)
    canvas = run.story.canvas
    charts(
        [lab.instability_plot(canvas, stable), lab.together_plot(canvas, stable)],
        "unstable",
        height=440,
    )


def _algorithms(spec: RunSpec) -> None:
    orders, compared = _compared(spec)
    head = (
        say("Algorithm"),
        say("Partitions"),
        say("The commonest"),
        say("Mean agreement (ARI)"),
        say("Classes"),
    )
    rows = tuple(
        tuple(
            map(
                Cell,
                (
                    c.title,
                    c.partitions,
                    Percent(c.commonest),
                    c.agreement,
                    formula("{a}–{b}", a=c.fewest, b=c.most) if c.fewest < c.most else c.most,
                ),
            )
        )
        for c in compared
    )
    caption = say(
        "Sampled: the same {n} random orders for each. Algorithms of other families have their"
        " default"
        " settings. Those that cannot run these data quickly are left out.",
        n=orders,
    )
    table(Table(caption, tuple(map(Cell, head)), rows))


def sweep_along(spec: RunSpec, dial: Dial | None) -> None:
    if not dial or not (points := _swept(spec, dial)):
        return
    name = dial.setting.name

    def pick(x: float) -> None:
        nearest = min((point.value for point in points), key=lambda value: abs(value - x))
        ask("settings", {name: spelled(nearest), "go": {"step": LAST}})

    paragraph(say("Click the curve to open that run."))
    charts(lab.sweep_charts(points, name, dial.symbol), "sweep", pick)
