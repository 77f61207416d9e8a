"""Helpers for Kubernetes objects as plain dictionaries, in the API server's format."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

Object = dict[str, Any]

HOST = "kubernetes.io/hostname"
ZONE = "topology.kubernetes.io/zone"
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"


class _Loader(yaml.CSafeLoader):
    """A YAML loader that keeps timestamps as strings, as in JSON."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def read_objects(path: Path) -> list[Object]:
    """Return the objects in the YAML or JSON file `path`, with Lists flattened."""
    documents = filter(None, yaml.load_all(path.read_bytes(), _Loader))
    return [item for document in documents for item in document.get("items", [document])]


def make_object(
    api_version: str, kind: str, name: str, namespace: str | None = None, **body: Any
) -> Object:
    metadata = {"name": name, "namespace": namespace} if namespace else {"name": name}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **body}


def as_list(objects: Iterable[Object]) -> Object:
    return {"apiVersion": "v1", "kind": "List", "items": list(objects)}


def get_name(obj: Object) -> str:
    return str(obj["metadata"]["name"])


def get_namespace(obj: Object) -> str:
    return str(obj["metadata"].get("namespace", "default"))


def get_uid(obj: Object) -> str:
    return str(obj["metadata"]["uid"])


def get_qualified_name(obj: Object) -> str:
    return f"{get_namespace(obj)}/{get_name(obj)}"


def get_full_name(obj: Object) -> str:
    return f"{obj['kind']}/{get_qualified_name(obj)}"


def with_metadata(obj: Object, **fields: Any) -> Object:
    return {**obj, "metadata": {**obj["metadata"], **fields}}


def with_spec(obj: Object, **fields: Any) -> Object:
    return {**obj, "spec": {**obj["spec"], **fields}}
