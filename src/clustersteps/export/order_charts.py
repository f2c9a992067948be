"""The order lab's charts as pictures, by name. Naming them imports no Matplotlib."""

from typing import TYPE_CHECKING

from clustersteps.algorithms.core.parameters import Parameter
from clustersteps.lab import charts as lab
from clustersteps.lab.census import Census
from clustersteps.lab.experiments import Worker
from clustersteps.lab.stability import stability
from clustersteps.lab.studies import sweep
from clustersteps.runs.run import Run

if TYPE_CHECKING:
    from .pictures import Picture

CHARTS = ("gallery", "classes", "scatter", "agreement", "unstable", "together", "sweep")


def order_picture(chart: str, finished: Run, found: Census, work: Worker) -> "Picture":
    from .pictures import Panel, chart_picture, gallery_picture

    spec, canvas = finished.spec, finished.story.canvas
    offered = tuple(name for name in CHARTS if name != "sweep" or spec.dial)
    Parameter(offered).checked("chart", chart)
    if chart == "gallery":
        return gallery_picture(finished, found)
    if chart == "sweep" and spec.dial:
        plots = lab.sweep_charts(
            sweep(spec, spec.dial, work), spec.dial.setting.name, spec.dial.symbol
        )
        return chart_picture(
            spec, [Panel((plot,), plot.title) for plot in plots], spec.method.title
        )
    stable = stability(found.outcomes)
    plot = {
        "classes": lambda: lab.classes_chart(found.outcomes),
        "scatter": lambda: lab.scatter_chart(canvas, found.outcomes),
        "agreement": lambda: lab.agreement_chart(stable),
        "unstable": lambda: lab.instability_plot(canvas, stable),
        "together": lambda: lab.together_plot(canvas, stable),
    }[chart]()
    return chart_picture(spec, [Panel((plot,), found.sentence())], plot.title)
