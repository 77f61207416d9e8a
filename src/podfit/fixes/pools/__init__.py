"""Fixes after which an autoscaler's pool adds a node for the pod."""
