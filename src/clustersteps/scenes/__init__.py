"""A step → what is shown: marks, a sentence and tables."""
