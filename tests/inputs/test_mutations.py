"""Fuzz test: every command handles randomly mutated input with a result or an input error."""

import json
import re
from collections import Counter
from random import Random

from conformance.generate import FAMILIES, generate_case
from tests.support import (
    make_container,
    make_manifest,
    make_pod,
    make_workload,
    run_cli,
    write_objects,
)

SEEDS = range(25)
SECRET = "hunter2"
CONTROL_SEQUENCES = "\x1b[2J\x07\x9b\r\u202e[/red]"
STRING_VALUES = [
    "",
    " ",
    "-",
    "%",
    "0%",
    "150%",
    "-1",
    "²",
    "a/b/c",
    "In",
    "Gt",
    "x" * 300,
    CONTROL_SEQUENCES,
]
STRING_VALUES += ["hugepages-0", "0", "\x00", "Never", "Always", "\n", "a b", "/", "9" * 5000]
INTEGER_VALUES = [0, -1, 1, 2, 101, 2**31 - 1, -(2**31), -100]
MIXED_TYPE_VALUES = [
    None,
    True,
    0.5,
    [],
    {},
    [None],
    [{}],
    {"": ""},
    "\ud800",
    *STRING_VALUES[:3],
    2**63,
    1e308,
]
PRESERVED_KEYS = "apiVersion", "kind", "metadata"
ROLLING_STRATEGY = {
    "type": "RollingUpdate",
    "rollingUpdate": {"maxSurge": 1, "maxUnavailable": "25%"},
}
CLAIM = {
    "metadata": {"name": "data"},
    "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}},
}


def iter_fields(value):
    """Yield `(parent, key)` for each nested item of `value`."""
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(child, dict | list):
            yield from iter_fields(child)


def mutate_random_field(value, rng):
    """Mutate one field of `value`, usually keeping its type so that the input still parses."""
    parent, key = rng.choice(
        [field for field in iter_fields(value) if field[1] not in PRESERVED_KEYS]
    )
    old_value = parent[key]
    if rng.random() < 0.15:
        del parent[key]
    elif rng.random() < 0.05:
        parent[key] = json.loads(json.dumps(rng.choice(MIXED_TYPE_VALUES)))
    elif isinstance(old_value, str) and old_value[:1].isdigit() and rng.random() < 0.9:
        parent[key] = rng.choice(["1e999", "-5Gi", "9Ei", "0", "1n", "-1"])
    elif isinstance(old_value, str):
        parent[key] = rng.choice([*STRING_VALUES, old_value + CONTROL_SEQUENCES])
    elif isinstance(old_value, int):
        parent[key] = not old_value if isinstance(old_value, bool) else rng.choice(INTEGER_VALUES)
    else:
        parent[key] = old_value * rng.choice([0, 2]) if isinstance(old_value, list) else {}


def make_target_manifests(template):
    def make_target(kind, **spec):
        return make_workload(kind, "asked", "default", template=template, **spec)

    job = {"template": make_target("Job")["spec"]["template"], "parallelism": 2, "completions": 3}
    return [
        make_target("Deployment", replicas=3, strategy=ROLLING_STRATEGY),
        make_target("DaemonSet", updateStrategy=ROLLING_STRATEGY),
        make_target(
            "StatefulSet", replicas=2, updateStrategy=ROLLING_STRATEGY, volumeClaimTemplates=[CLAIM]
        ),
        make_manifest("Job", "asked", api_version="batch/v1", spec=job),
        template,
    ]


def generate_mutated_inputs(seed):
    rng = Random(seed)
    cluster, pods = generate_case(rng.choice(list(FAMILIES)), seed)
    template, node_name = rng.choice(pods), cluster[0]["metadata"]["name"]
    template["spec"]["containers"] += [
        make_container("env", env=[{"name": "KEY", "value": SECRET}])
    ]
    quota = make_manifest("ResourceQuota", "all", spec={"hard": {"pods": "30"}, "scopes": []})
    pdb_spec = {"selector": {}, "minAvailable": "50%"}
    cluster += [
        quota,
        make_manifest("PodDisruptionBudget", "all", api_version="policy/v1", spec=pdb_spec),
    ]
    changes = [
        {"patch": {"spec": {"nodeSelector": {"disk": "ssd"}}}},
        {"patch": [{"op": "copy", "from": "/metadata/name", "path": "/metadata/generateName"}]},
        {"target": {"kind": "Node", "name": node_name}, "patch": {"spec": {}}},
        {"create": make_pod("extra")},
        {"delete": {"kind": "ResourceQuota", "name": "all"}},
    ]
    options = {
        "goal": {"nodes": "disk=ssd", "resources": ["cpu"]},
        "options": [
            {"name": f"o{i}", "replicas": 2, "changes": [change]}
            for i, change in enumerate(changes)
        ],
    }
    target_manifest = rng.choice(make_target_manifests(template))
    cluster, target_manifest, options = json.loads(json.dumps([cluster, target_manifest, options]))
    if rng.random() < 0.6:  # An object with a uid skips defaulting and validation.
        for index, obj in enumerate(
            [*cluster, pods[0], target_manifest][: None if seed % 2 else -1]
        ):
            obj["metadata"]["uid"] = str(index)
    cluster.append(json.loads(json.dumps(pods[0])))
    object_by_kind = {obj["kind"]: obj for obj in rng.sample(cluster, len(cluster))}
    for target in rng.choices(
        [*object_by_kind.values(), *[target_manifest] * 5, options, options], k=6
    ):
        mutate_random_field(target, rng)
    return cluster, target_manifest, options, node_name


def build_commands(directory, seed):
    cluster, target_manifest, options, node_name = generate_mutated_inputs(seed)
    source_flags = [
        "--from",
        write_objects(directory / "cluster.json", *cluster),
        *["--complete"] * (seed % 3 > 0),
    ]
    file = write_objects(directory / ("asked.yaml" if seed % 2 else "asked.json"), target_manifest)
    (directory / "options.json").write_text(json.dumps(options))
    output_flags = ["-o", "json"] * (seed % 5 == 0)
    return {
        "explain": ["explain", "-f", file, *source_flags, *output_flags],
        "explain -A": ["explain", "-A", *source_flags, *output_flags],
        "try": [
            "try",
            "-f",
            file,
            "--options",
            directory / "options.json",
            *source_flags,
            *output_flags,
        ],
        "lint": ["lint", file, *source_flags, *output_flags],
        "plan": ["plan", "-f", file, *source_flags, *output_flags],
        "plan --drain": [
            *("plan", "--drain", node_name, "--lose", "kubernetes.io/hostname=node-1"),
            *(*source_flags, *output_flags),
        ],
        "drift": ["drift", "-A", *source_flags, *output_flags],
        "capacity": ["capacity", *source_flags, *output_flags],
        "snapshot": ["snapshot", *source_flags],
    }


def test_mutated_input_never_crashes_or_leaks(tmp_path):
    accepted_counts = Counter()
    for seed in SEEDS:
        (directory := tmp_path / f"seed-{seed}").mkdir()
        for name, command in build_commands(directory, seed).items():
            result = run_cli(*command)
            assert result.exit_code in (0, 1, 2, 3), command
            assert SECRET not in result.output, command
            assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", result.output), command
            accepted_counts[name] += result.exit_code != 2

    # Rejected input does not exercise the code after the parser.
    assert min(accepted_counts.values()) >= 0.4 * len(SEEDS), accepted_counts
