"""Kubernetes version numbers, and how a cluster's version is determined."""

import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, total_ordering
from typing import Literal

from msgspec import Struct

from podfit.caching import cached_property
from podfit.errors import InputError
from podfit.kube.model.node import Node
from podfit.kube.versions.features import Feature

_VERSION_PATTERN = re.compile(
    r"[vV]?(\d{1,3})\.(\d{1,4})(?:\.(?:(\d{1,4})|[xX*]))?(?:[-+_].*)?", re.ASCII
)
VersionSource = Literal["default", "kubelets", "snapshot", "server", "option"]
_SOURCES_BY_TRUST: tuple[VersionSource, ...] = (
    "default",
    "kubelets",
    "snapshot",
    "server",
    "option",
)


@total_ordering
@dataclass(frozen=True)
class Version:
    major: int
    minor: int
    patch: int | None = None
    """None means the newest patch release."""

    @staticmethod
    def parse(text: str) -> "Version | None":
        """Parse text such as `v1.31.4-eks-2d5f260`, `1.31.4+k3s1` or `1.31`; None if invalid."""
        if not (match := _VERSION_PATTERN.fullmatch(text.strip())):
            return None
        return Version(*(int(number) for number in match.groups() if number))

    def has_feature(self, feature: Feature) -> bool:
        return feature in self._features

    @cached_property
    def _features(self) -> frozenset[Feature]:
        return _compute_features(self)

    @property
    def minor_release(self) -> "Version":
        return Version(self.major, self.minor)

    @property
    def nearest_supported(self) -> "Version":
        return min(max(self, OLDEST_VERSION), NEWEST_VERSION)

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}" + ("" if self.patch is None else f".{self.patch}")

    def __lt__(self, other: "Version") -> bool:
        return self._sort_key < other._sort_key

    @property
    def _sort_key(self) -> tuple[int, int, int]:
        return self.major, self.minor, sys.maxsize if self.patch is None else self.patch


OLDEST_VERSION = Version(1, 29, 0)
NEWEST_VERSION = Version(1, 36)
DEFAULT_VERSION = Version(1, 34, 3)


@cache
def _compute_features(version: Version) -> frozenset[Feature]:
    return frozenset(
        feature
        for feature in Feature
        if (not feature.since or _includes_change(version, feature.since))
        and not (feature.until and _includes_change(version, feature.until))
    )


def _includes_change(version: Version, releases: str) -> bool:
    """Return True if `version` has a change made in `releases`: backports, then the main
    release.
    """
    first_versions = [Version(*map(int, text.split("."))) for text in releases.split()]
    same_minor = (
        first_version
        for first_version in first_versions
        if first_version.minor_release == version.minor_release
    )
    first_version = next(same_minor, first_versions[-1])
    return version >= Version(first_version.major, first_version.minor, first_version.patch or 0)


class ClusterVersion(Struct, frozen=True, dict=True):
    reported: Version = DEFAULT_VERSION
    source: VersionSource = "default"
    text: str = ""
    """The source's original text, such as v1.31.4-eks-2d5f260."""

    @staticmethod
    def from_source(source: VersionSource, text: str) -> "ClusterVersion":
        """Parse `text`, or return the default if it is not a version."""
        version = Version.parse(text)
        return ClusterVersion(version, source, text) if version else DEFAULT_CLUSTER_VERSION

    @staticmethod
    def from_option(text: str | None) -> "ClusterVersion":
        """Parse the user's option `text`, or return the default for None. Raises InputError."""
        if text is None:
            return DEFAULT_CLUSTER_VERSION
        if not (version := Version.parse(str(text))):
            raise InputError(f'"{text}" is not a Kubernetes version; write one as 1.31 or 1.31.4')
        return ClusterVersion(version, "option", f"v{version}")

    @staticmethod
    def from_kubelets(nodes: Iterable[Node]) -> "ClusterVersion":
        """Return the newest kubelet version, as no kubelet may be newer than the control plane."""
        newest = DEFAULT_CLUSTER_VERSION
        for text in {node.status.node_info.kubelet_version for node in nodes}:
            newest |= ClusterVersion.from_source("kubelets", text)
        return newest

    @cached_property
    def effective(self) -> Version:
        return self.reported.nearest_supported

    def __or__(self, other: "ClusterVersion") -> "ClusterVersion":
        """Return the version from the more trusted source, or else the newer version."""
        return max(
            self,
            other,
            key=lambda entry: (_SOURCES_BY_TRUST.index(entry.source), entry.reported, entry.text),
        )


DEFAULT_CLUSTER_VERSION = ClusterVersion()
