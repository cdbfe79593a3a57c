"""The annotation editor: ES modules in `static/`, and the Streamlit components that mount them."""
