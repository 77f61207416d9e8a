"""Tests for the messages of queues, storage controllers, admission plugins and drains."""

import pytest

from tests.support import run_json

FLAVORS = "couldn't assign flavors to pod set main: "
BUDGET = (
    'node/w-1 cordoned\nerror when evicting pods/"db-0" -n "shop" (will retry after 5s): '
    "Cannot evict pod as it would violate the pod's disruption budget."
)
QUOTA = (
    'Warning FailedCreate 4s replicaset-controller Error creating: pods "web-1" is forbidden: '
    "exceeded quota: team, requested: pods=1, used: pods=4, limited: pods=4"
)


@pytest.mark.parametrize(
    ("text", "source", "meaning", "command"),
    [
        (
            f"{FLAVORS}resource cpu unavailable in ClusterQueue",
            "kueue",
            "cover cpu",
            "clusterqueues",
        ),
        (
            f"{FLAVORS}untolerated taint {{a b NoSchedule <nil>}} in flavor spot",
            "kueue",
            "nodeTaints",
            "resourceflavor spot",
        ),
        (
            "2/3 tasks in gang unschedulable: pod group is not ready, 3 Pending",
            "volcano",
            "start together",
            "podgroups",
        ),
        ("0/3 nodes are unavailable: 3 Insufficient cpu.", "volcano", "No node", "podfit explain"),
        (
            "Request 'a' does not fit in queue 'root.ml' (requested map[vcore:2])",
            "yunikorn",
            "root.ml",
            "yunikorn-configs",
        ),
        (
            "Pod not supported on Fargate: fields not supported: HostNetwork",
            "fargate",
            "node group",
            "list-fargate-profiles",
        ),
        (
            "no persistent volumes available for this claim and no storage class is set",
            "storage",
            "default",
            "podfit explain -A",
        ),
        (
            'failed to provision volume with StorageClass "gp3": rpc error',
            "storage",
            "class gp3",
            "storageclass gp3",
        ),
        (QUOTA, "controller", "ResourceQuota team", "describe quota team"),
        (BUDGET, "drain", "PodDisruptionBudget", "podfit plan --drain w-1"),
    ],
)
def test_message_has_source_meaning_and_next_command(text, source, meaning, command):
    (event,) = run_json("event", input=text)["events"]
    (reason,) = event["reasons"]

    assert event["source"] == source
    assert meaning in reason["meaning"]
    assert any(command in step["command"] for step in event["next_steps"])


def test_scheduler_event_precedes_component_event():
    text = f"{QUOTA}\n0/2 nodes are available: 2 node(s) had untolerated taint {{a: b}}."

    sources = [event["source"] for event in run_json("event", input=text)["events"]]

    assert sources == ["kube-scheduler", "controller"]
