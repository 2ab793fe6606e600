"""Draws floors in the styles that real plans come in."""
