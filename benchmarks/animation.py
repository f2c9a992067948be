"""A 50-frame GIF, against Kaleido drawing those frames as PNG and doing no more.

Kaleido is needed only here: `pip install kaleido`. Its browser is started before it is timed.
"""

import kaleido
import plotly.graph_objects as go

from clustersteps.export.animations import PIXELS, animation
from clustersteps.export.design import Design
from clustersteps.lab.experiments import here
from clustersteps.runs.run import run
from clustersteps.runs.spec import RunSpec
from clustersteps.scenes.palette import LIGHT
from clustersteps.text import Locale
from clustersteps.topics.registry import METHODS
from tests.live import chromium_path

from .timing import seconds


def as_plotly(finished, at):
    step, points = finished.steps[at], finished.space.points
    title = Locale()(finished.story.caption(step).sentence)
    figure = go.Figure(layout={"title": title, "yaxis_scaleanchor": "x"})
    names = [f"x<sub>{x + 1}</sub>" for x in range(len(points))]
    colours = [LIGHT[k % len(LIGHT)] for k in step.labels]
    figure.add_scatter(
        x=points[:, 0], y=points[:, 1], text=names, mode="markers+text", marker_color=colours
    )
    t = step.threshold or 0
    for x, y in step.prototypes:
        figure.add_shape(type="circle", x0=x - t, x1=x + t, y0=y - t, y1=y + t)
    return figure


def main():
    finished = run(
        RunSpec.of(METHODS["threshold"], "blobs", {"n": "24", "t": "3", "refine": "yes"})
    )
    ours = seconds(lambda: animation(finished, Design("slide"), Locale(), "gif", here), 2)
    figures = [as_plotly(finished, at) for at in range(len(finished.steps))]
    size = {"format": "png", "width": PIXELS, "height": 750}
    kaleido.start_sync_server(path=chromium_path(), mathjax=False)
    kaleido.calc_fig_sync(figures[0], size)
    theirs = seconds(lambda: [kaleido.calc_fig_sync(figure, size) for figure in figures], 2)
    kaleido.stop_sync_server()
    print(f"{len(figures)} frames: ours {ours:.1f} s, Kaleido {theirs:.1f} s, {theirs / ours:.1f}×")


if __name__ == "__main__":
    main()
