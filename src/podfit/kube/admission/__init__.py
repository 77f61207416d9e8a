"""Admission of new objects: API server defaults, admission plugins and webhooks."""
