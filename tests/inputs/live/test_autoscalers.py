"""What autoscalers keep in a cluster, read from the real API server."""

import json
import re
import subprocess

import pytest
import yaml

from conformance.oracle import contents
from conformance.oracle.programs import locate_program, wait_until
from tests.inputs.live.test_real_server import ROLE, get_report, make_binding, make_role
from tests.support import ROOT, make_manifest, make_node, make_pod, make_workload, run_cli

STATUS = "cluster-autoscaler-status"
SECRET = "hunter2"
AUTOSCALERS = {"ConfigMap", "MachineDeployment", "NodeClaim", "NodePool"}


def make_crd(kind, group, version, scope):
    schema = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    served = {"name": version, "served": True, "storage": True}
    spec = {
        "group": group,
        "scope": scope,
        "names": {"kind": kind, "plural": f"{kind.lower()}s"},
        "versions": [{**served, "schema": {"openAPIV3Schema": schema}}],
    }
    name = f"{kind.lower()}s.{group}"
    return make_manifest(
        "CustomResourceDefinition", name, api_version="apiextensions.k8s.io/v1", spec=spec
    )


def make_event(reason, subject, source, kind="Normal", message="news"):
    metadata = subject["metadata"]
    involved = {"apiVersion": subject["apiVersion"], "kind": subject["kind"], **metadata}
    return make_manifest(
        "Event",
        reason.lower(),
        metadata.get("namespace", "default"),
        involvedObject=involved,
        reason=reason,
        message=message,
        source={"component": source},
        type=kind,
    )


CRDS = (
    make_crd("NodePool", "karpenter.sh", "v1", "Cluster"),
    make_crd("NodeClaim", "karpenter.sh", "v1", "Cluster"),
    make_crd("MachineDeployment", "cluster.x-k8s.io", "v1beta2", "Namespaced"),
)
HUGE = make_pod("huge", "shop", cpu="64")
CLAIM = make_manifest("NodeClaim", "general-x1", api_version="karpenter.sh/v1")
STATUS_MAP = make_manifest("ConfigMap", STATUS, "kube-system", data={"status": "nodeGroups: []"})
OBJECTS = (
    make_manifest(
        "NodePool", "general", api_version="karpenter.sh/v1", spec={"limits": {"cpu": 8}}
    ),
    CLAIM,
    make_manifest(
        "MachineDeployment", "workers", "default", api_version="cluster.x-k8s.io/v1beta2"
    ),
    STATUS_MAP,
    make_manifest("ConfigMap", "settings", "kube-system", data={"status": SECRET}),
    make_workload("DaemonSet", "logs", "kube-system"),
    make_event("Nominated", HUGE, "karpenter"),
    make_event("InsufficientCapacityError", CLAIM, "karpenter", "Warning"),
    make_event("NotTriggerScaleUp", HUGE, "cluster-autoscaler"),
    make_event("ScaleUpTimedOut", STATUS_MAP, "cluster-autoscaler", "Warning"),
    make_event("ScaleDown", HUGE, "cluster-autoscaler", message=SECRET),
    make_event("Unhealthy", HUGE, "kubelet", "Warning", SECRET),
)


@pytest.fixture(scope="module")
def kubectl(plane):
    def run_kubectl(*args, objects=()):
        flags = [
            f"--kubeconfig={plane.kubeconfig}",
            f"--cache-dir={plane.directory / 'pools-cache'}",
        ]
        command = [locate_program("kubectl"), *flags, *args]
        stdin = yaml.safe_dump_all(json.loads(json.dumps(objects)))
        return subprocess.run(command, input=stdin, capture_output=True, text=True)

    return run_kubectl


@pytest.fixture(scope="module")
def users(plane, kubectl):
    contents.load_objects(plane.api, [make_node("a"), HUGE])
    rbac = [
        ROLE,
        make_role("basics", "nodes", "pods"),
        make_binding("reader", "podfit"),
        make_binding("basic", "basics"),
    ]
    kubectl("apply", "-f-", objects=rbac).check_returncode()
    wait_until(
        "RBAC", lambda: not kubectl("auth", "can-i", "--as=basic", "list", "nodes").returncode
    )


