"""Utterances, their labels, the files they travel in and the database they live in."""
