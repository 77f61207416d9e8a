"""Parsing of aws, gcloud and az output, and of user-defined InstanceTypes and NodeGroups."""

import json

import pytest
import yaml

from tests.support import (
    DATA_DIRECTORY,
    SHOP_CLUSTER_PATH,
    make_manifest,
    normalize_whitespace,
    run_cli,
    write_objects,
)

CLOUDS_DIRECTORY = DATA_DIRECTORY / "clouds"
ZONE = "topology.kubernetes.io/zone"
OUTPUT_NAMES = sorted(path.stem for path in CLOUDS_DIRECTORY.glob("*.json"))
USER_DEFINED_YAML = (CLOUDS_DIRECTORY / "by-hand.yaml").read_text()


def load_cloud_output(name):
    return json.loads((CLOUDS_DIRECTORY / f"{name}.json").read_text())


def read_objects(*sources, stdin=None):
    """Return the objects in a snapshot of `sources`, keyed by kind and name."""
    paths = [
        CLOUDS_DIRECTORY / f"{source}.json" if source in OUTPUT_NAMES else source
        for source in sources
    ]
    result = run_cli("snapshot", *(arg for path in paths for arg in ("--from", path)), input=stdin)
    assert result.exit_code == 0, result.stderr
    return {
        (obj["kind"], obj["metadata"]["name"]): obj for obj in json.loads(result.stdout)["items"]
    }


def read_node_group_specs(*sources):
    return {
        name: obj["spec"]
        for (kind, name), obj in read_objects(*sources).items()
        if kind == "NodeGroup"
    }


def get_error_message(text, flag="--from"):
    cluster_flags = ("--from", SHOP_CLUSTER_PATH) if flag == "-f" else ()
    result = run_cli("explain", flag, "-", *cluster_flags, input=text)
    assert (result.exit_code, result.stdout) == (2, "")
    return normalize_whitespace(result.stderr)


@pytest.mark.parametrize(
    ("name", "allocatable"),
    [
        ("m5.large", {"cpu": "1930m", "memory": "6903Mi", "pods": "29"}),
        ("m6g.xlarge", {"cpu": "3920m", "memory": "14103Mi", "pods": "58"}),
        ("g4dn.xlarge", {"cpu": "3920m", "memory": "14481Mi", "pods": "29", "nvidia.com/gpu": "1"}),
    ],
)
def test_ec2_allocatable_matches_karpenter_formula(name, allocatable):
    spec = read_objects("ec2-types")["InstanceType", name]["spec"]

    assert spec["allocatable"] == {**allocatable, "ephemeral-storage": "17Gi"}
    assert spec["estimated"]


def test_mac_instance_type_is_skipped():
    assert ("InstanceType", "mac1.metal") not in read_objects("ec2-types")


@pytest.mark.parametrize("provider", ["karpenter.k8s.aws", "eks.amazonaws.com"])
def test_ec2_labels_use_node_pool_provider_prefix(tmp_path, provider):
    spec = {"template": {"spec": {"nodeClassRef": {"group": provider}}}}
    pool = make_manifest("NodePool", "general", api_version="karpenter.sh/v1", spec=spec)

    objects = read_objects("ec2-types", write_objects(tmp_path / "pool.yaml", pool))

    labels = objects["InstanceType", "g4dn.xlarge"]["metadata"]["labels"]
    assert {key: value for key, value in labels.items() if key.endswith("gpu-name")} == {
        f"{provider}/instance-gpu-name": "t4"
    }


def test_offerings_set_instance_type_zones():
    offering = {"InstanceType": "m5.large", "LocationType": "availability-zone", "Location": "b"}

    objects = read_objects(
        "ec2-types", "-", stdin=json.dumps({"InstanceTypeOfferings": [offering]})
    )

    assert {
        entry["zone"] for entry in objects["InstanceType", "m5.large"]["spec"]["offerings"]
    } == {"b"}


def test_managed_node_group_is_merged_with_its_auto_scaling_group():
    specs = read_node_group_specs("asg", "eks-nodegroup", "ec2-types")

    assert specs.keys() == {"gpu", "batch"}
    template = specs["gpu"]["template"]
    assert template["metadata"]["labels"].items() >= {("team", "ml"), (ZONE, "eu-west-1b")}
    assert template["spec"]["taints"] == [{"key": "nvidia.com/gpu", "effect": "NoSchedule"}]
    assert template["status"]["allocatable"]["nvidia.com/gpu"] == "1"
    assert (specs["gpu"]["maxSize"], specs["gpu"]["estimated"]) == (3, True)


def test_auto_scaling_group_template_uses_tags_first_type_and_first_zone():
    template = read_node_group_specs("asg", "ec2-types")["batch"]["template"]

    assert template["metadata"]["labels"].items() >= {("pool", "batch"), (ZONE, "eu-west-1a")}
    assert [taint["key"] for taint in template["spec"]["taints"]] == ["dedicated"]
    assert template["status"]["allocatable"].items() >= {
        ("cpu", "1930m"),
        ("ephemeral-storage", "100G"),
    }


@pytest.mark.parametrize("name", ["eks-nodegroup", "gke-pools", "aks-pools"])
def test_allocatable_is_unset_without_instance_types(name):
    assert "allocatable" not in read_node_group_specs(name)["gpu"]["template"].get("status", {})


def test_groups_from_multiple_clusters_are_rejected():
    text = (
        (CLOUDS_DIRECTORY / "asg.json").read_text().replace('"Value": "shop"', '"Value": "other"')
    )

    assert "several clusters, other and shop" in get_error_message(text)


