"""The plan document and its geometry. Imports no torch."""
