"""The two semantic parsers: tensors in, scores and parses out."""

import os

# Torch's threads spin for milliseconds while they wait for each other. When the browser or the server holds a core,
# that makes training many times slower. OpenMP reads these when torch is imported.
os.environ.setdefault("GOMP_SPINCOUNT", "5000")
os.environ.setdefault("KMP_BLOCKTIME", "1")
