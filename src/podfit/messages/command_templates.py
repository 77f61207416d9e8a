"""The form in which tables list the commands to run next."""

CommandTemplates = tuple[tuple[str, str], ...]
"""Pairs of a purpose and a command."""
