"""Scenes and results → files."""
