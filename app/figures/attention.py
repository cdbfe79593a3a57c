"""DAMP's plain and domain-relevance attention for one stage, side by side on one scale, under the prior."""

import math
from collections.abc import Sequence

from plotly.graph_objects import Figure
from plotly.subplots import make_subplots

from app.figures.heatmap import ORANGE, ROW_HEIGHT, heatmap, slant_height, ticks
from parsers.parser import Matrix

_PRIOR = "domain prior"
_WORDS_ACROSS = 13


def attention_figure(plain: Matrix, relevance: Matrix, prior: Sequence[float]) -> Figure:
    """The prior comes first, then the steps. A long utterance is turned, so that its words run down the page."""
    turned = len(plain.columns) > _WORDS_ACROSS
    titles = ["Plain attention", "Relevance attention"]
    figure = make_subplots(cols=2, shared_yaxes=True, horizontal_spacing=0.03, subplot_titles=titles)
    top = min(1.0, math.ceil(10 * max(map(max, plain.values + relevance.values))) / 10)
    for column, matrix in enumerate((plain, relevance), 1):
        steps = heatmap(matrix.values, matrix.rows, matrix.columns, turned=turned)
        figure.add_trace(steps.update({"x0" if turned else "y0": 1}, name=matrix.name, zmax=top), 1, column)
        figure.add_trace(heatmap([prior], [_PRIOR], plain.columns, ORANGE, turned).update(name="prior"), 1, column)
    bar = {"thickness": 8, "outlinewidth": 0, "tickvals": [0, top / 2, top], "tickformat": ".0%", "xpad": 4, "ypad": 0}
    figure.update_traces(showscale=True, colorbar=bar, selector={"name": relevance.name})
    down: Sequence[str]
    across: Sequence[str]
    down, across = (_PRIOR, *plain.rows), plain.columns
    if turned:
        down, across = across, down
    figure.update_xaxes(**ticks(across), tickangle=-50 if len(across) <= _WORDS_ACROSS else -90)
    figure.update_yaxes(showgrid=False, ticks="", zeroline=False, range=[len(down) - 0.5, -0.5])
    figure.update_annotations(font_size=13)
    return figure.update_layout(
        yaxis=ticks(down),
        height=ROW_HEIGHT * len(down) + slant_height(across) + 30,
        margin={"l": 0, "r": 0, "t": 26, "b": 0},
    )
