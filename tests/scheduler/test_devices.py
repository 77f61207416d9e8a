"""Device claim behavior that recordings do not cover: text, partial input, limits and versions."""

import json
import subprocess
import sys

import pytest

import podfit
from tests.devices import (
    DRIVER,
    DRIVER_ATTRIBUTES,
    GPU_CLASS,
    LARGE_MEMORY_SELECTOR,
    make_claim_template,
    make_device_class,
    make_device_request,
    make_gpu,
    make_pod_with_allocated_claim,
    make_pod_with_claim,
    make_resource_claim,
    make_resource_slice,
)
from tests.support import (
    load_objects,
    make_container,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

NODES = [make_node("a"), make_node("b"), GPU_CLASS]
BUSY_CLUSTER = [
    *NODES,
    make_resource_slice("a", make_gpu(0), make_gpu(1, "80Gi")),
    *make_pod_with_allocated_claim("trainer", "a", 1, namespace="ml"),
    make_claim_template(make_device_request(LARGE_MEMORY_SELECTOR)),
]


@pytest.fixture
def explain_pod(tmp_path):
    def run_explain(cluster, *flags, target_pod=None, complete=True):
        files = "-f", write_objects(tmp_path / "pod.yaml", target_pod or make_pod_with_claim())
        files += "--from", write_objects(tmp_path / "cluster.json", *cluster)
        return run_json("explain", *files, *["--complete"] * complete, *flags)["pods"][0]

    return run_explain


def join_unchecked(result):
    return " ".join(entry["what"] for entry in result["unchecked"])


def test_reason_lists_each_device_and_its_consumer(tmp_path):
    files = (
        write_objects(tmp_path / "pod.yaml", make_pod_with_claim()),
        write_objects(tmp_path / "cluster.json", *BUSY_CLUSTER),
    )

    output = normalize_whitespace(run_cli("explain", "-f", files[0], "--from", files[1]).stdout)

    assert (
        'no free device for claim template "gpu", which wants 1 device of class gpu with memory '
        "of 40Gi or more; gpu-0 has 24Gi of memory, and gpu-1 is held by ml/trainer"
    ) in output
    assert "the node has no ResourceSlice" in output
    assert "resourceslices" not in output


def test_beta_api_versions_give_same_result_as_v1(explain_pod):
    beta = json.loads(json.dumps(BUSY_CLUSTER).replace("k8s.io/v1", "k8s.io/v1beta1"))
    slice_spec, device_request = beta[3]["spec"], beta[-1]["spec"]["spec"]["devices"]["requests"][0]
    slice_spec["devices"] = [{"name": d.pop("name"), "basic": d} for d in slice_spec["devices"]]
    device_request |= device_request.pop("exactly")
    beta2 = json.loads(json.dumps(BUSY_CLUSTER).replace("k8s.io/v1", "k8s.io/v1beta2"))

    expected = explain_pod(BUSY_CLUSTER)["blocked"]

    assert explain_pod(beta, "--kubernetes-version", "1.32")["blocked"] == expected
    assert explain_pod(beta2, "--kubernetes-version", "1.33")["blocked"] == expected


def test_alpha_resource_slice_does_not_affect_pod_without_claims(explain_pod):
    old = make_resource_slice("a", {"name": "gpu-0", "basic": {"capacity": {"memory": "24Gi"}}})
    old["apiVersion"] = "resource.k8s.io/v1alpha3"

    assert explain_pod([make_node("a"), old], target_pod=make_pod())["verdict"] == "fits"


def test_claims_are_dropped_and_reported_when_feature_gate_is_off(explain_pod):
    result = explain_pod([make_node("a")], "--kubernetes-version", "1.33")

    assert result["verdict"] == "fits"
    assert "dropped-field" in [finding["rule"] for finding in result["findings"]]


@pytest.mark.parametrize(
    ("omitted_kind", "expected_text"),
    [
        ("DeviceClass", 'DeviceClass "gpu" is not in the input'),
        ("ResourceSlice", "no ResourceSlices"),
        ("ResourceClaimTemplate", 'ResourceClaimTemplate "gpu" is not in the input'),
        ("ResourceClaim", "a device may be taken"),
    ],
)
def test_missing_kind_gives_may_fit(explain_pod, omitted_kind, expected_text):
    result = explain_pod(
        [obj for obj in BUSY_CLUSTER if obj["kind"] != omitted_kind], complete=False
    )

    assert result["verdict"] == "may-fit"
    assert expected_text in join_unchecked(result)


@pytest.mark.parametrize(
    ("expression", "expected_text"),
    [
        ("[0,1,2,3,4,5,6,7,8,9].all(x, " * 6 + "true" + ")" * 6, "bound on the cost"),
        ("size('aaaaaaaaaa'" + ".replace('a', 'aaaaaaaaaa')" * 12 + ") > 0", "bound on the cost"),
        ("cel.bind(s, 'a', " + "cel.bind(s, s+s+s+s+s+s, " * 14 + "s == s" + ")" * 15, "bound"),
        ("(" * 3000 + "true" + ")" * 3000, "does not compile"),
        ("isURL(device.driver)", "undeclared reference to 'isURL'"),
        (f'device.capacity["{DRIVER}"].memory >= quantity("1Gi")', "no matching overload"),
    ],
)
def test_unevaluated_selector_gives_may_fit(explain_pod, expression, expected_text):
    result = explain_pod(
        [
            *NODES,
            make_resource_slice("a", make_gpu(0)),
            make_claim_template(make_device_request(expression)),
        ]
    )

    assert result["verdict"] == "may-fit"
    assert expected_text in join_unchecked(result)


def test_selectors_are_reported_unevaluated_without_cel_library(tmp_path):
    script = "import sys; sys.modules['cel_expr_python'] = None; import podfit.cli as c; c.main()"
    files = (
        write_objects(tmp_path / "pod.yaml", make_pod_with_claim()),
        write_objects(tmp_path / "cluster.json", *BUSY_CLUSTER),
    )
    command = [sys.executable, "-c", script, "explain", "-f", files[0], "--from", files[1]]

    process = subprocess.run(command, capture_output=True, text=True, check=False)

    assert "may fit" in process.stdout
    assert (
        "was not evaluated, as the CEL library does not run in a browser"
        in normalize_whitespace(process.stdout)
    )


def test_search_prunes_equivalent_devices(explain_pod):
    claim_template = make_claim_template(
        make_device_request(name="first", count=16), make_device_request(name="second", count=16)
    )

    assert (
        explain_pod([*NODES, make_resource_slice("a", *map(make_gpu, range(31))), claim_template])[
            "verdict"
        ]
        == "pending"
    )


def test_exceeded_search_limit_gives_may_fit(explain_pod):
    devices = [make_gpu(n, attributes={"slot": {"int": n}}) for n in range(31)]
    requests = (
        make_device_request(name="first", count=16),
        make_device_request(name="second", count=16),
    )
    claim_template = make_claim_template(
        *requests, constraints=[{"distinctAttribute": f"{DRIVER}/slot"}]
    )

    result = explain_pod([*NODES, make_resource_slice("a", *devices), claim_template])

    assert result["verdict"] == "may-fit"
    assert "reached podfit's bound" in join_unchecked(result)


@pytest.mark.parametrize(
    ("resource_slice", "older", "newer"),
    [
        (make_resource_slice("a", make_gpu(0), slice_count=2), "1.34", "1.35"),
        (
            make_resource_slice("a", make_gpu(0, taints=[{"key": "hot", "effect": "NoSchedule"}])),
            "1.35",
            "1.36",
        ),
    ],
)
def test_newer_version_skips_incomplete_pools_and_tainted_devices(
    explain_pod, resource_slice, older, newer
):
    verdicts = [
        explain_pod(
            [*NODES, resource_slice, make_claim_template()], "--kubernetes-version", version
        )["verdict"]
        for version in (older, newer)
    ]

    assert verdicts == ["fits", "pending"]


@pytest.mark.parametrize(
    ("policy", "requested", "expected_count"),
    [
        ({}, "10Gi", 2),
        ({}, None, 1),
        ({"default": "4Gi", "validValues": ["4Gi", "12Gi"]}, None, 6),
        ({"default": "4Gi", "validValues": ["4Gi", "12Gi"]}, "5Gi", 2),
        ({"default": "4Gi", "validValues": ["4Gi", "12Gi"]}, "13Gi", 0),
        ({"default": "2Gi", "validRange": {"min": "2Gi", "step": "3Gi"}}, "3Gi", 4),
        ({"default": "2Gi", "validRange": {"min": "2Gi", "max": "8Gi"}}, "9Gi", 0),
    ],
)
def test_request_policy_limits_replicas_on_shared_device(
    tmp_path, policy, requested, expected_count
):
    """The expected counts come from upstream's source: no installable scheduler does this
    correctly.
    """
    capacity = {"memory": {"value": "24Gi", "requestPolicy": policy}}
    shared = make_resource_slice("a", make_gpu(0, capacity=capacity, allowMultipleAllocations=True))
    share = make_claim_template(
        make_device_request(capacity={"requests": {"memory": requested} if requested else {}})
    )
    files = (
        "-f",
        write_objects(
            tmp_path / "serve.yaml",
            share,
            make_workload(template=make_pod_with_claim(), replicas=9),
        ),
    )
    files += "--from", write_objects(tmp_path / "cluster.json", *NODES, shared), "--complete"

    plan = run_json("plan", *files, "--kubernetes-version", "1.36")

    assert plan["workloads"][0]["placed"] == expected_count


def test_first_alternative_scores_higher_since_1_35(explain_pod):
    options = [
        {"name": "big", **make_device_request(LARGE_MEMORY_SELECTOR)["exactly"]},
        {"name": "any", **make_device_request()["exactly"]},
    ]
    claim_template = make_claim_template({"name": "gpu", "firstAvailable": options})
    cluster = [
        *NODES,
        make_resource_slice("a", make_gpu(0)),
        make_resource_slice("b", make_gpu(0, "80Gi")),
        claim_template,
    ]

    def get_scores(version):
        fits = explain_pod(cluster, "--kubernetes-version", version)["fits"]
        return {fit["node"]: fit["scores"].get("DynamicResources") for fit in fits}

    assert get_scores("1.34") == {"a": None, "b": None}
    assert get_scores("1.35") == {"a": 2 * (100 * 7 // 8), "b": 200}


def test_extended_resource_backed_by_device_class_is_unchecked(explain_pod):
    cluster = [
        *NODES[:2],
        make_device_class(extendedResourceName="example.com/gpu"),
        make_resource_slice("a", make_gpu(0)),
    ]
    target_pod = make_pod(
        containers=[make_container(resources={"limits": {"example.com/gpu": "1"}})]
    )

    result = explain_pod(cluster, "--kubernetes-version", "1.36", target_pod=target_pod)

    assert (result["verdict"], [reason["nodes"] for reason in result["blocked"]]) == (
        "may-fit",
        [["b"]],
    )
    assert explain_pod(cluster, target_pod=target_pod)["verdict"] == "pending"


@pytest.mark.parametrize(
    ("objects", "target_pod", "fix"),
    [
        (BUSY_CLUSTER, make_pod_with_claim(), "Delete ml/trainer"),
        (BUSY_CLUSTER, make_pod_with_claim(), "Add a node like a"),
        (
            BUSY_CLUSTER,
            make_pod_with_claim(),
            'In claim template "gpu", stop asking for memory of 40Gi or more',
        ),
        (
            [make_claim_template(make_device_request(count=3))],
            make_pod_with_claim(),
            "ask for 2 devices, not 3",
        ),
        (
            [make_claim_template(make_device_request(deviceClassName="gpus"))],
            make_pod_with_claim(),
            'use DeviceClass "gpu"',
        ),
        (
            [make_claim_template(make_device_request(f"{DRIVER_ATTRIBUTES}.mig"))],
            make_pod_with_claim(),
            'the devices that have no "mig"',
        ),
        (
            [make_claim_template()],
            make_pod_with_claim(claim="gpu"),
            'Use ResourceClaimTemplate "gpu"',
        ),
    ],
)
def test_device_failure_gets_expected_fix(objects, target_pod, fix):
    with_mig = make_gpu(1, attributes={"mig": {"bool": True}})
    cluster = load_objects(*NODES, make_resource_slice("a", make_gpu(0), with_mig), *objects)

    summaries = [candidate.summary for candidate in podfit.explain(target_pod, cluster).fixes]

    assert any(fix in summary for summary in summaries), summaries


def test_adding_node_ranks_before_relaxing_device_selector():
    cluster = load_objects(
        *NODES, make_resource_slice("a", make_gpu(0), make_gpu(1, attributes={})), *BUSY_CLUSTER
    )

    summaries = [fix.summary for fix in podfit.explain(make_pod_with_claim(), cluster).fixes]

    assert summaries[0].startswith("Add a node")
    assert any("stop asking" in summary for summary in summaries[1:])


def test_added_node_copies_devices_of_template_node(tmp_path):
    cluster = write_objects(
        tmp_path / "cluster.json",
        *NODES,
        make_resource_slice("a", make_gpu(0), make_gpu(1)),
        make_claim_template(),
    )
    serve = write_objects(
        tmp_path / "serve.yaml", make_workload(template=make_pod_with_claim(), replicas=5)
    )

    def count_placed(*flags):
        plan = run_json("plan", "-f", serve, "--from", cluster, "--complete", *flags)
        return plan["workloads"][0]["placed"]

    assert [
        count_placed(),
        count_placed("--add", 1, "--like", "a"),
        count_placed("--add", 1, "--like", "b"),
    ] == [
        2,
        4,
        2,
    ]


def test_replacement_node_of_other_instance_type_has_no_devices(tmp_path):
    typed = [make_node(name, labels={"node.kubernetes.io/instance-type": name}) for name in "ab"]
    cluster = write_objects(tmp_path / "cluster.json", *typed, *BUSY_CLUSTER[2:-1])

    def get_verdict(*flags):
        owned = {"ownerReferences": [{"kind": "ReplicaSet", "name": "x", "controller": True}]}
        trainer = BUSY_CLUSTER[4] | {"metadata": BUSY_CLUSTER[4]["metadata"] | owned}
        files = (
            "--from",
            cluster,
            "--from",
            write_objects(tmp_path / "trainer.json", trainer),
            "--complete",
        )
        return run_json("plan", *files, "--roll", "kubernetes.io/hostname=a", *flags)["verdict"]

    assert (get_verdict(), get_verdict("--as", "b")) == ("holds", "falls-short")


def test_reapplied_claim_stays_allocated(tmp_path):
    cluster = write_objects(tmp_path / "cluster.json", *BUSY_CLUSTER)
    files = make_resource_claim("trainer", namespace="ml"), make_pod_with_claim()

    result = run_json(
        "explain", "-f", write_objects(tmp_path / "ml.yaml", *files), "--from", cluster
    )

    assert result["pods"][0]["verdict"] == "pending"


def test_capacity_counts_devices_and_schedulable_replicas(tmp_path):
    cluster = write_objects(
        tmp_path / "cluster.json",
        *BUSY_CLUSTER,
        make_resource_slice("b", make_gpu(0, "80Gi"), make_gpu(1, "80Gi")),
    )
    target_pod = write_objects(tmp_path / "pod.yaml", make_pod_with_claim())
    devices = "gpu.deviceclass.resource.k8s.io/devices"

    result = run_json("capacity", "--from", cluster, "--complete", "-f", target_pod)

    total = result["total"]
    assert (total["allocatable"][devices], total["requested"][devices]) == (4, 1)
    assert total["workloads"][0]["requested"][devices] == 1
    assert result["pod"]["more"] == 2


def test_snapshot_keeps_devices_and_omits_driver_parameters(explain_pod, tmp_path):
    config = [{"opaque": {"driver": DRIVER, "parameters": {"password": "hunter2"}}}]
    objects = [
        *BUSY_CLUSTER,
        make_device_class(config=config),
        make_claim_template(make_device_request(LARGE_MEMORY_SELECTOR), config=config),
    ]

    saved = run_cli("snapshot", "--from", write_objects(tmp_path / "dump.json", *objects)).stdout

    assert "hunter2" not in saved
    assert (
        explain_pod(json.loads(saved)["items"])["blocked"] == explain_pod(BUSY_CLUSTER)["blocked"]
    )


def test_claim_entry_without_source_gives_may_fit(explain_pod):
    result = explain_pod(
        BUSY_CLUSTER, target_pod=make_pod(uid="1", resourceClaims=[{"name": "gpu"}])
    )

    assert result["verdict"] == "may-fit"
    assert "which claim or template" in join_unchecked(result)


def test_reason_names_exceeded_device_quota(explain_pod):
    hard = {"gpu.deviceclass.resource.k8s.io/devices": "1"}
    objects = [
        *NODES,
        make_resource_slice("a", make_gpu(0), make_gpu(1)),
        make_claim_template(make_device_request(count=2)),
    ]

    result = explain_pod([*objects, make_manifest("ResourceQuota", "gpus", spec={"hard": hard})])

    assert 'ResourceQuota "gpus" allows 1' in result["blocked"][0]["message"]


@pytest.mark.parametrize(
    ("event", "expected_text"),
    [
        ("0/2 nodes are available: 2 cannot allocate all claims.", "preempts no pod to free"),
        ("0/2 nodes are available: 2 resourceclaim not available on the node.", "already"),
        (
            'running "DynamicResources" filter plugin: claim shop/web-gpu-x7k2p: selector #0: '
            "CEL runtime error: no such key: mig",
            "has()",
        ),
        (
            'running "DynamicResources" filter plugin: claim shop/web, request gpu: asks for all '
            "devices, but resource pool gpu.example.com/a is currently being updated",
            "ResourceSlices are not all there",
        ),
        (
            'running PreBind plugin "DynamicResources": add reservation to claim shop/shared: '
            'ResourceClaim.resource.k8s.io "shared" is '
            "invalid: status.reservedFor: Too many: 257: must have at most 256 items",
            "At most 256 pods",
        ),
    ],
)
def test_event_command_explains_device_messages(event, expected_text):
    assert expected_text in normalize_whitespace(run_cli("event", "-", input=event).stdout)


@pytest.mark.parametrize("version", ["1.29", "1.31"])
def test_stored_pod_claims_are_unchecked_in_alpha_api_versions(explain_pod, version):
    result = explain_pod(
        [make_node("a")],
        "--kubernetes-version",
        version,
        target_pod=make_pod_with_claim(uid="1", claim="gpu"),
    )

    assert result["verdict"] == "may-fit"
    assert "alpha feature" in join_unchecked(result)


@pytest.mark.parametrize(
    ("version", "label", "verdict"),
    [
        ("1.32", "team", "fits"),
        ("1.33", "resource.k8s.io/admin-access", "fits"),
        ("1.33", "resource.kubernetes.io/admin-access", "pending"),
        ("1.34", "resource.k8s.io/admin-access", "pending"),
        ("1.34", "resource.kubernetes.io/admin-access", "fits"),
    ],
)
def test_admin_access_requires_version_specific_namespace_label(
    explain_pod, version, label, verdict
):
    namespace = make_manifest("Namespace", "default")
    namespace["metadata"]["labels"] = {label: "true"}
    cluster = [
        *NODES,
        make_resource_slice("a", make_gpu(0)),
        make_claim_template(make_device_request(adminAccess=True)),
        namespace,
    ]

    result = explain_pod(cluster, "--kubernetes-version", version)

    assert result["verdict"] == verdict
    assert verdict == "fits" or result["fixes"][0]["summary"].startswith("Label namespace default")


def test_admin_access_is_unchecked_without_the_namespace(explain_pod):
    cluster = [
        *NODES,
        make_resource_slice("a", make_gpu(0)),
        make_claim_template(make_device_request(adminAccess=True)),
    ]

    assert "admin-access=true" in join_unchecked(explain_pod(cluster, complete=False))


def test_free_device_detail_shows_mismatch_of_first_alternative(tmp_path):
    choices = [
        make_device_request(LARGE_MEMORY_SELECTOR)["exactly"] | {"name": "big"},
        make_device_request(count=2)["exactly"] | {"name": "two"},
    ]
    cluster = [
        *NODES,
        make_resource_slice("a", make_gpu(0)),
        make_claim_template({"name": "gpu", "firstAvailable": choices}),
    ]
    files = (
        write_objects(tmp_path / "pod.yaml", make_pod_with_claim()),
        write_objects(tmp_path / "cluster.json", *cluster),
    )

    output = normalize_whitespace(run_cli("explain", "-f", files[0], "--from", files[1]).stdout)

    assert "gpu-0 is free with 24Gi of memory" in output
