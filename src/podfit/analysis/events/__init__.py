"""Explains the messages of the scheduler and of related components, from their text alone."""