def test_gke_size_limits_are_per_zone_unless_total():
    specs = read_node_group_specs("gke-pools", "gce-types")

    assert (specs["web"]["minSize"], specs["web"]["maxSize"], specs["gpu"]["maxSize"]) == (2, 8, 2)
    assert specs["web"]["template"]["status"]["allocatable"]["cpu"] == "3920m"
    labels = specs["gpu"]["template"]["metadata"]["labels"]
    assert labels["cloud.google.com/gke-accelerator"] == "nvidia-l4"


def test_aks_pool_has_region_prefixed_zones_and_spot_taint():
    specs = read_node_group_specs("aks-pools", "azure-skus")

    assert specs["system"]["autoscaled"] is False
    assert specs["gpu"]["zones"] == ["westeurope-1", "westeurope-2"]
    template = specs["gpu"]["template"]
    assert [taint["value"] for taint in template["spec"]["taints"]] == ["gpu", "spot"]
    assert template["status"]["allocatable"].items() >= {("cpu", "3860m"), ("nvidia.com/gpu", "1")}


def test_azure_sku_excludes_restricted_zones():
    offerings = read_objects("azure-skus")["InstanceType", "Standard_NC4as_T4_v3"]["spec"][
        "offerings"
    ]

    assert {offering["zone"] for offering in offerings} == {"westeurope-1", "westeurope-2"}


@pytest.mark.parametrize("name", OUTPUT_NAMES)
def test_yaml_and_terminal_transcript_parse_like_json(name):
    json_text = (CLOUDS_DIRECTORY / f"{name}.json").read_text()

    for text in (yaml.safe_dump(load_cloud_output(name)), f"$ aws describe\n{json_text}$ "):
        assert read_objects("-", stdin=text) == read_objects(name)


@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump])
@pytest.mark.parametrize(
    ("name", "key", "other_fields"),
    [
        ("gke-pools", "nodePools", {"addonsConfig": {}, "name": "shop", "status": "RUNNING"}),
        ("aks-pools", "agentPoolProfiles", {"aadProfile": None, "kind": "Base", "name": "shop"}),
    ],
)
def test_node_pools_are_extracted_from_cluster_description(dump, name, key, other_fields):
    assert (
        read_objects("-", stdin=dump({**other_fields, key: load_cloud_output(name)})).keys()
        == read_objects(name).keys()
    )


@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump])
def test_concatenated_node_group_outputs_are_all_parsed(dump):
    node_group = load_cloud_output("eks-nodegroup")["nodegroup"]
    text = "\n".join(dump({"nodegroup": {**node_group, "nodegroupName": name}}) for name in "ab")

    assert read_objects("-", stdin=text).keys() == {("NodeGroup", "a"), ("NodeGroup", "b")}


def test_cloud_objects_round_trip_through_snapshot(tmp_path):
    objects = read_objects("ec2-types", "asg", "eks-nodegroup")

    assert read_objects(write_objects(tmp_path / "saved.json", *objects.values())) == objects


def test_user_defined_group_overrides_cloud_group():
    assert (
        read_node_group_specs(CLOUDS_DIRECTORY / "by-hand.yaml", "eks-nodegroup")["gpu"]["maxSize"]
        == 10
    )


def test_paginated_output_is_rejected():
    assert "one page" in get_error_message(
        json.dumps({**load_cloud_output("ec2-types"), "NextToken": "more"})
    )


def test_invalid_entry_error_names_field():
    text = (CLOUDS_DIRECTORY / "ec2-types.json").read_text().replace("8192", '"lots"')

    assert "describe-instance-types prints it: MemoryInfo.SizeInMiB" in get_error_message(text)


def test_filtered_entry_error_names_missing_field():
    text = json.dumps({"InstanceTypes": [{"InstanceType": "m5.large"}]})

    assert "missing required field `VCpuInfo`" in get_error_message(text)


def test_cloud_output_is_rejected_as_manifest():
    assert "give it with --from" in get_error_message(json.dumps(load_cloud_output("asg")), "-f")


def test_helm_values_with_node_pools_are_not_detected_as_cloud_output():
    values = "nodePools:\n- name: a\nresources:\n  requests: {cpu: 1}\n"

    assert (
        "cloud"
        not in run_cli("explain", "--from", SHOP_CLUSTER_PATH, "-f", "-", input=values).stderr
    )


@pytest.mark.parametrize(
    ("valid_text", "invalid_text", "expected_message"),
    [
        ("maxSize", "maxsize", "Did you mean maxSize?"),
        ("minSize: 0", "minSize: 11", "is less than minSize, 11"),
        ("kind: NodeGroup", "kind: NodeGroups", "did you mean NodeGroup?"),
        ("kind: NodeGroup", "kind: Pool", "own kinds are InstanceType and NodeGroup"),
        ("podfit/v1", "podfit/v2", "Write podfit/v1"),
        ("cpu: 3900m", "cpu: 5", "is more than the capacity, 4"),
        ("cpu: 8", "cpus: 8", "Did you mean cpu?"),
        ("capacityType: spot", "capacityType: Spot", "capacityType"),
        ("price: 0.07", "price: $0.07", "must be a number"),
        ("effect: NoSchedule", "effect: NO_SCHEDULE", "effect"),
    ],
)
def test_invalid_user_defined_object_error_has_line_number(
    valid_text, invalid_text, expected_message
):
    text = USER_DEFINED_YAML.replace(valid_text, invalid_text, 1)
    line = (
        USER_DEFINED_YAML[
            : USER_DEFINED_YAML.index("maxSize" if "minSize" in valid_text else valid_text)
        ].count("\n")
        + 1
    )
    as_json = json.dumps({"kind": "List", "items": list(yaml.safe_load_all(text))})

    assert expected_message in get_error_message(text)
    assert f"line {line}:" in get_error_message(text)
    assert expected_message in get_error_message(as_json)
