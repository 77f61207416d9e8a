"""`explain` gives the same fixes from a live cluster as from its snapshot."""

import json

import pytest

from conformance import corpus
from tests.inputs.live.mocks import MockApiServer, build_kubeconfig
from tests.support import make_manifest, make_node, make_pod, make_workload, run_cli, run_json

CASES = sorted(path.parent for path in corpus.ROOT.glob("cases/*/pods.yaml"))


@pytest.fixture
def mock(serve, kubeconfig):
    server = serve(MockApiServer())
    server.page_size = 500
    kubeconfig.write_text(build_kubeconfig(server.url))
    return server


def explain_pods(*args, stdin=None):
    """Return the report's pods without the flag that only a live read's commands have."""
    pods = run_json("explain", *args, input=stdin)["pods"]
    return json.loads(json.dumps(pods).replace(" --context=mock", ""))


def assert_same_fixes(*args):
    live_pods = explain_pods(*args)
    snapshot_pods = explain_pods(*args, "--from", "-", stdin=run_cli("snapshot").stdout)
    fixes = [entry["fixes"] for entry in live_pods]
    assert fixes == [entry["fixes"] for entry in snapshot_pods]
    return json.dumps(fixes)


def make_deployment(name, namespace, node_names, **spec):
    """Return a Deployment, its ReplicaSet, and a pod for each of `node_names`."""
    template = make_pod(name, namespace, cpu="3", labels={"app": name}, **spec)
    owners = [
        make_workload(kind, owner_name, namespace, template=template, replicas=len(node_names))
        for kind, owner_name in (("Deployment", name), ("ReplicaSet", f"{name}-rs"))
    ]
    pods = [
        make_pod(
            f"{name}-{index}", namespace, cpu="3", labels={"app": name}, nodeName=node_name, **spec
        )
        for index, node_name in enumerate(node_names)
    ]
    for obj in (*owners, *pods):
        obj["metadata"]["uid"] = obj["metadata"]["name"]
    for obj, owner in [(owners[1], owners[0]), *((replica, owners[1]) for replica in pods)]:
        owner_name = owner["metadata"]["name"]
        reference = {"kind": owner["kind"], "name": owner_name, "uid": owner_name}
        obj["metadata"]["ownerReferences"] = [{**reference, "controller": True}]
    return [*owners, *pods]


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.name)
def test_conformance_case_has_the_same_fixes(mock, case):
    mock.objects, _ = corpus.read_manifests(case)

    assert_same_fixes("-f", case / "pods.yaml")


@pytest.mark.parametrize(
    ("kind", "api_version"),
    [("HorizontalPodAutoscaler", "autoscaling/v2"), ("ScaledObject", "keda.sh/v1alpha1")],
)
def test_scale_down_is_not_offered_below_a_scalers_minimum(mock, kind, api_version):
    mock.objects = [make_node("a"), *make_deployment("web", "default", ["a", ""])]
    assert "fewer-replicas" in assert_same_fixes("-A")

    spec = {"scaleTargetRef": {"name": "web"}, "minReplicas": 2, "minReplicaCount": 2}
    mock.objects.append(make_manifest(kind, "web", "default", api_version=api_version, spec=spec))

    assert "fewer-replicas" not in assert_same_fixes("-A")


def test_owners_and_claims_of_pods_in_other_namespaces_are_read(mock):
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    neighbors = make_deployment("db", "billing", ["a"], volumes=volumes)
    mock.objects = [
        make_node("a"),
        make_node("b", cpu="3"),
        *neighbors,
        make_pod("web", "shop", cpu="4", uid="1"),
    ]

    explain_pods("-n", "shop")

    expected = {"/apis/apps/v1/deployments", "/apis/apps/v1/replicasets", "/api/v1/resourcequotas"}
    assert {*expected, "/api/v1/persistentvolumeclaims"} <= mock.paths
    assert_same_fixes("-n", "shop")
