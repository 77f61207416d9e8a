"""Printed commands reach only the cluster that was read, and lose only what their fix names."""

import ast
import json
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import yaml

from conformance.oracle.kinds import KINDS
from conformance.oracle.programs import wait_until
from conformance.oracle.provisioner import NODE_LOCAL_PROVISIONER
from conformance.oracle.running_cluster import start_cluster
from podfit.kube.commands import Connection, parse_command
from tests import devices
from tests.autoscalers.karpenter import builders as karpenter
from tests.fixes.builders import REDACTED_FIELDS, make_pool, make_template, make_workload_of_kind
from tests.inputs.live.test_autoscalers import make_crd
from tests.simulation import node_groups
from tests.support import ROOT, make_manifest, make_pod, run_json, write_objects

STAGING = ("--context", "staging")
KUBECTL = "kubectl --context=staging"


@pytest.fixture(scope="module")
def cluster(plane):
    with start_cluster(plane, []) as running:
        yield running


def load_cases(cluster, cases):
    """Load each list in `cases` into the namespace that its key names."""
    objects = [
        obj
        if obj["kind"] in ("Node", "ResourceSlice", "DeviceClass", "StorageClass")
        else {**obj, "metadata": {**obj["metadata"], "namespace": name}}
        for name, case in cases.items()
        for obj in case
    ]
    namespaces = [make_manifest("Namespace", name) for name in cases]
    cluster.reset_objects([*namespaces, *(obj for obj in objects if obj["kind"] == "Node")])
    cluster.apply_objects([obj for obj in objects if obj["kind"] != "Node"])


def make_mistyped(kind, name, **spec):
    workload = make_workload_of_kind(kind, name, make_template(name, pool=name.upper()))
    return [*make_pool(name), {**workload, "spec": {**workload["spec"], **spec}}]


def make_quota(namespace, **hard):
    return make_manifest("ResourceQuota", "quota", namespace, spec={"hard": hard})


def explain_by_namespace(*source):
    pods = run_json("explain", "-A", *(source or STAGING))["pods"]
    return {answer["name"].split("/")[0]: answer for answer in reversed(pods)}


def find_fix(answer, prefix):
    fixes = [fix for fix in answer["fixes"] if fix["summary"].startswith(prefix)]
    assert fixes, (answer["name"], [fix["summary"] for fix in answer["fixes"]])
    return fixes[0]


def list_uids(cluster, namespace):
    return {
        obj["metadata"]["uid"]: obj["kind"]
        for obj in cluster.dump_objects()
        if obj["metadata"].get("namespace") == namespace
    }


def assert_succeeds(shell, *commands):
    result = shell.paste(*commands, options=("-e", "-o", "pipefail"))
    assert result.returncode == 0, (commands, result.stderr)


def paste_and_list_deleted(cluster, shell, commands):
    """Run `commands`, and return the kind and name of each object that they deleted."""
    objects_before = cluster.dump_objects()
    with ThreadPoolExecutor() as executor:
        paste = executor.submit(assert_succeeds, shell, *commands)
        # kubectl waits until a running pod is gone; only `run_until_stable` runs the kubelet.
        while not paste.done():
            cluster.run_until_stable()
        paste.result()
    cluster.run_until_stable()
    uids_after = {obj["metadata"]["uid"] for obj in cluster.dump_objects()}
    deleted = (obj for obj in objects_before if obj["metadata"]["uid"] not in uids_after)
    return sorted((obj["kind"], obj["metadata"]["name"]) for obj in deleted)


def list_pod_phases(cluster):
    return {p["metadata"]["name"]: p["status"]["phase"] for p in cluster.api.list_all("Pod")}


def iter_source_nodes():
    for path in sorted((ROOT / "src").rglob("*.py")):
        tree = ast.parse(path.read_text())
        docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        yield from (node for node in ast.walk(tree) if id(node) not in docstrings)


