"""Write `pinned/` from the imported podfit, which must be a released version.

Usage: PYTHONPATH=RELEASE/src python -m tests.released.record
"""

import inspect
from collections.abc import Mapping

import click
import yaml

import podfit
from podfit import cli
from tests.released import invocations, surface
from tests.released.shapes import collect_types, get_type_name

_KEYED_BY_USER = ("details", "scores", "nodes", "zones", "like")
_KUBERNETES_OBJECTS = ("create", "patch")
# Path suffixes by type. The invocations do not produce both a value and null for each.
_NULLABLE = {
    "str": (
        *(".event", ".same_as", ".stranded", ".stopped_by", "findings[].file"),
        *(
            "reasons[].plugin",
            "reasons[].group",
            "moved[].node",
            "stuck[].node",
            "displaced[].node",
        ),
    ),
    "int": (".weight", "findings[].line", "reasons[].count"),
}
_PRIVATE = ("misses",)


def _list_public_attributes(value):
    return [name for name in dir(value) if not name.startswith("_") and name not in _PRIVATE]


def _iter_paths(value, parent="", key=""):
    """Yield every (parent path, key) pair below `value`."""
    path = f"{parent}.{key}".strip(".")
    if key in _KUBERNETES_OBJECTS:
        return
    if get_type_name(value) in ("list", "sequence"):
        children = [(parent, f"{key}[]", item) for item in value]
    elif isinstance(value, Mapping) and key in _KEYED_BY_USER:
        children = [(parent, f"{key}.*", item) for item in value.values()]
    elif isinstance(value, Mapping):
        children = [(path, name, item) for name, item in value.items()]
    elif get_type_name(value) == "object" and not callable(value):
        children = [(path, name, getattr(value, name)) for name in _list_public_attributes(value)]
    else:
        return
    for child_parent, name, item in children:
        yield child_parent, name
        yield from _iter_paths(item, child_parent, name)


def _build_shape(outputs):
    shape = {}
    for parent, key in sorted({path for output in outputs for path in _iter_paths(output)}):
        path = f"{parent}.{key}"
        types = collect_types(outputs, path)
        for name, suffixes in _NULLABLE.items():
            types |= {name, "null"} if path.endswith(suffixes) else set()
        type_union = "|".join(sorted(types, key=lambda name: (name == "null", name)))
        shape.setdefault(parent or ".", {})[key] = type_union
    return shape


def _iter_signatures():
    for name in podfit.__all__:
        if inspect.isfunction(function := getattr(podfit, name)):
            yield f"podfit.{name}", surface.describe_signature(function)


def _write_pinned(name, data):
    text = yaml.safe_dump(data, sort_keys=False, default_flow_style=None, width=88)
    (surface.PINNED_DIRECTORY / f"{name}.yaml").write_text(text)


def main():
    commands = ["podfit", *cli.podfit.list_commands(click.Context(cli.podfit))]
    _write_pinned(
        "flags", {name: surface.describe_parameters(surface.get_command(name)) for name in commands}
    )
    _write_pinned("signatures", dict(_iter_signatures()))
    reports = ("explain", "try", "lint", "sarif", "event", "plan", "drift")
    _write_pinned("json", {name: _build_shape(invocations.run_reports(name)) for name in reports})
    _write_pinned(
        "results", {name: _build_shape(call()) for name, call in invocations.CALLS.items()}
    )


if __name__ == "__main__":
    main()
