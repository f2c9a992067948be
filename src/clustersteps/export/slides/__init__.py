"""Slide decks: which steps are shown, where everything stands on a slide, and the two formats."""
