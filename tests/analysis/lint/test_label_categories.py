"""A label or taint key belongs to a category by its pattern, and not by the category's name."""

import pytest

import podfit
from tests.support import make_pod


@pytest.mark.parametrize(
    ("key", "is_reported"),
    [
        ("role", True),
        ("capacity", True),
        ("node-role.kubernetes.io/control-plane", False),
        ("CriticalAddonsOnly", False),
    ],
)
def test_toleration_is_exempt_only_if_its_key_matches_a_category(key, is_reported):
    pod = make_pod(tolerations=[{"key": key, "operator": "Exists"}])

    rules = {finding.rule for finding in podfit.lint(pod).findings}

    assert ("toleration-attracts-nothing" in rules) == is_reported
