"""`podfit drift`: running pods that violate their own rules, or could not be rescheduled."""

from podfit.analysis.drift.detection import detect_drift

__all__ = ["detect_drift"]
