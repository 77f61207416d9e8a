"""Hints: advice that podfit cannot simulate, and therefore never calls a fix."""
