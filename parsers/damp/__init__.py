"""DAMP: a coarse-to-fine parser that adapts to a new domain (Li, Lai, Feng and Zhao, 2020)."""
