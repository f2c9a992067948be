"""Datasets: the samples, and the reading of users' tables."""
