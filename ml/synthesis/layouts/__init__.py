"""Homes to draw, as floors in metres."""
