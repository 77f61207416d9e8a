"""The risk level of an option, derived from its changes."""

from collections.abc import Mapping
from typing import Any

from podfit.diagnosis import typos
from podfit.kube.model import find_model_class
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import Namespace
from podfit.kube.model.workload import Workload
from podfit.manifest.document import Manifest
from podfit.results.changes import RISKS, Risk
from podfit.simulation.changes import Change, Delete, is_patch_of

# Deleting one of these stops pods. Deleting anything else only changes the cluster.
_POD_HOSTING_KINDS = (Pod, Node, Namespace, Workload)
# Setting one of these overrides a default or relaxes a constraint.
_WEAKENING_KEYS = ("cpu", "memory", "priorityClassName", "nodeName", "matchLabelKeys")


def _is_toleration_correction(old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    """Return True if `new` targets the same taint as `old`, or a subset of its taints."""
    old_key, new_key = (str(toleration.get("key") or "") for toleration in (old, new))
    if not old_key or not new_key:
        return not old_key and old.get("effect") in (None, "", new.get("effect"))
    old_value, new_value = (str(toleration.get("value") or "") for toleration in (old, new))
    same_value = old.get("operator") == "Exists" or (
        new.get("operator") != "Exists"
        and (old_value in ("", new_value) or typos.is_value_typo(old_value, new_value))
    )
    return same_value and (old_key == new_key or typos.is_key_typo(old_key, new_key))


def _is_narrower_term(old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    """Return True if the node selector term `new` has every condition of `old`."""
    return bool(old) and all(
        condition in (new.get(kind) or ()) for kind in old for condition in old[kind] or ()
    )


def _list_mappings(value: Any) -> list[Mapping[str, Any]]:
    """Return the mappings in `value`, which a patch can have set to any type."""
    return [item for item in value if isinstance(item, Mapping)] if isinstance(value, list) else []


def _preserves_tolerations(old: list[Mapping[str, Any]], new: list[Mapping[str, Any]]) -> bool:
    none_added = all(
        any(_is_toleration_correction(before, after) for before in old) for after in new
    )
    return none_added and all(
        any(_is_toleration_correction(before, after) for after in new) for before in old
    )


def _preserves_terms(before: Any, after: Any) -> bool:
    """Return True if `after` matches no additional node. Terms are ORed, so a new one may."""
    old, new = _list_mappings(before), _list_mappings(after)
    if not old or (len(old) == len(new) and _is_safe_change(old, new)):
        return True
    return bool(new) and all(
        any(_is_narrower_term(old_term, term) for old_term in old) for term in new
    )


def _preserves_fields(old: Mapping[str, Any], new: Mapping[str, Any]) -> bool:
    renamed = {
        new_key: old_key
        for old_key in old.keys() - new.keys()
        for new_key in new.keys() - old.keys()
        if typos.is_key_typo(old_key, new_key) or typos.is_name_typo(old_key, new_key)
    }
    if old.keys() - new.keys() - set(renamed.values()):
        return False
    return all(_is_safe_change(old.get(renamed.get(name, name)), new[name], name) for name in new)


def _is_safe_change(before: Any, after: Any, key: str = "") -> bool:
    """Return True if `after` only adds requirements to `before`, or corrects a typo."""
    if before == after:
        return True
    if key == "strategy":
        return False
    if key == "tolerations":
        return _preserves_tolerations(_list_mappings(before), _list_mappings(after))
    if key == "nodeSelectorTerms":
        return _preserves_terms(before, after)
    if isinstance(after, Mapping):
        return _preserves_fields(before if isinstance(before, Mapping) else {}, after)
    if isinstance(before, list) and isinstance(after, list):
        same_size = len(before) == len(after) or (len(before) < len(after) and key != "values")
        return same_size and all(map(_is_safe_change, before, after))
    if before is None:
        return key not in _WEAKENING_KEYS
    old_text, new_text = str(before), str(after)
    return (
        new_text == f"{old_text}m"
        or typos.is_value_typo(old_text, new_text)
        or (key == "claimName" and typos.is_name_typo(old_text, new_text))
    )


def _can_host_pods(kind: str) -> bool:
    return issubclass(find_model_class(kind) or object, _POD_HOSTING_KINDS)


def compute_risk(
    changes: list[Change], before: Manifest, after: Manifest, *, evicts: bool = False
) -> Risk:
    risks: list[Risk] = ["safe" if _is_safe_change(before.data, after.data) else "weakens"]
    for change in changes:
        if isinstance(change, Delete) and _can_host_pods(change.ref.kind):
            risks.append("disruptive")
        elif not is_patch_of(before.obj.ref, change):
            risks.append("cluster")
    if evicts:
        risks.append("disruptive")
    return max(risks, key=RISKS.index)
