"""Manifest builders, and helpers that call podfit's library and CLI."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from click.testing import CliRunner

import podfit
from podfit import cli

ROOT = Path(__file__).parent.parent
DATA_DIRECTORY = ROOT / "tests" / "data"
SHOP_CLUSTER_PATH = DATA_DIRECTORY / "cluster.json"


def make_manifest(kind, name, namespace=None, *, labels=None, uid=None, api_version="v1", **fields):
    """Return an object of any `kind`. With a `uid`, it counts as read from a cluster."""
    metadata = {"name": name, "namespace": namespace, "labels": labels, "uid": uid}
    set_metadata = {key: value for key, value in metadata.items() if value is not None}
    return {"apiVersion": api_version, "kind": kind, "metadata": set_metadata, **fields}


def make_node(name, *, cpu="4", memory="8Gi", labels=None, taints=(), resources=None, **spec):
    """Return a Node. `taints` use kubectl's syntax: `key=value:NoSchedule`."""
    return make_manifest(
        "Node",
        name,
        labels={"kubernetes.io/hostname": name, **(labels or {})},
        spec={"taints": [_parse_taint(text) for text in taints], **spec},
        status={"allocatable": {"cpu": cpu, "memory": memory, "pods": "110", **(resources or {})}},
    )


def _parse_taint(text):
    pair, _, effect = text.partition(":")
    key, _, value = pair.partition("=")
    return {"key": key, "value": value, "effect": effect}


def make_container(name="app", *, cpu=None, memory=None, **fields):
    requests = {key: value for key, value in {"cpu": cpu, "memory": memory}.items() if value}
    return {"name": name, "image": "example/app:1", "resources": {"requests": requests}, **fields}


def make_pod(name="web", namespace=None, *, cpu="100m", memory=None, labels=None, uid=None, **spec):
    """Return a Pod. Extra keywords are spec fields, such as `nodeName`, except for `status`."""
    status = {"status": spec.pop("status")} if "status" in spec else {}
    spec = {"containers": [make_container(cpu=cpu, memory=memory)], **spec}
    return make_manifest("Pod", name, namespace, labels=labels, uid=uid, spec=spec, **status)


def make_workload(kind="Deployment", name="web", namespace=None, *, template=None, **spec):
    """Return an `apps/v1` workload with the labels and spec of `template`, a `make_pod` result."""
    template = template or make_pod()
    labels = template["metadata"].get("labels") or {"app": name}
    spec = {
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, "spec": template["spec"]},
        **spec,
    }
    return make_manifest(kind, name, namespace, api_version="apps/v1", spec=spec)


def write_objects(path, *objects):
    """Write `objects` to `path` and return it: a List for .json, otherwise YAML documents."""
    if path.suffix == ".json":
        object_list = {"apiVersion": "v1", "kind": "List", "items": objects}
        path.write_text(json.dumps(object_list, indent=2))
    else:
        # The JSON round trip copies shared dicts, which YAML would dump as aliases.
        path.write_text(yaml.safe_dump_all(json.loads(json.dumps(objects)), sort_keys=False))
    return path


def load_objects(*objects, complete=True, version=None):
    """Return a cluster of `objects`. If `complete` is false, it may have other objects too."""
    with TemporaryDirectory() as directory:
        path = write_objects(Path(directory, "cluster.json"), *objects)
        return podfit.load(path, complete=complete, kubernetes_version=version)


def run_cli(*args, input=None):  # noqa: A002 (click's name for it)
    """Run the CLI with `args` and return click's `Result`. Uncaught exceptions propagate."""
    return CliRunner().invoke(cli.podfit, list(map(str, args)), input, catch_exceptions=False)


def run_json(*args, input=None):  # noqa: A002
    """Run the CLI with `args` and `-o json`, and return the parsed report."""
    result = run_cli(*args, "-o", "json", input=input)
    assert result.stdout, result.stderr
    return json.loads(result.stdout)


def normalize_whitespace(text):
    """Return `text` on one line, so that assertions do not depend on line wrapping."""
    return " ".join(text.split())
