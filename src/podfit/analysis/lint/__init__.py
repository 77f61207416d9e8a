"""Checks for what the API server accepts and the scheduler then handles unexpectedly."""
