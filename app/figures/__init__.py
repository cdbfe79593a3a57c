"""Pure functions from numbers to Plotly figures."""
