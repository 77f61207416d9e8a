"""Property tests of the scheduler on seeded random clusters."""

import gzip
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from itertools import takewhile
from random import Random

import jsonpatch
import pytest
import yaml

import podfit
from conformance.fixes import apply_changes
from conformance.generate import FAMILIES, generate_case
from conformance.generate.constants import CORDON_TAINT_KEY, EFFECTS, NODE_LABELS, TAINTS
from podfit.diagnosis.pod_query import build_pod_query
from podfit.kube.model import find_model_class
from podfit.manifest.document import Manifest
from podfit.scheduler.scoring import IncrementalScorer
from tests import support
from tests.support import ROOT, load_objects, make_workload, run_cli, write_objects

PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
# To search further: PODFIT_SEEDS=100-150 pytest tests/scheduler/test_properties.py
FIRST_SEED, LAST_SEED = map(int, os.environ.get("PODFIT_SEEDS", "1-1").split("-"))
parametrize_cases = pytest.mark.parametrize(
    ("family", "seed"),
    [(family, seed) for seed in range(FIRST_SEED, LAST_SEED + 1) for family in FAMILIES],
)


def assert_exercised(samples, seed):
    """Assert that `samples` is not empty for the default seed. Other seeds may produce none."""
    assert samples or seed != 1


def get_name(obj):
    return obj["metadata"]["name"]


def build_commands(directory, objects, pods):
    """Return CLI argument lists without the `--from` cluster argument."""
    target = write_objects(directory / "pods.json", *pods[:5])
    web = write_objects(
        directory / "web.json", make_workload(name="new", template=pods[5], replicas=2)
    )
    return [
        ["explain", "-f", target],
        ["plan", "-f", web, "--drain", get_name(objects[0])],
        ["drift", "-A"],
    ]


def run_commands(commands, *source):
    results = [run_cli(*command, "--from", *source, "-o", "json") for command in commands]
    return [(result.exit_code, json.loads(result.stdout)) for result in results]


@parametrize_cases
def test_output_is_independent_of_object_order(tmp_path, family, seed):
    objects, pods = generate_case(family, seed)
    commands = build_commands(tmp_path, objects, pods)
    shuffled = Random(seed).sample(objects, len(objects))

    first, second = (
        run_commands(commands, write_objects(tmp_path / "cluster.json", *order), "--complete")
        for order in (objects, shuffled)
    )

    assert first == second


def test_output_is_independent_of_hash_seed(tmp_path):
    commands = []
    for family in FAMILIES:
        (directory := tmp_path / family).mkdir()
        objects, pods = generate_case(family, LAST_SEED + 1)
        source = [
            "--from",
            write_objects(directory / "cluster.json", *objects),
            "--complete",
            "-o",
            "json",
        ]
        commands += [[*command, *source] for command in build_commands(directory, objects, pods)]
    script = "import json, sys; from tests.support import run_cli\n"
    script += "for command in json.load(sys.stdin): print(run_cli(*command).stdout)"

    first, second = (
        subprocess.run(
            [sys.executable, "-c", script],
            input=json.dumps(commands, default=str),
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            cwd=ROOT,
            capture_output=True,
            text=True,
            check=True,
        ).stdout.splitlines()
        for hash_seed in "12"
    )

    assert first.count('  "schema": 1,') == len(commands)
    assert first == second


@parametrize_cases
def test_output_is_independent_of_input_format(tmp_path, family, seed):
    objects, pods = generate_case(family, seed)
    commands = [["explain", "-f", write_objects(tmp_path / "pods.json", *pods[:2])]]
    flags = ["--complete"] * (len(family) % 2)
    as_json = write_objects(tmp_path / "cluster.json", *objects)
    formats = {
        "list": yaml.safe_dump(json.loads(as_json.read_text())).encode(),
        "documents": write_objects(tmp_path / "cluster.yaml", *objects).read_bytes(),
        "lines": "\n".join(map(json.dumps, objects)).encode("utf-16"),
        "gzip": gzip.compress(as_json.read_bytes()),
        "snapshot": run_cli("snapshot", "--from", as_json, *flags).stdout_bytes,
    }
    expected = run_commands(commands, as_json, *flags)

    for format_name, content in formats.items():
        (tmp_path / format_name).write_bytes(content)
        assert run_commands(commands, tmp_path / format_name, *flags) == expected, format_name


def parse_manifest(obj):
    return Manifest.parse(obj, find_model_class(obj["kind"]))


