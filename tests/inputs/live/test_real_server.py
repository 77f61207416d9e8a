"""The live cluster, against the real API server."""

import json
import re
import shlex
import subprocess

import pytest
import yaml

from conformance import corpus
from conformance.oracle import contents
from conformance.oracle.programs import locate_program, wait_until
from podfit.kube.model import LIVE_KINDS
from tests.support import (
    ROOT,
    SHOP_CLUSTER_PATH,
    make_manifest,
    make_node,
    make_pod,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

ROLE = yaml.safe_load((ROOT / "deploy" / "role.yaml").read_text())
RBAC = "rbac.authorization.k8s.io/v1"
WEB = json.dumps(make_pod())
SMALL = (
    make_node("a"),
    make_pod("running", "billing", nodeName="a"),
    make_pod("small", "shop"),
    make_pod("huge", "shop", cpu="64"),
)


def make_role(name, *resources):
    rules = [{"apiGroups": [""], "resources": resources, "verbs": ["list"]}]
    return make_manifest("ClusterRole", name, api_version=RBAC, rules=rules)


def make_binding(user, role, namespace=None):
    return make_manifest(
        "RoleBinding" if namespace else "ClusterRoleBinding",
        f"{user.replace(':', '-')}-{role}",
        namespace,
        api_version=RBAC,
        roleRef={"kind": "ClusterRole", "name": role},
        subjects=[{"kind": "User", "name": user}],
    )


@pytest.fixture(scope="module")
def kubectl(plane):
    def run_kubectl(*args, stdin=None):
        flags = [f"--kubeconfig={plane.kubeconfig}", f"--cache-dir={plane.directory / 'cache'}"]
        command = [locate_program("kubectl"), *flags, *args]
        return subprocess.run(command, input=stdin, capture_output=True, text=True).stdout.strip()

    return run_kubectl


@pytest.fixture(scope="module")
def users(plane, kubectl):
    contents.load_objects(plane.api, SMALL)
    objects = [
        ROLE,
        make_role("nodes", "nodes"),
        make_role("pods", "pods"),
        make_role("namespaces", "namespaces"),
        make_manifest("ServiceAccount", "reader", "shop"),
        make_binding("system:serviceaccount:shop:reader", "podfit"),
        make_binding("no-nodes", "pods"),
        make_binding("no-storage", "pods"),
        make_binding("no-storage", "nodes"),
        make_binding("two-teams", "nodes"),
        make_binding("two-teams", "namespaces"),
        make_binding("two-teams", "podfit", "billing"),
        make_binding("two-teams", "podfit", "shop"),
        make_binding("tenant", "nodes"),
        make_binding("tenant", "podfit", "shop"),
    ]
    listing = json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})
    kubectl("create", "--validate=false", "-f-", stdin=listing)
    for ask in (("nodes",), ("pods", "-nshop")):
        can = ("auth", "can-i", "--as=tenant", "list", *ask)
        wait_until("RBAC", lambda can=can: kubectl(*can) == "yes")


@pytest.fixture
def configure(plane, kubeconfig, transport):
    """Points the test's kubeconfig at the plane."""

    def write_kubeconfig(namespace=None, *, as_user=None, token=None, **cluster):
        config = json.loads(plane.kubeconfig.read_text())
        user = config["users"][0]["user"]
        user |= {"as": as_user, "token": token or user["token"]}
        config["contexts"][0]["context"]["namespace"] = namespace
        own_cluster = config["clusters"][0]["cluster"]
        config["clusters"][0]["cluster"] = (
            cluster | {"server": own_cluster["server"]} if cluster else own_cluster
        )
        kubeconfig.write_text(json.dumps(config))

    write_kubeconfig()
    return write_kubeconfig


@pytest.fixture
def small(plane, users):
    contents.load_objects(plane.api, SMALL)


def get_verdicts(*args):
    return {result["name"]: result["verdict"] for result in run_json("explain", *args)["pods"]}


def get_report(*args):
    """Return the report without the version's source, the connection and the snapshot's age."""
    result = json.loads(re.sub(r" --context=[\w-]+", "", json.dumps(run_json(*args))))
    del result["kubernetes"]["source"], result["connection"]
    result.pop("snapshot", None)
    return result


def save_snapshot(tmp_path):
    result = run_cli("snapshot")
    assert result.exit_code == 0, result.stderr
    (path := tmp_path / "snapshot.json").write_text(result.stdout)
    return path


