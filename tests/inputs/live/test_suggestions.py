"""The commands that reports suggest, run against the real API server: once is enough."""

import shlex
import subprocess

import pytest

from conformance.oracle import contents
from conformance.oracle.programs import locate_program
from tests.support import make_manifest, make_node, make_pod, run_cli, run_json, write_objects

CLAIM = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
DISK = {"accessModes": ["ReadWriteOnce"], "storageClassName": "disk"}
STORAGE = "storage.k8s.io/v1"


def make_replica(name, namespace, **spec):
    replica = make_pod(name, namespace, labels={"app": name}, **spec)
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": name, "uid": name}
    replica["metadata"]["ownerReferences"] = [{**owner, "controller": True}]
    return replica


CLUSTER = (
    make_node("a"),
    make_node("b"),
    make_manifest("PriorityClass", "high", api_version="scheduling.k8s.io/v1", value=9),
    make_manifest("CSIDriver", "disk.example", api_version=STORAGE, spec={"storageCapacity": True}),
    make_manifest(
        "StorageClass",
        "disk",
        api_version=STORAGE,
        provisioner="disk.example",
        volumeBindingMode="WaitForFirstConsumer",
    ),
    make_manifest(
        "CSIStorageCapacity",
        "room",
        "kube-system",
        api_version=STORAGE,
        storageClassName="disk",
        capacity="1Ti",
        nodeTopology={},
    ),
    make_manifest(
        "PersistentVolumeClaim",
        "data",
        "shop",
        spec={**DISK, "resources": {"requests": {"storage": "1Gi"}}},
    ),
    make_manifest(
        "PodDisruptionBudget",
        "dns",
        "kube-system",
        api_version="policy/v1",
        spec={"maxUnavailable": 1, "selector": {"matchLabels": {"app": "dns"}}},
    ),
    make_replica("dns", "kube-system", nodeName="b"),
    make_replica("web", "shop", nodeName="a", volumes=CLAIM),
    make_replica("waiting", "shop", volumes=CLAIM),
)
NEW = make_pod("new", "shop", priorityClassName="high", volumes=CLAIM)


@pytest.fixture(scope="module")
def run_command(plane):
    contents.load_objects(plane.api, CLUSTER)

    def run_command(command):
        program, *args = shlex.split(command)
        flags = [f"--kubeconfig={plane.kubeconfig}", f"--cache-dir={plane.directory / 'cache'}"]
        return subprocess.check_output([locate_program(program), *flags, *args])

    return run_command


def list_decisive_commands(result):
    answers = [result, *result.get("pods", ())]
    return {e["how"] for answer in answers for e in answer.get("unchecked", ()) if e["decisive"]}


@pytest.mark.parametrize("start", ["nodes", "nodes,pods -n shop", "nodes,pods -A"])
@pytest.mark.parametrize("words", ["explain", "explain -f", "plan -f", "plan --drain a", "drift"])
def test_following_the_suggestion_once_decides_the_question(run_command, words, start, tmp_path):
    files = [write_objects(tmp_path / "new.yaml", NEW)] if words.endswith("-f") else []
    (saved := tmp_path / "saved").mkdir()
    question = *words.split(), *files, "--from", saved
    (saved / "first.json").write_bytes(run_command(f"kubectl get {start} -o json"))
    assert run_cli(*question).exit_code == 3

    for number, command in enumerate(sorted(list_decisive_commands(run_json(*question)))):
        (saved / f"{number}.json").write_bytes(run_command(command))

    assert list_decisive_commands(run_json(*question)) == set()
    assert run_cli(*question).exit_code == 0
