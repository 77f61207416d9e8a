"""Drift is detected in a StatefulSet's later pods even if its first pod has none."""

import pytest

import podfit
from tests.analysis.plan.live_objects import ZONE, make_live_objects
from tests.support import load_objects, make_manifest, make_node, make_pod, make_workload

POD_NAME = "statefulset.kubernetes.io/pod-name"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"


def make_claim_and_volume(ordinal, zone):
    name, bound = f"data-db-{ordinal}", {"phase": "Bound"}
    claim = make_manifest("PersistentVolumeClaim", name, spec={"volumeName": name}, status=bound)
    claim["metadata"]["annotations"] = {"pv.kubernetes.io/bind-completed": "yes"}
    term = {"matchExpressions": [{"key": ZONE, "operator": "In", "values": [zone]}]}
    spec = {"nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}}
    return claim, make_manifest("PersistentVolume", name, spec=spec, status=bound)


@pytest.fixture
def objects():
    """Objects by name. Each of three pods runs on the only node in its volume's zone."""
    claim = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    templates = [{"metadata": {"name": "data"}, "spec": claim}]
    db = make_workload("StatefulSet", "db", replicas=3, volumeClaimTemplates=templates)
    db, *pods = make_live_objects(db, "abc")
    by_name = {"db": db}
    for ordinal, (zone, replica) in enumerate(zip("abc", pods, strict=True)):
        source = {"claimName": f"data-db-{ordinal}"}
        replica["spec"]["volumes"] = [{"name": "data", "persistentVolumeClaim": source}]
        replica["metadata"]["labels"][POD_NAME] = f"db-{ordinal}"
        by_name |= {zone: make_node(zone, labels={ZONE: zone}), f"db-{ordinal}": replica}
        by_name[f"claim-{ordinal}"], by_name[f"volume-{ordinal}"] = make_claim_and_volume(
            ordinal, zone
        )
    return by_name


def list_drift_flags(objects):
    drifted_pods = podfit.drift(load_objects(*objects.values())).pods
    return [(entry.name, bool(entry.breaks), bool(entry.stranded)) for entry in drifted_pods]


def test_healthy_pods_have_no_drift(objects):
    assert list_drift_flags(objects) == []


def test_pod_is_stranded_when_no_node_matches_its_volume(objects):
    _, objects["volume-2"] = make_claim_and_volume(2, "gone")

    assert list_drift_flags(objects) == [("default/db-2", False, True)]


def test_pod_is_stranded_when_only_node_of_volume_is_cordoned(objects):
    objects["b"]["spec"]["unschedulable"] = True

    assert list_drift_flags(objects) == [("default/db-1", False, True)]


def test_node_selector_violation_of_single_replica_is_reported(objects):
    objects["db-1"]["spec"]["nodeSelector"] = {"disk": "ssd"}

    assert list_drift_flags(objects) == [("default/db-1", True, False)]


def test_pod_is_stranded_by_anti_affinity_on_its_pod_name_label(objects):
    term = {"labelSelector": {"matchLabels": {POD_NAME: "db-2"}}, "topologyKey": ZONE}
    objects["other"] = make_pod(
        "other", nodeName="c", affinity={"podAntiAffinity": {REQUIRED: [term]}}
    )

    assert ("default/db-2", False, True) in list_drift_flags(objects)


def test_absent_claim_is_reported_as_missing_input(objects):
    del objects["claim-2"]

    missing = podfit.drift(load_objects(*objects.values(), complete=False)).unchecked

    assert [entry for entry in missing if "data-db-2" in entry.what]
