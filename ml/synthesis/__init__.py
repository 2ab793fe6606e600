"""Synthetic floor plan drawings with exact labels."""