def index_by_ref(objects):
    """Index `objects` by ref.

    Add uids, since admission of a new object depends on creation order.
    """
    stored = [{**obj, "metadata": {**obj["metadata"], "uid": "1"}} for obj in objects]
    return {parse_manifest(obj).obj.ref: obj for obj in stored if find_model_class(obj["kind"])}


@parametrize_cases
def test_fork_equals_rebuilt_cluster(family, seed, monkeypatch):
    # Enable the score pruning that large clusters use.
    monkeypatch.setattr("podfit.scheduler.scoring._MAX_UNPRUNED_NODES", 1)
    monkeypatch.setattr("podfit.scheduler.scoring._MAX_STALE_NODES", 1)
    rng = Random(seed)
    objects, pods = generate_case(family, seed)
    present, other = index_by_ref(objects), index_by_ref(generate_case(family, seed + 1000)[0])
    pool = [*present.items(), *other.items()]
    fork, scorers = load_objects(*present.values()), [IncrementalScorer() for _ in pods]

    ranked_count = 0
    for _ in range(12):
        kinds = rng.choice([{"Pod"}, {"Pod"}, {"Node"}, {ref.kind for ref, _ in pool}])
        put = dict(rng.choices([s for s in pool if s[0].kind in kinds], k=rng.randrange(4)))
        removed = [r for r in present if r.kind in kinds and r not in put and rng.random() < 0.1]
        present = {ref: obj for ref, obj in (present | put).items() if ref not in removed}
        fork = fork.fork([parse_manifest(obj).obj for obj in put.values()], removed)
        fresh = load_objects(*present.values())

        for pod, scorer in zip(pods[:4], scorers, strict=False):
            expected = podfit.explain(pod, fresh, fixes=False)
            assert podfit.explain(pod, fork, fixes=False) == expected
            if expected.verdict == "fits":
                cycle = build_pod_query(parse_manifest(pod), fork).cycle
                best = [fit.node for fit in expected.fits if fit.score == expected.fits[0].score]
                assert scorer.select_best_nodes(cycle.pod, cycle.cluster, cycle.feasible) == best
                ranked_count += 1
    assert_exercised(ranked_count, seed)


@pytest.mark.parametrize("version", ["1.34", "1.36"])
def test_pruned_scoring_selects_same_nodes_as_full_scoring(version):
    rng, scorer = Random(version), IncrementalScorer()
    sizes = (rng.choice(["8", "16"]) for _ in range(100))
    nodes = [support.make_node(f"n{i}", cpu=cpu, memory="32Gi") for i, cpu in enumerate(sizes)]
    cluster = load_objects(*nodes, version=version)

    for index in range(300):
        cpu, memory = f"{rng.randint(50, 2000)}m", f"{rng.randint(100, 6000)}Mi"
        target = parse_manifest(support.make_pod(f"p{index}", cpu=cpu, memory=memory))
        cycle = build_pod_query(target, cluster).cycle
        fits = cycle.rank_nodes(cycle.feasible)
        best = [
            fit.node for fit in takewhile(lambda fit, top=fits[0]: fit.score == top.score, fits)
        ]
        assert scorer.select_best_nodes(cycle.pod, cluster, cycle.feasible) == best
        cluster = cluster.fork([cycle.pod.with_spec(node_name=rng.choice(best))])


def get_feasible_nodes(pod, cluster):
    return {fit.node for fit in podfit.explain(pod, cluster, fixes=False).fits}


@parametrize_cases
def test_a_toleration_never_shrinks_the_feasible_set(family, seed):
    rng = Random(seed)
    objects, pods = generate_case(family, seed)
    cluster = load_objects(*objects)

    assert_exercised(any(get_feasible_nodes(pod, cluster) for pod in pods), seed)
    for pod in pods:
        # With Honor, a toleration adds domains to the skew, in the real scheduler too.
        for spread in pod["spec"].get("topologySpreadConstraints", []):
            spread.pop("nodeTaintsPolicy", None)
        for key in rng.sample([*TAINTS, CORDON_TAINT_KEY, ""], 4):
            before = get_feasible_nodes(pod, cluster)
            toleration = {"key": key, "operator": "Exists", "effect": rng.choice(["", *EFFECTS])}
            pod["spec"]["tolerations"] = [*pod["spec"].get("tolerations", []), toleration]
            assert get_feasible_nodes(pod, cluster) >= before


