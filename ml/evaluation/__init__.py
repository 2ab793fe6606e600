"""Measures results against labelled plans, and reports on them."""