def test_explains_the_pending_pods_of_the_context(plane, configure):
    contents.load_objects(plane.api, json.loads(SHOP_CLUSTER_PATH.read_text())["items"])
    configure("shop")

    result = run_cli("explain")
    live, dumped = (
        run_json("explain", *source)["pods"][0] for source in ((), ("--from", SHOP_CLUSTER_PATH))
    )

    assert (result.exit_code, result.stderr) == (1, "")
    assert result.stdout.startswith("shop/checkout is Pending: none of 6 nodes fits.")
    assert (live["event"], live["blocked"]) == (dumped["event"], dumped["blocked"])
    assert live["unchecked"] == []


def test_the_documented_role_is_enough_and_no_more(small, configure, kubectl):
    configure("shop", token=kubectl("create", "token", "reader", "-nshop"))

    result = run_cli("snapshot")

    assert result.stderr == ""
    assert json.loads(result.stdout)["podfit"]["whole"] == sorted(k.__name__ for k in LIVE_KINDS)
    assert sum(len(rule["resources"]) for rule in ROLE["rules"]) == len(LIVE_KINDS)
    assert get_verdicts() == {"shop/huge": "pending", "shop/small": "fits"}


def test_a_user_who_may_not_list_nodes_gets_may_fit(small, configure):
    configure("shop", as_user="no-nodes")

    result = run_cli("explain", "small", "-o", "json")

    [answer] = json.loads(result.stdout)["pods"]
    assert (result.exit_code, answer["verdict"]) == (3, "may-fit")
    assert "nodes" in answer["unchecked"][0]["what"]
    assert "you may not list them: nodes" in result.stderr


def test_the_flags_impersonate_and_override_the_kubeconfig(small, configure):
    configure("shop", as_user="stranger")

    assert get_verdicts("--as", "tenant")["shop/small"] == "may-fit"
    assert get_verdicts("--as-group=system:masters", "--as-uid=7")["shop/small"] == "fits"
    for flag in ("--as", "--as-user"):
        assert "list them: nodes" in run_cli("plan", flag, "no-nodes", "-f", "-", input=WEB).stderr


def test_impersonation_that_is_not_allowed_is_named(small, configure, kubectl):
    configure("shop", token=kubectl("create", "token", "reader", "-nshop"))

    result = run_cli("explain", "--as", "tenant")

    assert (result.exit_code, result.stdout) == (2, "")
    assert 'you may not impersonate "tenant"' in result.stderr


def test_a_tenant_gets_verdicts_from_its_own_namespace(small, configure, tmp_path):
    configure("shop", as_user="tenant")

    assert get_verdicts() == {"shop/huge": "pending", "shop/small": "may-fit"}
    assert re.search("pods, .*poddisruptionbudgets.* outside shop", run_cli("explain").stderr)
    assert get_report("explain", "--from", save_snapshot(tmp_path)) == get_report("explain")


def test_falls_back_to_every_namespace_that_may_be_read(small, configure):
    configure(as_user="two-teams")

    header = json.loads(run_cli("snapshot").stdout)["podfit"]

    assert header["wholeIn"]["Pod"] == header["wholeIn"]["Deployment"] == ["billing", "shop"]
    assert get_verdicts("-A") == {"shop/huge": "pending", "shop/small": "may-fit"}


def test_a_forbidden_namespace_is_not_taken_for_an_empty_one(small, configure):
    configure("shop", as_user="tenant")

    result = run_cli("explain", "-n", "billing")

    assert (result.exit_code, result.stdout) == (2, "")
    assert "may not list pods in namespace billing; you may in shop" in result.stderr


def test_a_forbidden_claim_is_unchecked_and_an_absent_one_is_missing(small, configure, tmp_path):
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    path = write_objects(tmp_path / "pod.yaml", make_pod(volumes=volumes))

    assert get_verdicts("-f", path) == {"default/web": "pending"}
    configure(as_user="no-storage")
    assert get_verdicts("-f", path) == {"default/web": "may-fit"}


def test_a_user_who_may_list_nothing_gets_no_snapshot(small, configure):
    configure(as_user="stranger")

    result = run_cli("snapshot")

    assert (result.exit_code, result.stdout) == (2, "")


