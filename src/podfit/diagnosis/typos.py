"""Detects whether a name is a typo of another, as opposed to a distinct but similar name."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from podfit.formatting import format_list
from podfit.kube.well_known import CONTROL_PLANE_ROLE, MASTER_ROLE
from podfit.messages import diagnosis as messages

_MAX_SUGGESTIONS, _MAX_NAME_LENGTH = 3, 253
_RENAMED_KEYS = {MASTER_ROLE: CONTROL_PLANE_ROLE}
_EQUIVALENT_PREFIXES = {"karpenter.k8s.aws", "eks.amazonaws.com"}
"""Karpenter on AWS and EKS Auto Mode give an instance type's labels these two prefixes."""


def _is_one_edit_apart(actual: str, candidate: str) -> bool:
    while actual and candidate and actual[0] == candidate[0]:
        actual, candidate = actual[1:], candidate[1:]
    while actual and candidate and actual[-1] == candidate[-1]:
        actual, candidate = actual[:-1], candidate[:-1]
    return max(len(actual), len(candidate)) == 1 or (len(actual) == 2 and actual == candidate[::-1])


def is_typo(actual: str, candidate: str) -> bool:
    """Return True if `actual` is a typo of `candidate`, such as `sdd` of `ssd`.

    `zone-a` and `zone-b`, `v1` and `v2`, and `cpu` and `gpu` are distinct names.
    """
    tokens, candidate_tokens = (
        re.findall(r"[a-z]+|[0-9]+", text.lower()) for text in (actual, candidate)
    )
    if "".join(tokens) == "".join(candidate_tokens):
        return actual != candidate
    differing = [pair for pair in zip(tokens, candidate_tokens, strict=False) if pair[0] != pair[1]]
    if len(tokens) != len(candidate_tokens) or len(differing) != 1:
        return False
    word, other = differing[0]
    if not (word + other).isalpha() or max(len(word), len(other)) < 3:
        return False
    is_distinct_word = len(word) == len(other) < 5 and set(word) != set(other)
    return not is_distinct_word and _is_one_edit_apart(word, other)


def is_key_typo(actual: str, candidate: str) -> bool:
    """Return True for a typo, a missing or outdated prefix, or a key that Kubernetes renamed."""
    if _RENAMED_KEYS.get(actual) == candidate or is_typo(actual, candidate):
        return True
    (prefix, _, name), (other_prefix, _, other_name) = (
        k.rpartition("/") for k in (actual, candidate)
    )
    upstream = all(p.endswith("kubernetes.io") for p in (prefix, other_prefix))
    prefixes_match = (
        not prefix or not other_prefix or upstream or {prefix, other_prefix} == _EQUIVALENT_PREFIXES
    )
    return actual != candidate and name == other_name and prefixes_match


def is_value_typo(actual: str, candidate: str) -> bool:
    """Return True for a typo, or for "" and "true": distributions use both for marker labels."""
    return {actual, candidate} == {"", "true"} or is_typo(actual, candidate)


def is_name_typo(actual: str, candidate: str) -> bool:
    """Return True for a typo, or for an added or omitted prefix or suffix."""
    short, long = sorted((actual, candidate), key=len)
    extended = long.startswith((f"{short}-", f"{short}.")) or long.endswith(f"-{short}")
    return bool(short) and (extended or is_typo(actual, candidate))


def find_intended_keys(actual: str, keys: Iterable[str]) -> list[str]:
    return sorted(
        (key for key in keys if is_key_typo(actual, key)), key=lambda k: ("beta." in k, k)
    )


def find_close_matches(actual: str, names: Iterable[str]) -> list[str]:
    """Return the `names` that contain or resemble `actual`."""
    names = sorted(set(names))
    containing = [name for name in names if actual and actual.lower() in name.lower()]
    return containing[:_MAX_SUGGESTIONS] or get_close_matches(
        actual[:_MAX_NAME_LENGTH], names, _MAX_SUGGESTIONS
    )


def format_suggestions(matches: Iterable[str]) -> str:
    """Return the "did you mean" suffix of an error message, or "" if `matches` is empty."""
    return (
        messages.DID_YOU_MEAN.format(names=names)
        if (names := format_list(matches, conjunction="or"))
        else ""
    )