def get_leading_text(node):
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.JoinedStr([first, *_]) | ast.BinOp(first) | ast.Tuple([first, *_]):
            return get_leading_text(first)
        case ast.List([first, *_]) | ast.Call(args=[first, *_]):
            return get_leading_text(first)
    return ""


def iter_source_commands():
    """Yield the literal start of each kubectl command in the source, and if that is all of it."""
    for node in iter_source_nodes():
        match node:
            case ast.Call(ast.Name("build_kubectl" | "_build_for_refs"), [verb, *_]):
                yield f"kubectl {get_leading_text(verb)}", False
            case ast.Call(ast.Name("Command"), [ast.Constant("kubectl"), arguments]):
                yield f"kubectl {get_leading_text(arguments)}", False
            case ast.Tuple([_, ast.Constant(str(text))]) if text.startswith("kubectl "):
                yield text, True
            case ast.Constant(str(text)) if text.startswith("kubectl "):
                yield text, False


def make_device_case(name, owner_kind):
    claim_template = devices.make_claim_template(devices.make_device_request(count=2))
    claims = [{"name": "gpu", "resourceClaimTemplateName": "gpu"}]
    workload = make_workload_of_kind(
        owner_kind, name, make_template(name, resourceClaims=claims), 1
    )
    return [
        *make_pool(name, 1),
        devices.make_resource_slice(f"{name}-0", devices.make_gpu(0)),
        claim_template,
        workload,
    ]


def make_standalone_claim_case(name):
    claim = devices.make_resource_claim("gpu", devices.make_device_request(count=2))
    pending = make_template(name, resourceClaims=[{"name": "gpu", "resourceClaimName": "gpu"}])
    return [
        *make_pool(name, 1),
        devices.make_resource_slice(f"{name}-0", devices.make_gpu(0)),
        claim,
        pending,
    ]


def make_storage_class(provisioner="disk.example.com"):
    return make_manifest(
        "StorageClass",
        "standard",
        api_version="storage.k8s.io/v1",
        provisioner=provisioner,
        volumeBindingMode="WaitForFirstConsumer",
    )


def make_claim_spec(class_name):
    resources = {"requests": {"storage": "1Gi"}}
    return {
        "accessModes": ["ReadWriteOnce"],
        "resources": resources,
        "storageClassName": class_name,
    }


def make_claim_case(name):
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    return [
        *make_pool(name),
        make_storage_class(),
        make_manifest("PersistentVolumeClaim", "data", spec=make_claim_spec("standrad")),
        make_template(name, volumes=volumes),
    ]


def make_missing_claim_case(name):
    return [obj for obj in make_claim_case(name) if obj["kind"] in ("Node", "Pod")]


def make_manual_selector_case(name):
    return make_mistyped("Job", name, manualSelector=True, selector={"matchLabels": {"app": name}})


# By namespace: the objects, the start of the fix's summary, and the kinds that it may delete.
FIX_CASES = {
    "deployment": (make_mistyped("Deployment", "deployment"), "Select", {"Pod"}),
    "paused": (make_mistyped("Deployment", "paused"), "Select", {"Pod"}),
    "stateful": (make_mistyped("StatefulSet", "stateful"), "Select", {"Pod"}),
    "bare": (make_mistyped("Pod", "bare"), "Select", {"Pod"}),
    "job": (make_mistyped("Job", "job"), "Select", {"Pod", "Job"}),
    "manual": (make_manual_selector_case("manual"), "Select", {"Pod", "Job"}),
    "cron": (make_mistyped("CronJob", "cron"), "Select", {"Pod", "Job"}),
    "claim": (make_claim_case("claim"), "Give claim", {"PersistentVolumeClaim"}),
    "create": (make_missing_claim_case("create"), "Create claim", set()),
    "device": (
        [devices.GPU_CLASS, *make_device_case("device", "Pod")],
        "In ",
        {"Pod", "ResourceClaim", "ResourceClaimTemplate"},
    ),
    "standalone": (make_standalone_claim_case("standalone"), "In ", {"ResourceClaim"}),
    "scale": (
        [
            *make_pool("scale"),
            make_workload_of_kind("Deployment", "scale", make_template("scale", cpu="3"), 3),
        ],
        "Scale it down",
        {"Pod"},
    ),
    "cordon": (
        [*make_pool("cordon", unschedulable=True), make_template("cordon")],
        "Uncordon",
        set(),
    ),
}


