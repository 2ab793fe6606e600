"""Corrected plans as data sets: their labels, splits, files and figures (docs/datasets.md). No torch."""
