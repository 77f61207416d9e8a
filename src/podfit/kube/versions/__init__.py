"""Kubernetes versions, and the features that differ between them."""