def paste_fixes(cluster, shell):
    load_cases(cluster, {name: objects for name, (objects, _, _) in FIX_CASES.items()})
    assert_succeeds(
        shell,
        f"{KUBECTL} rollout pause deployment/paused -n paused",
        f"{KUBECTL} create job --from=cronjob/cron tonight -n cron",
    )
    cluster.run_until_stable()
    answers = explain_by_namespace()
    objects_before = cluster.dump_objects()
    fixes = [find_fix(answers[name], prefix) for name, (_, prefix, _) in FIX_CASES.items()]
    assert_succeeds(shell, *(command for fix in fixes for command in fix["commands"]))
    cluster.run_until_stable()

    uids_after = {obj["metadata"]["uid"] for obj in cluster.dump_objects()}
    for obj in objects_before:
        if obj["metadata"]["uid"] not in uids_after:
            assert obj["kind"] in FIX_CASES[obj["metadata"]["namespace"]][2], obj["metadata"]
            assert "nodeName" not in obj["spec"], obj["metadata"]
    for name in FIX_CASES:
        pods = cluster.api.list_all("Pod", name)
        assert {obj["status"]["phase"] for obj in pods} == {"Running"}, name
        assert all(REDACTED_FIELDS.items() <= p["spec"]["containers"][0].items() for p in pods)
    backups = [yaml.safe_load(path.read_text()) for path in shell.list_backups()]
    assert sorted((obj["metadata"]["namespace"], obj["kind"]) for obj in backups) == [
        ("bare", "Pod"),
        ("claim", "PersistentVolumeClaim"),
        ("cron", "Job"),
        ("device", "Pod"),
        ("device", "ResourceClaimTemplate"),
        ("job", "Job"),
        ("manual", "Job"),
        ("standalone", "ResourceClaim"),
    ]


def paste_node_fixes(cluster, shell):
    nodes = make_pool("node", 1, taints=["a=b:NoSchedule"])
    # The quota refuses a new pod, which leaves the fixes that change a node.
    quota = make_quota(None, pods="0")
    load_cases(cluster, {"node": [*nodes, make_template("node", pool="other"), quota]})
    fixes = explain_by_namespace()["node"]["fixes"]
    assert_succeeds(shell, *next(f["commands"] for f in fixes if "emove the taint" in f["summary"]))
    cluster.run_until_stable()
    assert [obj["status"]["phase"] for obj in cluster.api.list_all("Pod")] == ["Running"]


def make_budget(name, app, **spec):
    """`app` is both the namespace and the selected label value."""
    spec["selector"] = {"matchLabels": {"app": app}}
    return make_manifest("PodDisruptionBudget", name, app, api_version="policy/v1", spec=spec)


def paste_drain_commands(cluster, shell):
    budget = make_budget("drain", "drain", minAvailable=1)
    workload = make_workload_of_kind("Deployment", "drain", make_template("drain"), 1)
    load_cases(cluster, {"drain": [*make_pool("drain"), workload, budget]})
    node_name = cluster.api.list_all("Pod", "drain")[0]["spec"]["nodeName"]

    def get_outage():
        return run_json("plan", "--drain", node_name, *STAGING)["outages"][0]

    assert_succeeds(shell, *find_fix({"name": "drain", **get_outage()}, "Lower")["commands"])
    cluster.run_until_stable()
    # No kubelet confirms the eviction while the command runs, so it must not wait for that.
    shell.paste(f"{get_outage()['command']} --timeout=1s")
    cluster.run_until_stable()
    (replacement,) = cluster.api.list_all("Pod", "drain")
    assert replacement["spec"]["nodeName"] != node_name


