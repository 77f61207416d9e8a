"""Splits YAML objects that are concatenated without `---`, as a shell loop writes them.

A YAML parser sees one mapping with duplicate keys, and keeps only the last value of each.
"""

import yaml

APPENDED_TAG = "appended"
"""The YAML tag of each concatenated object after the first."""
_OBJECT_KEYS = {"apiVersion", "kind", "metadata", "items"}
_AWS_ROOT_KEYS = {"AutoScalingGroups", "InstanceTypeOfferings", "InstanceTypes", "nodegroup"}
"""The top-level keys of aws output."""
_SORTED_OUTPUT_KEYS = {"selfLink", "provisioningState"}
"""Keys that identify gcloud or az output, whose keys are sorted."""
_Entries = list[tuple[yaml.Node, yaml.Node]]


def split_document(document: yaml.Node) -> list[yaml.Node]:
    """Return one YAML node for each object in `document`."""
    if not isinstance(document, yaml.MappingNode) or document.flow_style:
        return [document]
    objects: list[_Entries] = []
    for entries in _group_entries(document.value):
        keys = _get_key_names(entries)
        is_complete_object = len(_OBJECT_KEYS & keys) > 1 or keys & (
            _AWS_ROOT_KEYS | _SORTED_OUTPUT_KEYS
        )
        if objects and not is_complete_object:  # A duplicate key, not a new object.
            objects[-1] += entries
        else:
            objects.append(entries)
    if len(objects) < 2:
        return [document]
    starts = [entries[0][0].start_mark for entries in objects]
    ends = [*starts[1:], document.end_mark]
    return [
        yaml.MappingNode(APPENDED_TAG if i else document.tag, entries, starts[i], ends[i], False)
        for i, entries in enumerate(objects)
    ]


def _group_entries(entries: _Entries) -> list[_Entries]:
    """Split `entries` at each key that can only start another object."""
    groups: list[_Entries] = [[]]
    seen_keys: set[str] = set()
    has_uid = False
    for key, value in entries:
        name = _get_key_name(key)
        is_repeated = name in seen_keys and name in (
            "apiVersion",
            "kind",
            _get_key_name(groups[-1][0][0]),
        )
        # kubectl sorts keys, so a StorageClass can begin with allowedTopologies.
        sorts_first = has_uid and "a" <= name < "apiVersion"
        starts_object = (is_repeated or sorts_first) and not seen_keys.isdisjoint(
            ("metadata", "items")
        )
        if starts_object or (
            seen_keys and _is_cloud_output_start(name, _get_key_name(groups[-1][-1][0]), seen_keys)
        ):
            groups.append([])
            seen_keys, has_uid = set(), False
        groups[-1].append((key, value))
        seen_keys.add(name)
        if name == "metadata" and isinstance(value, yaml.MappingNode):
            has_uid = "uid" in _get_key_names(value.value)
    return groups


def _is_cloud_output_start(name: str, previous_name: str, seen_keys: set[str]) -> bool:
    return name in _AWS_ROOT_KEYS or (
        name <= previous_name and not seen_keys.isdisjoint(_SORTED_OUTPUT_KEYS)
    )


def _get_key_name(key: yaml.Node) -> str:
    return key.value if isinstance(key, yaml.ScalarNode) else ""


def _get_key_names(entries: _Entries) -> set[str]:
    return {_get_key_name(key) for key, _ in entries}