@pytest.fixture
def act_as(plane, users, kubeconfig):
    def write_kubeconfig(user):
        config = json.loads(plane.kubeconfig.read_text())
        config["users"][0]["user"]["as"] = user
        kubeconfig.write_text(json.dumps(config))

    return write_kubeconfig


@pytest.fixture(scope="class")
def installed(users, kubectl):
    kubectl("create", "-f-", objects=CRDS).check_returncode()
    kubectl("wait", "--for=condition=Established", "crd", "--all").check_returncode()
    kubectl("create", "--validate=false", "-f-", objects=OBJECTS).check_returncode()
    yield
    kubectl("delete", "-f-", objects=[*OBJECTS, *CRDS])


def list_object_names(snapshot, kinds):
    items = json.loads(snapshot)["items"]
    return {item["metadata"]["name"] for item in items if item["kind"] in kinds}


@pytest.mark.parametrize("user", ["reader", "basic"])
def test_without_their_crds_there_are_no_pools_whoever_asks(act_as, user):
    act_as(user)

    result = run_cli("snapshot")

    assert AUTOSCALERS - {"ConfigMap"} <= set(json.loads(result.stdout)["podfit"]["whole"])
    assert "nodepools" not in result.stderr
    assert "machinedeployments" not in result.stderr


@pytest.mark.usefixtures("installed")
class TestWithAutoscalers:
    def test_a_snapshot_holds_their_objects_and_their_events_and_no_more(self, act_as):
        act_as("reader")

        result = run_cli("snapshot")

        assert result.stderr == ""
        assert list_object_names(result.stdout, AUTOSCALERS) == {
            "general",
            "general-x1",
            "workers",
            STATUS,
        }
        assert list_object_names(result.stdout, {"Event"}) >= {
            "nominated",
            "insufficientcapacityerror",
            "nottriggerscaleup",
            "scaleuptimedout",
        }
        assert SECRET not in result.stdout

    def test_the_commands_in_the_manual_get_the_same_objects(self, kubectl):
        manual = (ROOT / "docs" / "inputs.md").read_text().partition("## Pools and")[2]
        commands = re.findall(r"`kubectl (get .*? -o json)`", manual)
        dump = "".join(kubectl("--as=reader", *command.split()).stdout for command in commands)

        saved = run_cli("snapshot", "--from", "-", input=dump).stdout

        assert list_object_names(saved, AUTOSCALERS) == {"general", "general-x1", "workers", STATUS}

    def test_the_role_allows_no_other_config_map(self, kubectl):
        for flags in (["-A"], ["-A", "--field-selector=metadata.name=settings"]):
            assert "Forbidden" in kubectl("get", "configmaps", "--as=reader", *flags).stderr

    def test_a_question_gets_the_answer_that_a_snapshot_gives(self, act_as, tmp_path):
        act_as("reader")
        arguments = ("explain", "-n", "shop")
        (snapshot := tmp_path / "snapshot.json").write_text(run_cli("snapshot").stdout)

        result = run_cli(*arguments)

        assert (result.exit_code, result.stderr) == (1, "")
        assert get_report(*arguments) == get_report(*arguments, "--from", snapshot)

    def test_a_forbidden_kind_is_reported_as_a_warning(self, act_as):
        act_as("basic")

        result = run_cli("explain", "-n", "shop")

        assert result.exit_code == 1
        assert "may not list them: jobs, nodepools, nodeclaims, machinedeployments" in result.stderr
        assert f"configmap/{STATUS}" in result.stderr
        assert "RBAC forbids listing Karpenter's NodePools" in result.stdout
        assert set(json.loads(run_cli("snapshot").stdout)["podfit"]["forbidden"]) >= AUTOSCALERS