def paste_hints_and_plan_commands(cluster, shell):
    storage_class, claim, *_ = make_claim_case("hint")[2:]
    del claim["spec"]["storageClassName"]
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    workload = make_workload_of_kind("Deployment", "hint", make_template("hint"))
    objects = [storage_class, claim, make_pod("mounts", volumes=volumes), workload]
    load_cases(cluster, {"hint": [*make_pool("hint"), *objects]})
    assert_succeeds(shell, *(hint["command"] for hint in explain_by_namespace()["hint"]["hints"]))

    cluster.apply_objects([make_quota("hint", pods="3")])
    larger = write_objects(
        shell.directory / "larger.yaml",
        make_workload_of_kind("Deployment", "hint", make_template("hint"), 5),
    )
    (planned,) = run_json("plan", "-f", larger, *STAGING)["workloads"]
    assert_succeeds(shell, *find_fix(planned, "Raise")["commands"])


def paste_command_templates(shell):
    """Run the commands that are whole in the source. The objects that they name do not exist."""
    write_objects(
        shell.directory / "FILE",
        make_workload_of_kind("Deployment", "hint", make_template("hint"), 2),
    )
    (shell.directory / "DIRECTORY").mkdir()
    (shell.directory / "DIRECTORY" / "kustomization.yaml").write_text("namespace: hint\n")
    templates = {text for text, is_whole in iter_source_commands() if is_whole}
    templates |= {"kubectl apply set-last-applied -f FILE", "kubectl kustomize DIRECTORY"}
    for text in sorted(templates):
        command = parse_command(text, "absent", pod="absent", namespace="hint")
        result = shell.paste(command.render(Connection("staging")))
        is_absent = re.search("NotFound|doesn't have a resource type", result.stderr)
        assert result.returncode == 0 or is_absent, (text, result.stderr)


def test_every_kubectl_verb_in_the_source_runs_against_the_read_context(cluster, shell):
    paste_fixes(cluster, shell)
    paste_node_fixes(cluster, shell)
    paste_drain_commands(cluster, shell)
    paste_hints_and_plan_commands(cluster, shell)
    paste_command_templates(shell)

    executed_verbs = shell.list_executed_verbs()
    kubectl_verbs = set(
        re.findall(r"^  ([a-z-]+)  ", shell.paste("kubectl help").stdout, re.MULTILINE)
    )
    source_verbs = {word for text, _ in iter_source_commands() for word in text.split()[1:2]}
    # These are podfit's own subcommand, and its name as a plugin.
    source_verbs = (source_verbs & kubectl_verbs) - {"explain", "podfit"}
    assert {"patch", "drain", "logs"} <= source_verbs
    assert source_verbs - executed_verbs == set()


def test_node_pool_edit_reaches_the_read_context(cluster, shell):
    definition = make_crd("NodePool", "karpenter.sh", "v1", "Cluster")
    name = definition["metadata"]["name"]
    pods = [make_pod("running", cpu="6", nodeName="full"), make_pod("large", cpu="6")]
    load_cases(cluster, {"pool": [karpenter.make_pool_node("full"), *pods]})
    with apply_temporarily(cluster, shell, [definition]):
        assert_succeeds(shell, f"{KUBECTL} wait --for=condition=Established crd/{name}")
        cluster.apply_objects([karpenter.make_node_pool(limits={"cpu": "8"})])
        answer = explain_by_namespace()["pool"]
        commands = [hint["command"] for hint in answer["hints"]]
        commands += (command for fix in answer["fixes"] for command in fix["commands"])

        assert_succeeds(shell, next(c for c in commands if "patch nodepool/general" in c))

        limit = shell.paste(f"{KUBECTL} get nodepool general -o jsonpath={{.spec.limits.cpu}}")
        assert int(limit.stdout) >= 16


