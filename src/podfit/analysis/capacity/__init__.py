"""`podfit capacity`: the requested and the free resources of the nodes, and what still fits."""

from podfit.analysis.capacity.summary import compute_capacity

__all__ = ["compute_capacity"]
