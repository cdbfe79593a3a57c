"""DAMP's plain and domain-relevance attention for one stage, side by side on one scale, under the prior."""

from collections.abc import Sequence

from plotly.graph_objects import Figure
from plotly.subplots import make_subplots

from app.figures.heatmap import ORANGE, ROW_HEIGHT, heatmap, slant_height, ticks
from parsers.parser import Matrix

_PRIOR = "domain prior"


def attention_figure(plain: Matrix, relevance: Matrix, prior: Sequence[float]) -> Figure:
    """The first row is the prior. The steps follow."""
    titles = ["Plain attention", "Relevance attention"]
    figure = make_subplots(cols=2, shared_yaxes=True, horizontal_spacing=0.03, subplot_titles=titles)
    for column, matrix in enumerate((plain, relevance), 1):
        figure.add_trace(heatmap(matrix.values, matrix.rows, matrix.columns).update(y0=1, name=matrix.name), 1, column)
        figure.add_trace(heatmap([prior], [_PRIOR], plain.columns, ORANGE).update(name="prior"), 1, column)
    bar = {"thickness": 8, "outlinewidth": 0, "tickvals": [0, 0.5, 1], "tickformat": ".0%", "xpad": 4, "ypad": 0}
    figure.update_traces(showscale=True, colorbar=bar, selector={"name": relevance.name})
    figure.update_xaxes(**ticks(plain.columns), tickangle=-50)
    figure.update_yaxes(showgrid=False, zeroline=False, range=[len(plain.rows) + 0.5, -0.5])
    figure.update_annotations(font_size=13)
    return figure.update_layout(
        yaxis=ticks([_PRIOR, *plain.rows]),
        height=ROW_HEIGHT * (len(plain.rows) + 1) + slant_height(plain.columns) + 30,
        margin={"l": 0, "r": 0, "t": 26, "b": 0},
    )
