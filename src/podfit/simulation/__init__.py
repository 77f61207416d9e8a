"""Cluster simulation: operations on a cluster fork, and the controllers that react to them."""