def test_cluster_api_annotation_reaches_the_read_context(cluster, shell):
    definition = make_crd("MachineDeployment", "cluster.x-k8s.io", "v1beta1", "Namespaced")
    name = definition["metadata"]["name"]
    machines = node_groups.make_machine_deployment(replicas=1, max_size=1, cpu="4", memory="8Gi")
    load_cases(cluster, {"fleet": [*node_groups.make_full_node(labels={}), make_pod()]})
    with apply_temporarily(cluster, shell, [definition]):
        assert_succeeds(shell, f"{KUBECTL} wait --for=condition=Established crd/{name}")
        cluster.apply_objects([machines])

        assert_succeeds(shell, *find_fix(explain_by_namespace()["fleet"], "Raise")["commands"])

        stored = json.loads(shell.paste(f"{KUBECTL} get {name} workers -n fleet -o json").stdout)
        max_size = {"cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size": "2"}
        expected = machines["metadata"]["annotations"] | max_size
        assert expected.items() <= stored["metadata"]["annotations"].items()


def test_budget_deletion_keeps_the_other_budget_and_the_pods(cluster, shell):
    budgets = [make_budget(name, "overlap", maxUnavailable=1) for name in ("first", "second")]
    workload = make_workload_of_kind("Deployment", "overlap", make_template("overlap"), 1)
    load_cases(cluster, {"overlap": [*make_pool("overlap"), workload]})
    # A pod event updates only one of overlapping budgets, so they follow the running pod.
    cluster.apply_objects(budgets)
    node_name = cluster.api.list_all("Pod")[0]["spec"]["nodeName"]
    arguments = ("plan", "--drain", node_name, *STAGING)
    fix = find_fix({"name": "overlap", **run_json(*arguments)["outages"][0]}, "Delete")

    deleted = paste_and_list_deleted(cluster, shell, fix["commands"])

    assert deleted == [("PodDisruptionBudget", "second")]
    assert run_json(*arguments)["outages"][0]["blocked"] == []


def test_eviction_deletes_only_the_named_pod(cluster, shell):
    victim = make_pod("victim", cpu="3", nodeName="evict-0")
    bystander = make_pod("victim", cpu="100m", nodeName="evict-0")
    pending = make_template("evict", cpu="3")
    load_cases(cluster, {"evict": [*make_pool("evict", 1), victim], "other": [bystander]})
    cluster.apply_objects([pending])
    fix = find_fix(explain_by_namespace()["evict"], "Delete")

    deleted = paste_and_list_deleted(cluster, shell, fix["commands"])

    assert deleted == [("Pod", "victim")]
    assert [harm["code"] for harm in fix["harms"]] == ["pod-deletion"]
    assert len(cluster.api.list_all("Pod", "other")) == 1
    assert list_pod_phases(cluster) == {"evict": "Running", "victim": "Running"}


def test_lost_node_hint_backs_up_and_deletes_only_the_claim_and_the_pod(cluster, shell):
    workload = make_workload_of_kind("StatefulSet", "lost", make_template("lost"))
    claim_template = {"metadata": {"name": "data"}, "spec": make_claim_spec("standard")}
    workload["spec"]["volumeClaimTemplates"] = [claim_template]
    load_cases(
        cluster,
        {"lost": [*make_pool("lost"), make_storage_class(NODE_LOCAL_PROVISIONER), workload]},
    )
    (original,) = cluster.api.list_all("Pod")
    cluster.api.delete(make_manifest("Node", original["spec"]["nodeName"]))
    cluster.api.delete(original)
    cluster.run_until_stable()
    hints = explain_by_namespace()["lost"]["hints"]
    (command,) = (hint["command"] for hint in hints if " delete " in hint["command"])

    deleted = paste_and_list_deleted(cluster, shell, [command])

    assert deleted == [("PersistentVolumeClaim", "data-lost-0"), ("Pod", "lost-0")]
    (backup,) = shell.list_backups()
    saved_objects = yaml.safe_load(backup.read_text())["items"]
    assert [(obj["kind"], obj["metadata"]["name"]) for obj in saved_objects] == deleted
    assert list_pod_phases(cluster) == {"lost-0": "Running"}


