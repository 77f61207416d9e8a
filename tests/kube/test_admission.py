"""What the API server refuses, checked against a server-side dry run where one can show it."""

import json
import subprocess
from pathlib import Path

import pytest

from conformance.oracle.programs import locate_program
from podfit.kube.versions.api_versions import get_lifecycles, is_namespaced
from podfit.kube.versions.version import Version
from tests.support import (
    make_container,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
    write_objects,
)

ENFORCE = "pod-security.kubernetes.io/enforce"
RESTRICTED = {
    "allowPrivilegeEscalation": False,
    "capabilities": {"drop": ["ALL"]},
    "runAsNonRoot": True,
    "seccompProfile": {"type": "RuntimeDefault"},
}
NAMESPACE_LABELS = {
    "baseline": {ENFORCE: "baseline"},
    "restricted": {ENFORCE: "restricted"},
    "pinned": {ENFORCE: "restricted", f"{ENFORCE}-version": "v1.21"},
    "warned": {"pod-security.kubernetes.io/warn": "restricted"},
}
GPU_TOLERATION = {"key": "nvidia.com/gpu", "operator": "Exists", "effect": "NoSchedule"}


def make_namespace(name, labels=None, **metadata):
    namespace = make_manifest("Namespace", name, labels=labels)
    namespace["metadata"] |= metadata
    return namespace


def make_secure_spec(container=None, **context):
    context = {key: value for key, value in (RESTRICTED | context).items() if value is not None}
    return {"containers": [make_container(securityContext=context, **container or {})]}


def make_budget(api_version="policy/v1", **spec):
    spec = {"selector": {"matchLabels": {"app": "web"}}, **spec}
    return make_manifest(
        "PodDisruptionBudget", "web", "default", api_version=api_version, spec=spec
    )


def make_autoscaler(**spec):
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
    spec = {"scaleTargetRef": target, "maxReplicas": 3, **spec}
    return make_manifest(
        "HorizontalPodAutoscaler", "web", "default", api_version="autoscaling/v2", spec=spec
    )


def make_claim(size):
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}
    return make_manifest("PersistentVolumeClaim", "data", "warned", spec=spec)


def make_running_objects(template, running_pod):
    """Return a stored ReplicaSet with `template`, and `running_pod` as its pod on n1."""
    namespace = running_pod["metadata"].get("namespace")
    owner = make_workload("ReplicaSet", "web", namespace, template=template)
    owner["metadata"]["uid"] = "uid-owner"
    reference = {"kind": "ReplicaSet", "name": "web", "uid": "uid-owner", "controller": True}
    running_pod["metadata"] |= {
        "uid": "uid-pod",
        "labels": {"app": "web"},
        "ownerReferences": [reference],
    }
    running_pod["spec"]["nodeName"] = "n1"
    return [owner, running_pod]


CLAIM_LIMIT = {
    "type": "PersistentVolumeClaim",
    "min": {"storage": "1Gi"},
    "max": {"storage": "5Gi"},
}
POLICIES = [
    *(make_namespace(name, labels) for name, labels in NAMESPACE_LABELS.items()),
    make_manifest("LimitRange", "claims", "warned", spec={"limits": [CLAIM_LIMIT]}),
]
POD_SPECS = [
    {},
    make_secure_spec(),
    *(make_secure_spec(**{field: None}) for field in RESTRICTED),
    *(make_secure_spec() | {field: True} for field in ("hostNetwork", "hostPID", "hostIPC")),
    make_secure_spec(privileged=True, allowPrivilegeEscalation=None),
    make_secure_spec(runAsUser=0),
    make_secure_spec(runAsNonRoot=None) | {"securityContext": {"runAsNonRoot": True}},
    make_secure_spec() | {"securityContext": {"runAsNonRoot": False}},
    make_secure_spec() | {"initContainers": [make_container("init")]},
    make_secure_spec(seccompProfile={"type": "Unconfined"}),
    make_secure_spec(appArmorProfile={"type": "Unconfined"}),
    make_secure_spec(procMount="Unmasked") | {"hostUsers": False},
    make_secure_spec({"ports": [{"containerPort": 80, "hostPort": 80}]}),
    make_secure_spec({"livenessProbe": {"tcpSocket": {"host": "localhost", "port": 80}}}),
    *(make_secure_spec(seLinuxOptions={"type": name}) for name in ("spc_t", "container_engine_t")),
    *(
        make_secure_spec(capabilities={"drop": ["ALL"], "add": [name]})
        for name in ("NET_BIND_SERVICE", "CHOWN", "NET_ADMIN")
    ),
    *(
        make_secure_spec() | {"securityContext": {"sysctls": [{"name": name, "value": "1"}]}}
        for name in ("net.ipv4.tcp_syncookies", "net.ipv4.tcp_rmem", "net.core.somaxconn")
    ),
    *(
        make_secure_spec() | {"volumes": [{"name": "data", **source}]}
        for source in (
            {"downwardAPI": {}},
            {"hostPath": {"path": "/srv"}},
            {"nfs": {"server": "localhost", "path": "/"}},
            {"azureFile": {"secretName": "files", "shareName": "files"}},
        )
    ),
]
CPU_METRIC = {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 80}}
CANDIDATES = [
    *(make_pod("web", name, **spec) for name in NAMESPACE_LABELS for spec in POD_SPECS),
    make_pod("web", "absent"),
    *map(make_claim, ("500Mi", "1Gi", "5Gi", "6Gi")),
    *(make_budget(minAvailable=amount) for amount in (1, -1, "50%", "101%", "1")),
    make_budget(minAvailable=0, maxUnavailable=1),
    make_budget(unhealthyPodEvictionPolicy="Always"),
    make_budget(selector={"matchExpressions": [{"key": "app", "operator": "In"}]}),
    *(make_autoscaler(minReplicas=count) for count in (0, 3, 4)),
    make_autoscaler(maxReplicas=0),
    make_autoscaler(scaleTargetRef={"apiVersion": "apps/v1", "kind": "Deployment"}),
    make_autoscaler(metrics=[{"type": "Resource", "resource": CPU_METRIC}]),
    make_autoscaler(metrics=[{"type": "Resource", "resource": {"name": "cpu"}}]),
]


