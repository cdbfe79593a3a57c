"""What a database without projects shows."""

import streamlit as st

from app.pages import starting
from app.pages.literal import heading


def page() -> None:
    heading(
        "Welcome to Parseloom",
        "Label a few utterances, train a semantic parser on them, and see why it decides as it does.",
    )
    left, right = st.columns([2, 3])
    with left.container(border=True):
        st.subheader("Try the sample", anchor=False)
        starting.sample(primary=True)
    with left.container(border=True, height="stretch"):
        st.subheader("Start an empty project", anchor=False)
        starting.empty_project()
    with right.container(border=True):
        st.subheader("Import your files", anchor=False)
        starting.upload("my-project")
    with right.container(border=True, height="stretch"):
        st.subheader("Use public data", anchor=False)
        starting.public_data()
