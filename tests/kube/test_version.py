import pytest

from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import Version


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("v1.31.4-eks-2d5f260", "1.31.4"),
        ("1.30.5-gke.1014001", "1.30.5"),
        ("v1.29.4+k3s1", "1.29.4"),
        ("v1.36.0-rc.1", "1.36.0"),
        (" V1.31\n", "1.31"),
        ("1.31+", "1.31"),
        ("1.31.x", "1.31"),
    ],
)
def test_parse_accepts_server_and_short_formats(text, expected):
    assert str(Version.parse(text)) == expected


@pytest.mark.parametrize("text", ["", "latest", "1", "131", "1.31.4.5", "1,31"])
def test_parse_returns_none_for_invalid_text(text):
    assert Version.parse(text) is None


def test_version_without_patch_sorts_after_its_patch_releases():
    ordered = ["1.9.11", "1.31.0", "1.31.4", "1.31.10", "1.31", "1.32.0"]
    assert sorted(ordered, key=Version.parse, reverse=True) == ordered[::-1]


def test_feature_is_enabled_from_its_release():
    actual = [
        Version.parse(v).has_feature(Feature.POD_LEVEL_RESOURCES)
        for v in ("1.33", "1.34.0", "1.36")
    ]
    assert actual == [False, True, True]
