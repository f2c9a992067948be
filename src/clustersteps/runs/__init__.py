"""The checked request for a run, and the run itself."""
