"""What all heatmaps share."""

from collections.abc import Sequence
from html import escape
from typing import Any

from plotly.graph_objects import Heatmap

BLUE = (82, 98, 226)
ORANGE = (226, 128, 24)

ROW_HEIGHT = 22
_LONGEST_TICK = 34


def ticks(names: Sequence[str]) -> dict[str, Any]:
    """An axis with these names. They go on numbered positions, since Plotly would merge a word that repeats."""
    short = [name if len(name) <= _LONGEST_TICK else name[: _LONGEST_TICK - 1] + "…" for name in names]
    return {
        "tickmode": "array",
        "tickvals": list(range(len(names))),
        "ticktext": [escape(name, quote=False) for name in short],
        "tickfont": {"size": 12},
        "showgrid": False,
        "zeroline": False,
        "automargin": True,
    }


def heatmap(
    values: Sequence[Sequence[float]],
    rows: Sequence[str],
    columns: Sequence[str],
    colour: tuple[int, int, int] = BLUE,
    turned: bool = False,
) -> Heatmap:
    """Values from 0 to 1, as the opacity of one colour: that reads the same in both themes and to all eyes."""
    red, green, blue = colour
    names = [[escape(f"{row} → {column}", quote=False) for column in columns] for row in rows]
    return Heatmap(
        z=list(zip(*values, strict=True)) if turned else values,
        zmin=0,
        zmax=1,
        colorscale=[[0, f"rgba({red},{green},{blue},0.06)"], [1, f"rgba({red},{green},{blue},1)"]],
        showscale=False,
        xgap=2,
        ygap=2,
        hovertext=list(zip(*names, strict=True)) if turned else names,
        hovertemplate="%{hovertext}: %{z:.1%}<extra></extra>",
    )


def slant_height(names: Sequence[str]) -> int:
    """The room that slanted column names take."""
    return 20 + 5 * min(max(map(len, names)), _LONGEST_TICK)
