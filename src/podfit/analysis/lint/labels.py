"""Well-known node labels and taints, and detection of misspelled keys."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import lru_cache

from podfit.kube.model.meta import HOSTNAME_LABEL, REGION_LABEL, ZONE_LABEL
from podfit.kube.model.node import Node
from podfit.kube.well_known import CONTROL_PLANE_ROLE, MASTER_ROLE
from podfit.scheduler.cache.node_index import NodeIndex

OS, ARCH = "kubernetes.io/os", "kubernetes.io/arch"
INSTANCE_TYPE = "node.kubernetes.io/instance-type"
WELL_KNOWN_LABELS = (HOSTNAME_LABEL, ZONE_LABEL, REGION_LABEL, OS, ARCH, INSTANCE_TYPE)
LABEL_REPLACEMENTS = {
    "beta.kubernetes.io/os": OS,
    "beta.kubernetes.io/arch": ARCH,
    "beta.kubernetes.io/instance-type": INSTANCE_TYPE,
    "failure-domain.beta.kubernetes.io/zone": ZONE_LABEL,
    "failure-domain.beta.kubernetes.io/region": REGION_LABEL,
    MASTER_ROLE: CONTROL_PLANE_ROLE,
}
_CATEGORY_PATTERNS = {
    "gpu": r"gpu|accelerator|nvidia|pci-(\w+_)?10de",
    "role": r"node-role|control-?plane|master",
    "failure domain": r"(\b|_)(zone|region)(-id)?$",
    "os": r"(^|/)os$",
    "arch": r"(^|/)arch$",
    "capacity": r"spot|preemptible|capacity-?type|lifecycle|scalesetpriority",
    "pool": r"pool|node-?group|provisioner-name",
}
_AUTOSCALER_LABELS = {
    "karpenter.sh/nodepool": "Karpenter",
    "karpenter.sh/provisioner-name": "Karpenter",
    "eks.amazonaws.com/nodegroup": "EKS node groups",
    "alpha.eksctl.io/nodegroup-name": "EKS node groups",
    "cloud.google.com/gke-nodepool": "GKE node pools",
    "kubernetes.azure.com/agentpool": "AKS node pools",
    "doks.digitalocean.com/node-pool": "DOKS node pools",
    "kops.k8s.io/instancegroup": "kOps instance groups",
    "worker.gardener.cloud/pool": "Gardener worker pools",
}
_AUTOSCALER_TAINTS = ("ToBeDeletedByClusterAutoscaler", "DeletionCandidateOfClusterAutoscaler")


@lru_cache(maxsize=1024)
def classify_label(key: str) -> str | None:
    """Return the category of `key`, shared by equivalent labels of all vendors, or None."""
    return next(
        (
            category
            for category, pattern in _CATEGORY_PATTERNS.items()
            if re.search(pattern, key, re.IGNORECASE)
        ),
        None,
    )


def detect_autoscaler(nodes: NodeIndex) -> str | None:
    """Return the name of the autoscaler that the labels or taints of `nodes` indicate, if any."""
    if any(taint.key in _AUTOSCALER_TAINTS for taint in nodes.group_by_taint()):
        return "Cluster Autoscaler"
    keys = collect_label_keys(nodes)
    return next((name for key, name in _AUTOSCALER_LABELS.items() if key in keys), None)


def collect_label_keys(nodes: NodeIndex) -> Collection[str]:
    return set().union(*nodes.group_by(_get_label_key_sets))


def _get_label_key_sets(node: Node) -> list[tuple[str, ...]]:
    # A pool's nodes share one key set, so this costs a tenth of an index by key.
    return [tuple(node.labels)]


def find_closest_match(word: str, candidates: Iterable[str], cutoff: float = 0.85) -> str | None:
    """Return the item of `candidates` of which `word` is a likely misspelling, or None."""
    by_lowercase = {
        candidate.lower(): candidate for candidate in sorted(candidates) if candidate != word
    }
    matches = get_close_matches(word.lower(), by_lowercase, 1, cutoff)
    return by_lowercase[matches[0]] if matches else None
