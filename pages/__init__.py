"""One short page a topic."""
