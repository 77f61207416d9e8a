"""Generators that propose edits, grouped by what they change. See `registry.py`."""
