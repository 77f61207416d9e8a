"""Loads files, pasted text and live clusters. No other layer below the front ends does I/O."""
