"""Soft classes: fuzzy C-means, and EM for a mixture of Gaussians."""