@parametrize_cases
def test_a_preference_never_changes_the_feasible_set(family, seed):
    rng = Random(seed)
    objects, pods = generate_case(family, seed)
    cluster = load_objects(*objects)

    assert_exercised(any(get_feasible_nodes(pod, cluster) for pod in pods), seed)
    for pod in pods:
        before, key = get_feasible_nodes(pod, cluster), rng.choice(list(NODE_LABELS))
        term = {"topologyKey": key, "labelSelector": {"matchLabels": {"app": "web"}}}
        preferences = {
            "nodeAffinity": {
                "preference": {"matchExpressions": [{"key": key, "operator": "Exists"}]}
            },
            "podAffinity": {"podAffinityTerm": term},
            "podAntiAffinity": {"podAffinityTerm": term},
        }
        for kind, preference in preferences.items():
            rules = pod["spec"].setdefault("affinity", {}).setdefault(kind, {})
            rules[PREFERRED] = [{"weight": rng.randint(1, 100), **preference}]
            assert get_feasible_nodes(pod, cluster) == before
        spreads = pod["spec"].get("topologySpreadConstraints", [])
        pod["spec"]["topologySpreadConstraints"] = [
            *(spread for spread in spreads if spread["whenUnsatisfiable"] == "DoNotSchedule"),
            {**term, "maxSkew": 1, "whenUnsatisfiable": "ScheduleAnyway"},
        ]
        assert get_feasible_nodes(pod, cluster) == before


def simulate_changes(changes, objects, pod):
    """Return the nodes on which `pod` is schedulable after `changes`, and its preemption
    victims.
    """
    changed, *others = apply_changes(changes, [pod, *objects])
    result = podfit.explain(changed, load_objects(*others), fixes=False)
    if result.preemption:
        return [result.preemption.node], set(result.preemption.victims)
    return sorted(fit.node for fit in result.fits), set()


def iter_reduced_changes(changes):
    """Yield each change or patch operation, with `changes` reduced by it."""
    for i, change in enumerate(changes):
        before, after, patch = changes[:i], changes[i + 1 :], change.get("patch", [])
        if is_controller_change(change, changes):
            continue
        yield change, [*before, *after]
        for j, operation in enumerate(patch if len(patch) > 1 else ()):
            if not is_replacement_operation(operation):
                yield operation, [*before, {**change, "patch": patch[:j] + patch[j + 1 :]}, *after]


def is_replacement_operation(operation):
    """Return True for the `add` of a remove/add pair that makes a term preferred or an emptyDir."""
    return operation["op"] == "add" and bool(re.search(f"{PREFERRED}|emptyDir", str(operation)))


def is_controller_change(change, changes):
    """Return True if a controller makes `change`: a new node's CSINode or pod, or a PVC binding."""
    created_kinds = [other["create"]["kind"] for other in changes if "create" in other]
    if change.get("target", {}).get("kind") == "PersistentVolumeClaim":
        return any(operation["path"].startswith("/status") for operation in change["patch"])
    return "Node" in created_kinds and change.get("create", {}).get("kind") in ("CSINode", "Pod")


@parametrize_cases
def test_every_fix_makes_pod_schedulable_and_is_minimal(family, seed):
    objects, pods = generate_case(family, seed)
    cluster = load_objects(*objects)
    results = [(pod, podfit.explain(pod, cluster)) for pod in pods]

    pending = [result for _, result in results if result.verdict == "pending"]
    assert_exercised(pending, seed)
    assert not pending or any(result.fixes for result in pending)
    for pod, result in results:
        for fix in result.fixes:
            nodes, victims = simulate_changes(fix.changes, objects, pod)
            assert nodes == fix.nodes, fix.summary
            for omitted, changes in iter_reduced_changes(list(fix.changes)):
                with suppress(jsonpatch.JsonPatchException, jsonpatch.JsonPointerException):
                    reduced_nodes, preempted = simulate_changes(changes, objects, pod)
                    # A partial request reduction may suffice if it preempts additional pods.
                    extra_victims = "op" in omitted and preempted - victims
                    assert extra_victims or not reduced_nodes, (
                        f"{fix.summary}: works without {omitted}"
                    )


def test_nodes_with_nominated_pods_are_sorted_by_name():
    names = list("abcdefgh")
    nominated_pods = [
        support.make_pod(f"for-{name}", cpu="4", uid=name, status={"nominatedNodeName": name})
        for name in names
    ]

    result = podfit.explain(
        support.make_pod(),
        load_objects(*map(support.make_node, names), *nominated_pods),
        fixes=False,
    )

    assert [reason.nodes for reason in result.blocked] == [[name] for name in names]