def test_reads_every_page(plane, configure, monkeypatch):
    """The last pod, alone on the last page, is the one that fills the node."""
    monkeypatch.setattr("podfit.inputs.live.pagination._PAGE_SIZE", 3)
    fillers = [make_pod(f"p{i:03}", cpu="100m", nodeName="a") for i in range(5)]
    full = make_node("a", cpu="1")
    contents.load_objects(
        plane.api, [full, *fillers, make_pod("z", cpu="500m", nodeName="a"), make_pod("ask")]
    )

    assert get_verdicts() == {"default/ask": "pending"}


@pytest.mark.parametrize("transport", ["client"], indirect=True)
@pytest.mark.parametrize(
    "case",
    [
        "cases/affinity-other-namespace",
        "cases/gpu-plugin-never-starts",
        "cases/limitrange-default",
        "cases/rollout-anti-affinity",
        "edges/attach-limits-preemption",
        "edges/default-spread",
    ],
)
def test_a_snapshot_and_a_read_of_fewer_kinds_give_the_same_answers(
    plane, configure, tmp_path, case
):
    cluster, _ = corpus.read_manifests(corpus.ROOT / case)
    contents.load_objects(plane.api, cluster)
    question = ("explain", "-f", corpus.ROOT / case / "pods.yaml")

    assert get_report(*question) == get_report(*question, "--from", save_snapshot(tmp_path))


def test_a_wrong_token_prints_one_error_line(configure):
    configure(token="expired-0123456789")

    result = run_cli("explain")

    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "log in again" in result.stderr
    assert "0123456789" not in result.stderr


def test_an_untrusted_certificate_prints_one_error_line(configure):
    configure(**{"insecure-skip-tls-verify": False})

    result = run_cli("explain")

    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "certificate of https://127.0.0.1" in result.stderr


def test_verification_can_be_turned_off(configure):
    configure(**{"insecure-skip-tls-verify": True})

    result = run_cli("snapshot")

    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.usefixtures("configure")
def test_a_pod_that_must_be_created_again_gets_its_whole_manifest(plane, kubectl):
    huge_pod = make_pod("huge", "shop", cpu="5")
    huge_pod["spec"]["containers"][0]["env"] = [{"name": "PASSWORD", "value": "hunter2"}]
    contents.load_objects(plane.api, [make_node("a"), huge_pod])
    command = run_json("explain", "huge", "-n", "shop")["pods"][0]["fixes"][0]["manifest_command"]

    printed = yaml.safe_load(kubectl(*shlex.split(command)[1:]))

    stored = json.loads(kubectl("get", "pod/huge", "-n", "shop", "-o", "json"))["spec"]
    requests = stored["containers"][0]["resources"]["requests"]
    assert requests == {"cpu": "5"}
    requests["cpu"] = "4"
    assert printed["spec"] == stored
    assert "hunter2" not in command


@pytest.mark.parametrize(
    ("user", "question", "cause"),
    [
        ("tenant", ("explain", "-A", "-l", "app=none"), "RBAC forbids listing pods outside shop"),
        ("tenant", ("drift",), "RBAC forbids listing pods outside shop"),
        ("tenant", ("capacity",), "RBAC forbids listing pods outside shop"),
        ("no-nodes", ("capacity",), "RBAC forbids listing nodes"),
        ("no-nodes", ("drift", "-A"), "RBAC forbids listing nodes"),
        ("no-storage", ("plan", "--drain", "a"), "RBAC forbids listing the disruption budgets"),
    ],
)
def test_a_forbidden_list_makes_the_verdict_undecided(
    plane, users, configure, user, question, cause
):
    owned = make_pod("running", "billing", nodeName="a")
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "r", "uid": "u"}
    owned["metadata"]["ownerReferences"] = [{**owner, "controller": True}]
    contents.load_objects(
        plane.api, [make_node("a"), make_node("b"), owned, make_pod("other", "shop", nodeName="b")]
    )
    configure("shop", as_user=user)

    live = run_cli(*question)
    saved = run_cli(*question, "--from", "-", input=run_cli("snapshot").stdout)

    for result in (live, saved):
        assert result.exit_code == 3
        assert cause in normalize_whitespace(result.stdout)
        assert "left out" not in result.stdout


def test_a_tenant_without_pending_pods_exits_with_0(small, configure):
    configure("shop", as_user="tenant")

    assert run_cli("explain", "-l", "app=none").exit_code == 0
