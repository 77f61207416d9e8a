"""Reads a live cluster with GET requests, through kubectl or else the official client."""
