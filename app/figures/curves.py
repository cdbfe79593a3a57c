"""A run's curves over time."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from plotly.graph_objects import Figure, Scatter

from app.figures.heatmap import BLUE

Curve = Sequence[Mapping[str, Any]]


def loss_curve(curve: Curve) -> Figure:
    return _figure(curve, "loss", "Training loss (lower is better)", "lines", {"rangemode": "tozero"}, ".3g")


def dev_curve(curve: Curve) -> Figure:
    axis = {"range": [0, 1.03], "tickformat": ".0%"}
    return _figure(curve, "dev_exact_match", "Exact match on a sample of dev", "lines+markers", axis, ".1%")


def _figure(curve: Curve, key: str, title: str, mode: str, axis: Mapping[str, Any], number: str) -> Figure:
    """Each stage has a line of its own, since the stages learn from different data."""
    figure = Figure()
    last = curve[-1]["stage"] if curve else None
    for stage, group in groupby((point for point in curve if point[key] is not None), lambda point: point["stage"]):
        x, y = zip(*((point["seconds"], point[key]) for point in group), strict=True)
        hover = f"%{{y:{number}}} after %{{x:.0f}} s"
        line = {"color": f"rgb{BLUE}"} if stage == last else {"color": "gray", "dash": "dot"}
        figure.add_trace(Scatter(x=x, y=y, mode=mode, name=stage, line=line, hovertemplate=hover))
    if not figure.data:
        figure.add_annotation(text="Nothing measured yet", showarrow=False, xref="paper", yref="paper", x=0.5, y=0.5)
    latest = max((point["seconds"] for point in curve), default=10)
    return figure.update_layout(
        title={"text": title, "font": {"size": 14}},
        xaxis={"range": [0, latest * 1.03], "ticksuffix": " s", "fixedrange": True},
        yaxis={**axis, "fixedrange": True, "visible": bool(figure.data)},
        height=230,
        margin={"l": 0, "r": 10, "t": 36, "b": 0},
        showlegend=len(figure.data) > 1,
        legend={"x": 1, "xanchor": "right", "y": 1},
    )
