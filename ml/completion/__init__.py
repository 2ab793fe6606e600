"""Infers the unseen rooms and doors of a partial plan (docs/completion.md)."""