def run_kubectl(plane, *arguments):
    """Return the stdout of kubectl, which continues after the objects that the server refuses."""
    command = [locate_program("kubectl"), f"--kubeconfig={plane.kubeconfig}", *map(str, arguments)]
    command.append(f"--cache-dir={plane.directory / 'kubectl'}")
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def test_refusals_match_a_server_side_dry_run(plane, tmp_path):
    cluster_path = write_objects(tmp_path / "cluster.json", *POLICIES)
    (directory := tmp_path / "candidates").mkdir()
    names = [f"candidate-{index}" for index in range(len(CANDIDATES))]
    for name, obj in zip(names, CANDIDATES, strict=True):
        write_objects(
            directory / f"{name}.json", obj | {"metadata": obj["metadata"] | {"name": name}}
        )
    assert not plane.apply_with_kubectl(POLICIES)
    dry_run = run_kubectl(
        plane, "create", "-f", directory, "--dry-run=server", "--validate=false", "-o=name"
    )
    plane.api.delete(POLICIES[-1])
    expected = set(names) - {line.partition("/")[2] for line in dry_run.splitlines()}

    report = run_json(
        "lint",
        directory,
        "--from",
        cluster_path,
        "--complete",
        "--kubernetes-version",
        plane.version,
    )

    assert {Path(f["file"]).stem for f in report["findings"] if f["rule"] == "invalid"} == expected
    assert 0 < len(expected) < len(CANDIDATES)


def test_api_versions_match_discovery(plane):
    rows = run_kubectl(plane, "api-resources", "--verbs=list,create", "--no-headers").splitlines()
    version = Version.parse(plane.version)

    served = {
        (entry.api_version, str(is_namespaced(kind)).lower(), kind)
        for kind, lifecycles in get_lifecycles().items()
        for entry in lifecycles
        if entry.is_served(version)
        and "beta" not in entry.api_version
        and "alpha" not in entry.api_version
    }

    # Discovery lists only the preferred version of a group.
    served.remove(("autoscaling/v1", "true", "HorizontalPodAutoscaler"))
    assert served == {tuple(row.split()[-3:]) for row in rows}


def run_command(tmp_path, command, manifests, cluster=(), *flags):
    cluster_path = write_objects(tmp_path / "cluster.json", make_node("n1"), *cluster)
    path = write_objects(tmp_path / "app.yaml", *manifests)
    arguments = [path] if command == "lint" else ["-f", path]
    if command == "try":
        option = {"name": "add", "changes": [{"create": make_node("n2")}]}
        (tmp_path / "options.json").write_text(json.dumps({"options": [option]}))
        arguments += ["--options", tmp_path / "options.json"]
    return run_cli(command, *arguments, "--from", cluster_path, "--complete", *flags)


WEB = make_workload()
SHOP_WEB = make_workload(namespace="shop")
OLD_INGRESS = make_manifest("Ingress", "web", api_version="extensions/v1beta1")
TERMINATING = make_namespace("shop", deletionTimestamp="2026-01-01T00:00:00Z")
ENFORCING = make_namespace("shop", {ENFORCE: "restricted"})
CLAIM_TEMPLATE = {"metadata": {"name": "data"}, "spec": make_claim("6Gi")["spec"]}


