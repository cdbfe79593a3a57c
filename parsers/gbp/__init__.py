"""GBP, the graph-based parser of Cole et al. (2021), "Graph-Based Decoding for Task Oriented Semantic Parsing"."""
