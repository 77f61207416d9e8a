"""Finds the parsable sections in directories, files and pasted text, and detects their format."""
