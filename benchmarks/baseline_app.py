"""The peer: the threshold algorithm shown the usual way, with a rerun of st.plotly_chart a step."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from clustersteps.algorithms import Space, threshold
from clustersteps.data.samples import sample
from clustersteps.scenes.palette import LIGHT


@st.cache_resource
def traced(size):
    points = sample("blobs", size, 1).points
    return points, list(threshold(Space(points), 2))


points, steps = traced(int(st.query_params["n"]))
at = st.session_state.setdefault("at", len(steps) // 2)
if st.button("Next", shortcut="Right"):
    at = st.session_state.at = at + 1
labels, prototypes = steps[at].labels, steps[at].prototypes
scatter = go.Scattergl if len(points) > 1000 else go.Scatter
figure = go.Figure(layout={"title": f"step {at}", "yaxis_scaleanchor": "x", "height": 520})
for k in np.unique(labels):
    x, y = points[labels == k].T
    figure.add_trace(scatter(x=x, y=y, mode="markers", marker_color=LIGHT[k % 10]))
for x, y in prototypes:
    figure.add_shape(type="circle", x0=x - 2, x1=x + 2, y0=y - 2, y1=y + 2)
st.plotly_chart(figure, key="plot")
