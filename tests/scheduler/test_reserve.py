"""The node affinity of a dynamically provisioned volume, observed through a drain."""

import pytest

import podfit
from tests.support import load_objects, make_manifest, make_node, make_pod, make_workload

STORAGE = "storage.k8s.io/v1"
TOPOLOGY = {"a": ("z1", "r1"), "same-rack": ("z2", "r1"), "same-zone": ("z1", "r2")}
OTHER_NODES = ["same-rack", "same-zone"]


def list_drain_targets(provisioner, mode, topology_keys):
    """Return the nodes to which the pod can be rescheduled when node a is drained."""
    driver = {"name": provisioner, "nodeID": "a", "topologyKeys": topology_keys}
    storage = [
        make_manifest(
            "StorageClass",
            "disks",
            api_version=STORAGE,
            provisioner=provisioner,
            volumeBindingMode="WaitForFirstConsumer",
        ),
        make_manifest("CSINode", "a", api_version=STORAGE, spec={"drivers": [driver]}),
        make_manifest(
            "PersistentVolumeClaim",
            "data",
            spec={
                "accessModes": [mode],
                "storageClassName": "disks",
                "resources": {"requests": {"storage": "1Gi"}},
            },
        ),
    ]
    nodes = {
        name: make_node(
            name, labels={"topology.kubernetes.io/zone": zone, "example.com/rack": rack}
        )
        for name, (zone, rack) in TOPOLOGY.items()
    }
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    targets = []
    for other in OTHER_NODES:
        cluster = load_objects(nodes["a"], nodes[other], *storage)
        plan = podfit.plan(
            make_workload(template=make_pod(volumes=volumes)), cluster=cluster, drain=["a"]
        )
        assert plan.workloads[0].nodes == {"a": 1}
        targets += [move.node for move in plan.outages[0].moved]
    return targets


@pytest.mark.parametrize(
    ("provisioner", "mode", "topology_keys", "expected_nodes"),
    [
        ("rancher.io/local-path", "ReadWriteOnce", None, []),
        ("topolvm.io", "ReadWriteOnce", None, []),
        ("ebs.csi.aws.com", "ReadWriteOnce", None, ["same-zone"]),
        ("ebs.csi.aws.com", "ReadWriteMany", None, ["same-zone"]),
        ("nfs.csi.k8s.io", "ReadWriteOnce", None, OTHER_NODES),
        ("efs.csi.aws.com", "ReadWriteMany", ["topology.kubernetes.io/zone"], OTHER_NODES),
        ("disk.example.com", "ReadWriteOnce", ["example.com/rack"], ["same-rack"]),
        ("topolvm.io", "ReadWriteOnce", ["topology.topolvm.io/node"], []),
        ("san.cluster.local", "ReadWriteOnce", None, ["same-zone"]),
        ("files.example.com", "ReadWriteMany", None, OTHER_NODES),
    ],
)
def test_provisioned_volume_restricts_pod_to_provisioner_topology(
    provisioner, mode, topology_keys, expected_nodes
):
    assert list_drain_targets(provisioner, mode, topology_keys) == expected_nodes