def test_job_is_recreated_from_a_dump_that_has_only_its_pod(cluster, shell):
    load_cases(cluster, {"unseen": make_mistyped("Job", "unseen", parallelism=1)})
    (pending,) = cluster.api.list_all("Pod")
    dump = write_objects(shell.directory / "dump.json", *cluster.api.list_all("Node"), pending)
    fix = find_fix(explain_by_namespace("--from", dump)["unseen"], "Select")
    # The commands of a report from a file go to the current context.
    assert_succeeds(shell, "kubectl config use-context staging")

    deleted = paste_and_list_deleted(cluster, shell, fix["commands"])

    assert deleted == [("Job", "unseen"), ("Pod", pending["metadata"]["name"])]
    assert [harm["code"] for harm in fix["harms"]] == ["data-loss"]
    (replacement,) = cluster.api.list_all("Pod")
    assert replacement["status"]["phase"] == "Running"
    assert REDACTED_FIELDS.items() <= replacement["spec"]["containers"][0].items()
    assert len(shell.list_backups()) == 1


def make_admission_policy(namespace):
    api_version = "admissionregistration.k8s.io/v1"
    rule = {
        "apiGroups": [""],
        "apiVersions": ["v1"],
        "operations": ["CREATE"],
        "resources": ["pods"],
    }
    policy = {
        "matchConstraints": {"resourceRules": [rule]},
        "validations": [{"expression": f"request.namespace != '{namespace}'"}],
    }
    binding = {"policyName": "deny", "validationActions": ["Deny"]}
    return [
        make_manifest("ValidatingAdmissionPolicy", "deny", api_version=api_version, spec=policy),
        make_manifest(
            "ValidatingAdmissionPolicyBinding", "deny", api_version=api_version, spec=binding
        ),
    ]


@contextmanager
def apply_temporarily(cluster, shell, objects):
    cluster.apply_objects(objects)
    try:
        yield
    finally:
        # `load_cases` removes only the kinds in KINDS.
        if others := [obj for obj in objects if obj["kind"] not in KINDS]:
            path = write_objects(shell.directory / "others.json", *others)
            assert_succeeds(shell, f"{KUBECTL} delete -f {shlex.quote(str(path))}")


ENFORCE = {"pod-security.kubernetes.io/enforce": "restricted"}
MAX_CPU = {"limits": [{"type": "Container", "max": {"cpu": "50m"}}]}
# By name: the objects that refuse a new pod, the server's message, and whether podfit predicts it.
REFUSALS = {
    "quota": ([make_quota("refused", **{"requests.memory": "1Gi"})], "must specify", True),
    "full quota": ([make_quota("refused", pods="0")], "exceeded quota", True),
    "LimitRange": (
        [make_manifest("LimitRange", "max", "refused", spec=MAX_CPU)],
        "cpu limit",
        True,
    ),
    "Pod Security": ([make_manifest("Namespace", "refused", labels=ENFORCE)], "PodSecurity", True),
    "admission policy": (make_admission_policy("refused"), "ValidatingAdmissionPolicy", False),
}


