"""The real outcome for `--only-changed`: the failures that do not occur without the manifests."""

from collections.abc import Iterator

from conformance.objects import get_full_name
from conformance.oracle import kubelet
from conformance.trials.recording import REFUSED, Replicas, State, Trial, list_lost_nodes

_ABSENT = Replicas(desired=0, running=0, updated=0, remaining=0)


def list_failures(trial: Trial) -> list[str]:
    """Return the real failures that the verdict on `trial` must reflect."""
    if trial["shortfalls"] and trial["step"].get("only_changed"):
        return list(_iter_regressions(trial))
    return trial["shortfalls"]


def needs_baseline(trial: Trial) -> bool:
    """Return True if the state at the dump does not show the outcome without the manifests."""
    step = trial["step"]
    if not step.get("only_changed") or not trial["shortfalls"] or REFUSED in trial["shortfalls"]:
        return False
    lost_nodes = list_lost_nodes(trial["cluster"])
    pods = (obj for obj in trial["cluster"] if obj["kind"] == "Pod")
    return "drain" in step or "lose" in step or any(kubelet.needs_sync(p, lost_nodes) for p in pods)


def _iter_regressions(trial: Trial) -> Iterator[str]:
    if REFUSED in trial["shortfalls"]:
        yield REFUSED
        return
    initial, *states = trial["states"]
    baselines = trial["baseline"] if needs_baseline(trial) else [initial]
    for name in map(get_full_name, trial["step"]["apply"]):
        baseline, state = baselines[0].get(name, _ABSENT), states[0].get(name, _ABSENT)
        if _count_missing(state) > _count_missing(baseline):
            yield f"{name} lacks more pods"
        elif not _count_missing(baseline):
            yield from (text for text in trial["shortfalls"] if _is_rollout_failure(text, name))
    for baseline_state, changed_state in zip(baselines, states, strict=True):
        yield from _iter_losses(baseline_state, changed_state)


def _is_rollout_failure(shortfall: str, name: str) -> bool:
    return shortfall.startswith(f"{name} ") and not shortfall.startswith(f"{name} runs ")


def _count_missing(replicas: Replicas) -> int:
    return max(replicas["desired"] - replicas["running"], 0)


def _iter_losses(baseline: State, state: State) -> Iterator[str]:
    for name, before in baseline.items():
        # A bare pod that was deleted has no entry.
        after = state.get(name, {**_ABSENT, "desired": before["desired"]})
        # A pod whose eviction is blocked keeps running.
        count, baseline_count = (c["running"] + c["remaining"] for c in (after, before))
        if count < min(baseline_count, after["desired"]):
            yield f"{name} runs {count} pods, and {baseline_count} without the change"
        if after["remaining"] > before["remaining"]:
            yield f"{name} has more pods that are not evicted"
