"""`podfit explain`: why a pod is or is not scheduled, and what fixes it."""

from podfit.analysis.explain.explainer import explain

__all__ = ["explain"]
