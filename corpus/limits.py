"""The size limits. Input past one is refused, never cut."""

MAX_WORDS = 200
MAX_CHARACTERS = 2_000
MAX_DEPTH = 32
MAX_NODES = 400
"""Nodes in one tree or form."""
MAX_NAME = 100
"""Characters in the name of a project, domain, label or annotator."""
MAX_IMPORT_MEGABYTES = 200
"""The files of one import together, unpacked."""
MAX_TEXTS_PER_REQUEST = 1_000
MAX_REQUEST_MEGABYTES = 20