@pytest.mark.parametrize("command", ["plan", "explain", "try", "lint"])
@pytest.mark.parametrize(
    ("manifests", "cluster", "expected_field"),
    [
        ([SHOP_WEB], [], None),
        ([SHOP_WEB, make_namespace("shop")], [make_namespace("default")], None),
        ([SHOP_WEB], [make_namespace("default")], "metadata.namespace"),
        (
            [WEB, make_manifest("Secret", "hidden", "shop")],
            [make_namespace("default")],
            "metadata.namespace",
        ),
        ([SHOP_WEB, make_namespace("shop")], [TERMINATING], "metadata.namespace"),
        ([SHOP_WEB, make_namespace("shop")], [ENFORCING], "runAsNonRoot"),
        ([WEB, OLD_INGRESS], [], "apiVersion"),
        ([WEB | {"apiVersion": "app/v1"}], [], "apiVersion"),
        ([WEB, OLD_INGRESS | {"apiVersion": "networking.k8s.io/v1"}], [], None),
        ([WEB, make_budget(minAvailable=1, maxUnavailable=1)], [], "minAvailable"),
        ([make_workload(template=make_pod(nodeSelektor={"a": "b"}))], [], "nodeSelektor"),
        (
            [make_workload("StatefulSet", "db", "warned", volumeClaimTemplates=[CLAIM_TEMPLATE])],
            POLICIES,
            "LimitRange",
        ),
    ],
)
def test_every_command_reports_a_refusal(command, manifests, cluster, expected_field, tmp_path):
    result = run_command(tmp_path, command, manifests, cluster)

    assert result.exit_code == (1 if expected_field else 0), result.output
    assert (expected_field or "") in result.output
    assert "hidden" not in result.output


@pytest.mark.parametrize(("version", "expected_code"), [("1.24", 0), ("1.25", 1)])
def test_removed_api_version_depends_on_the_cluster(version, expected_code, tmp_path):
    manifests = [WEB, make_budget("policy/v1beta1", maxUnavailable=1)]

    result = run_command(tmp_path, "plan", manifests, (), "--kubernetes-version", version)

    assert result.exit_code == expected_code


@pytest.mark.parametrize(
    ("template_spec", "running_spec", "model_revision", "expected_code"),
    [
        (make_secure_spec(), make_secure_spec(), None, 0),
        ({}, make_secure_spec(), None, 0),  # A webhook completes the pod.
        ({}, {}, None, 1),
        ({}, {}, 2, 3),
    ],
)
def test_pod_security_applies_to_replacements(
    template_spec, running_spec, model_revision, expected_code, tmp_path
):
    running = make_running_objects(
        make_pod(**template_spec), make_pod("web-a", "shop", **running_spec)
    )
    path = write_objects(
        tmp_path / "cluster.json", *map(make_node, ("n1", "n2")), ENFORCING, *running
    )
    snapshot = json.loads(run_cli("snapshot", "--from", path, "--complete").stdout)
    snapshot["podfit"] |= {"modelRevision": model_revision} if model_revision else {}

    result = run_cli("plan", "--drain", "n1", "--from", "-", input=json.dumps(snapshot))

    assert result.exit_code == expected_code, result.output


def make_gpu_pod(name="trainer", **spec):
    gpu = {"nvidia.com/gpu": "1"}
    container = make_container() | {"resources": {"requests": gpu, "limits": gpu}}
    return make_pod(name, containers=[container], **spec)


@pytest.mark.parametrize(
    ("pool_label", "running_tolerations", "expected_code"),
    [
        ("pool", None, 1),
        ("cloud.google.com/gke-nodepool", None, 0),
        ("eks.amazonaws.com/nodegroup", None, 1),
        ("kubernetes.azure.com/agentpool", None, 0),
        ("pool", [GPU_TOLERATION], 0),
        ("cloud.google.com/gke-nodepool", [], 1),
    ],
)
def test_extended_resource_toleration(pool_label, running_tolerations, expected_code, tmp_path):
    cluster = [
        make_node(
            "gpu",
            labels={pool_label: "gpu"},
            taints=["nvidia.com/gpu=true:NoSchedule"],
            resources={"nvidia.com/gpu": "4"},
        )
    ]
    if running_tolerations is not None:
        cluster += make_running_objects(
            make_gpu_pod(), make_gpu_pod("web-a", tolerations=running_tolerations)
        )

    assert run_command(tmp_path, "explain", [make_gpu_pod()], cluster).exit_code == expected_code


def test_eks_is_recognized_by_its_version(tmp_path):
    node = make_node(
        "gpu", taints=["nvidia.com/gpu=true:NoSchedule"], resources={"nvidia.com/gpu": "4"}
    )
    node["status"]["nodeInfo"] = {"kubeletVersion": "v1.34.1-eks-113cf36"}

    assert run_command(tmp_path, "explain", [make_gpu_pod()], [node]).exit_code == 0
