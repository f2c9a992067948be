"""One place for each algorithm: its settings, story, theory and things to try."""
