"""Formatting of results as text, Markdown, JSON and SARIF."""
