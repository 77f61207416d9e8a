"""Diagnoses why one pod is not scheduled. Both fixes and analyses build on this package."""
