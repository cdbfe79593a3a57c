"""GBP's edge scores: children as rows, and their candidate parents as columns."""

from plotly.graph_objects import Figure, Scatter

from app.figures.heatmap import ORANGE, ROW_HEIGHT, heatmap, slant_height, ticks
from parsers.parser import Matrix

_NOTICEABLE = 0.03
_ROOMY_COLUMNS = 16
"""With more, the cells are too narrow for numbers, and slanted names would touch."""


def edge_figure(edges: Matrix, words: int, everything: bool) -> Figure:
    """Unless `everything` is asked for, a node is left out if the tree does not use it and it had no real chance."""
    unused = len(edges.columns) - 1
    nodes = [
        node
        for node in range(unused - 1)
        if everything
        or edges.chosen[words + node] != unused
        or edges.values[words + node][unused] < 1 - _NOTICEABLE
        or any(row[node] >= _NOTICEABLE for row in edges.values)
    ]
    rows, columns = [*range(words), *(words + node for node in nodes)], [*nodes, unused - 1, unused]
    values = [[edges.values[row][column] for column in columns] for row in rows]
    row_names, column_names = [edges.rows[row] for row in rows], [edges.columns[column] for column in columns]

    figure = Figure(heatmap(values, row_names, column_names))
    cells = [(x, y, value) for y, row in enumerate(values) for x, value in enumerate(row) if value >= _NOTICEABLE]
    crowded = len(columns) > _ROOMY_COLUMNS
    for strong in () if crowded else (True, False):
        shown = [(x, y, f"{100 * value:.0f}") for x, y, value in cells if (value > 0.6) == strong]
        xs, ys, texts = zip(*shown, strict=True) if shown else ((), (), ())
        font = {"size": 11, **({"color": "white"} if strong else {})}
        figure.add_trace(Scatter(x=xs, y=ys, text=texts, mode="text", textfont=font, hoverinfo="skip"))
    outline_x: list[float | None] = []
    outline_y: list[float | None] = []
    for y, row in enumerate(rows):
        x = columns.index(edges.chosen[row])
        outline_x += [x - 0.48, x + 0.48, x + 0.48, x - 0.48, x - 0.48, None]
        outline_y += [y - 0.45, y - 0.45, y + 0.45, y + 0.45, y - 0.45, None]
    line = {"color": f"rgb{ORANGE}", "width": 1.5}
    figure.add_trace(Scatter(x=outline_x, y=outline_y, mode="lines", line=line, hoverinfo="skip", name="chosen"))
    figure.add_hline(words - 0.5, line={"color": "gray", "width": 1, "dash": "dot"})
    return figure.update_layout(
        xaxis={
            **ticks(column_names),
            "side": "top",
            "tickangle": -90 if crowded else -40,
            "range": [-0.5, len(columns) - 0.5],
        },
        yaxis={**ticks(row_names), "range": [len(rows) - 0.5, -0.5]},
        height=ROW_HEIGHT * len(rows) + slant_height(column_names) * (3 if crowded else 2) // 2,
        margin={"l": 0, "r": 30, "t": 10, "b": 4},
        showlegend=False,
    )
