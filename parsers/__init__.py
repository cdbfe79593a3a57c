"""The two semantic parsers: tensors in, scores and parses out."""
