"""Scores completions against the whole homes that their partial plans were cut from."""