@pytest.mark.parametrize("refusal", REFUSALS)
def test_refused_replacement_deletes_nothing(cluster, shell, refusal):
    objects, expected_error, is_predicted = REFUSALS[refusal]
    kinds = ("Pod", "Job", "CronJob")
    workloads = [make_mistyped(kind, "refused")[-1] for kind in kinds]
    load_cases(cluster, {"refused": [*make_pool("refused"), *workloads]})
    assert_succeeds(shell, f"{KUBECTL} create job --from=cronjob/refused tonight -n refused")
    cluster.run_until_stable()

    def list_recreations():
        answers = run_json("explain", "-A", *STAGING)["pods"]
        commands = (c for answer in answers for fix in answer["fixes"] for c in fix["commands"])
        return {command for command in commands if " delete " in command and "refused" in command}

    recreations = {command for command in list_recreations() if '"refused"' in command}
    assert len(recreations) == len(kinds)
    with apply_temporarily(cluster, shell, objects):
        probe = f"{KUBECTL} run probe --image=probe -n refused --dry-run=server"
        if refusal in ("Pod Security", "admission policy"):  # Both are enforced from a cache.
            wait_until(refusal, lambda: shell.paste(probe).returncode, interval=0.1)
        uids = list_uids(cluster, "refused")

        assert bool(recreations & list_recreations()) != is_predicted
        for command in recreations:
            result = shell.paste(command)
            assert result.returncode != 0
            assert expected_error in result.stderr
        assert list_uids(cluster, "refused") == uids
        assert len(shell.list_backups()) == len(kinds)


def test_replacement_passes_a_default_priority_class_and_a_full_quota(cluster, shell):
    load_cases(cluster, {name: make_mistyped(name.title(), name) for name in ("pod", "job")})
    default_class = make_manifest(
        "PriorityClass", "default", api_version="scheduling.k8s.io/v1", value=5, globalDefault=True
    )
    job_quota = make_quota("job", **{"pods": "2", "count/jobs.batch": "1"})
    cluster.apply_objects([default_class, make_quota("pod", pods="1"), job_quota])

    for answer in explain_by_namespace().values():
        assert_succeeds(shell, *find_fix(answer, "Select")["commands"])
    cluster.run_until_stable()

    pods = cluster.api.list_all("Pod")
    assert [(p["status"]["phase"], p["spec"]["priority"]) for p in pods] == [("Running", 5)] * 3


def test_second_paste_keeps_the_backup_and_the_running_pod(cluster, shell):
    load_cases(cluster, {"twice": make_mistyped("Pod", "twice")})
    commands = find_fix(explain_by_namespace()["twice"], "Select")["commands"]
    assert_succeeds(shell, *commands)
    cluster.run_until_stable()
    (backup,) = shell.list_backups()
    saved_text, uids = backup.read_text(), list_uids(cluster, "twice")

    assert shell.paste(*commands).returncode != 0

    assert list_uids(cluster, "twice") == uids
    assert backup.read_text() == saved_text
    assert yaml.safe_load(saved_text)["spec"]["nodeSelector"]["pool"] == "TWICE"
    assert (backup.stat().st_mode & 0o777, backup.parent.stat().st_mode & 0o777) == (0o600, 0o700)


@pytest.mark.parametrize("kind", ["Pod", "Job"])
def test_existing_object_is_recreated_from_the_corrected_file(cluster, shell, kind):
    *nodes, original = make_mistyped(kind, "file")
    load_cases(cluster, {"file": [*nodes, original]})
    path = write_objects(shell.directory / "original.yaml", original)
    commands = find_fix(explain_by_namespace("-f", path, *STAGING)["file"], "Select")["commands"]
    uids = list_uids(cluster, "file")

    assert shell.paste(*commands).returncode != 0
    assert list_uids(cluster, "file") == uids

    corrected = json.loads(json.dumps(original).replace("FILE", "file"))
    write_objects(shell.directory / f"{kind.lower()}.fixed.yaml", corrected)
    assert_succeeds(shell, *commands)
    cluster.run_until_stable()
    assert {obj["status"]["phase"] for obj in cluster.api.list_all("Pod")} == {"Running"}
