"""Fixes after which cluster-autoscaler adds a node."""

import json
import shlex

import pytest

from tests.simulation.node_groups import (
    POOL_LABEL,
    ZONE,
    make_full_node,
    make_group_status,
    make_machine_deployment,
    make_node_group,
    make_status_configmap,
    run_explain,
)
from tests.support import make_container, make_pod, make_workload

CLOUD_FIELDS = {"cluster": "prod", "region": "east", "project": "acme", "scalingGroups": ["my asg"]}


def find_fix(prefix, target, *objects):
    fixes = run_explain(target, *objects, fixes=True).fixes
    return next(candidate for candidate in fixes if candidate.summary.startswith(prefix))


@pytest.mark.parametrize(
    ("platform", "command"),
    [
        (
            "EKS",
            "aws eks update-nodegroup-config --cluster-name prod --nodegroup-name general "
            "--scaling-config maxSize=2 --region east",
        ),
        (
            "EC2",
            "aws autoscaling update-auto-scaling-group --auto-scaling-group-name 'my asg' "
            "--max-size 2 --region east",
        ),
        (
            "GKE",
            "gcloud container clusters update prod --location east --node-pool general "
            "--enable-autoscaling --total-min-nodes 0 --total-max-nodes 2 --project acme",
        ),
        (
            "AKS",
            "az aks nodepool update --resource-group acme --cluster-name prod --name general "
            "--update-cluster-autoscaler --min-count 0 --max-count 2",
        ),
    ],
)
def test_a_maximum_is_raised_with_the_platforms_command(platform, command):
    full = make_node_group(max_size=1, cloud={"platform": platform, **CLOUD_FIELDS})

    result = find_fix("Raise", make_pod(), full, *make_full_node())

    assert (result.pool, list(result.commands)) == ("general", [command])


def test_raised_maximum_fits_every_replica():
    web = make_workload(template=make_pod(cpu="2"), replicas=5)

    result = find_fix(
        "Raise", web, make_status_configmap(make_group_status(max_size=1)), *make_full_node()
    )

    assert result.summary == "Raise the maximum size of general from 1 to 4"


@pytest.mark.parametrize(("selector", "max_size"), [({}, 2), ({ZONE: "b"}, 4)])
def test_per_zone_maximum_is_divided_among_eligible_zones(selector, max_size):
    empty = make_node_group(
        max_size=0, zones=["a", "b"], cloud={"platform": "GKE", "sizesPerZone": True}
    )
    web = make_workload(template=make_pod(cpu="3", nodeSelector=selector), replicas=4)

    result = find_fix("Raise", web, empty, *make_full_node(labels={}))

    assert result.commands[0].endswith(f"--min-nodes 0 --max-nodes {max_size}")


def test_cluster_api_is_annotated():
    workers = make_machine_deployment(replicas=1, max_size=1, cpu="4", memory="8Gi")

    assert list(find_fix("Raise", make_pod(), workers, *make_full_node(labels={})).commands) == [
        "kubectl annotate --overwrite machinedeployment.cluster.x-k8s.io/workers "
        "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size=2 -n fleet"
    ]


@pytest.mark.parametrize(
    ("spec", "key", "value"),
    [
        ({"nodeSelector": {"role": "builders"}}, "label/role", "builders"),
        (
            {"containers": [make_container(resources={"requests": {"ephemeral-storage": "20Gi"}})]},
            "resources/ephemeral-storage",
            "20Gi",
        ),
    ],
)
def test_a_template_is_tagged(spec, key, value):
    builders = make_node_group("builders", cloud={"platform": "EC2", **CLOUD_FIELDS})

    result = find_fix("Tag", make_pod(**spec), builders, *make_full_node(labels={}))

    (tag,) = json.loads(shlex.split(result.commands[0])[4])
    assert result.pool == "builders"
    assert tag["Key"] == f"k8s.io/cluster-autoscaler/node-template/{key}"
    assert (tag["ResourceId"], tag["Value"]) == ("my asg", value)


def test_pod_is_edited_to_fit_empty_group():
    batch = make_node_group("batch", taints=["batch=true:NoSchedule"])

    result = find_fix(
        "Tolerate", make_pod(nodeSelector={POOL_LABEL: "batch"}), batch, *make_full_node(labels={})
    )

    assert result.pool == "batch"


def test_a_typo_is_corrected_to_a_group_at_zero():
    result = run_explain(
        make_pod(nodeSelector={POOL_LABEL: "bulders"}),
        make_node_group("builders"),
        *make_full_node(labels={}),
        fixes=True,
    )

    assert (result.fixes[0].risk, result.fixes[0].pool) == ("safe", "builders")
