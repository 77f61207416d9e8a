"""podfit's predicted outcome of a roll or a shrink."""

from collections import Counter

import podfit
from conformance.compare import load_cluster
from conformance.maintenance.recording import Case, Outcome, Task, is_roll
from conformance.objects import Object, get_name, make_object


def _load_oracle_cluster(dump: list[Object]) -> podfit.Cluster:
    """Load `dump` with a CSIDriver that has `attachRequired: false` for each volume's driver.

    The oracle runs no attach-detach controller, and its fake kubelet starts every bound pod, so
    pods on two nodes can share a ReadWriteOnce volume. Without a CSIDriver, podfit predicts the
    Multi-Attach error of a real cluster, which the oracle cannot show.
    """
    volumes = (obj["spec"] for obj in dump if obj["kind"] == "PersistentVolume")
    drivers = [
        make_object("storage.k8s.io/v1", "CSIDriver", name, spec={"attachRequired": False})
        for name in sorted({volume["csi"]["driver"] for volume in volumes if "csi" in volume})
    ]
    return load_cluster([*dump, *drivers])


def list_removable_nodes(dump: list[Object], task: Task) -> list[str]:
    shrink = podfit.plan(cluster=_load_oracle_cluster(dump), shrink=task["selector"]).shrink
    assert shrink
    return shrink.removable


def predict_outcome(case: Case) -> Outcome:
    """Return the predicted outcome. A shrink predicts that every evicted pod is rescheduled."""
    if not is_roll(task := case["task"]):
        return Outcome(sticks_at=None, blocked={}, short={})
    new_type = task.get("instance_type")
    roll = podfit.plan(
        cluster=_load_oracle_cluster([*case["cluster"], new_type] if new_type else case["cluster"]),
        roll=task["selector"],
        surge=task["surge"],
        as_type=get_name(new_type) if new_type else None,
    ).roll
    assert roll
    unscheduled = {move.pod: move.owner for move in (*roll.stuck, *roll.displaced) if not move.node}
    unscheduled |= dict.fromkeys(roll.unmanaged, "")
    return Outcome(
        sticks_at=roll.sticks_at,
        blocked={s.node: sorted({b.budget for b in s.blocked}) for s in roll.steps if s.blocked},
        short=dict(Counter(owner or f"Pod/{pod}" for pod, owner in unscheduled.items())),
    )
