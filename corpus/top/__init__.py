"""TOP trees, whole and partly known."""
