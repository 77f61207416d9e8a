"""Comparison of podfit's verdict on a trial with the real cluster's outcome."""

from typing import Literal

import podfit
from conformance.compare import load_cluster
from conformance.trials.recording import Trial
from conformance.trials.regressions import list_failures

Grade = Literal["holds", "falls short", "false all-clear", "false alarm", "undecided", "varies"]
DISAGREEMENTS = ("false all-clear", "false alarm")


def grade_trial(trial: Trial) -> Grade:
    """Return the grade of `trial`. "holds" and "falls short" mean that podfit is correct."""
    failures = list_failures(trial)
    if len({not failures, *trial.get("replays", ())}) > 1:
        return "varies"
    if (verdict := compute_verdict(trial)) == "undecided":
        return "undecided"
    if failures:
        return "false all-clear" if verdict == "holds" else "falls short"
    return "holds" if verdict == "holds" else "false alarm"


def compute_verdict(trial: Trial) -> str:
    cluster, step = load_cluster(trial["cluster"]), trial["step"]
    if "delete" in step:
        drift = podfit.drift(cluster)
        if any(pod.stranded for pod in drift.pods if pod.name == step["delete"]):
            return "falls-short"
        return "holds" if drift.is_certain else "undecided"
    drain, lose = step.get("drain", ()), step.get("lose", ())
    manifests, only_changed = step.get("apply", ()), step.get("only_changed", False)
    plan = podfit.plan(
        *manifests, cluster=cluster, drain=drain, lose=lose, only_changed=only_changed
    )
    return plan.verdict
