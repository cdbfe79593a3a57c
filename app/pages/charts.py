"""Showing a Plotly figure."""

import streamlit as st
from plotly.graph_objects import Figure


def show_chart(figure: Figure, key: str, still: bool = False) -> None:
    """A `still` chart has no toolbar. Streamlit would undo the user's zoom at each live update."""
    buttons = [["toImage", "resetScale2d"]]
    config = {"displayModeBar": False if still else "hover", "displaylogo": False, "modeBarButtons": buttons}
    st.plotly_chart(figure, key=key, config=config, height=figure.layout.height)
