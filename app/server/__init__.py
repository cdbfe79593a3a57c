"""The web server: Streamlit's pages, the HTTP routes and the guard in front of both."""
