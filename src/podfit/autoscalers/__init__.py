"""Models of Karpenter and cluster-autoscaler."""

from podfit.autoscalers.registry import (
    ScaleUpEvaluation,
    evaluate_scale_up,
    find_pool_name,
    has_autoscaler,
    list_pool_limits,
)

__all__ = [
    "ScaleUpEvaluation",
    "evaluate_scale_up",
    "find_pool_name",
    "has_autoscaler",
    "list_pool_limits",
]
