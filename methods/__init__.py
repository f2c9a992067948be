"""The registry of algorithms, their settings, and the request for one run."""
