"""Annotations that block an autoscaler's evictions, and operators that write disruption budgets."""

from typing import NamedTuple

from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import PodDisruptionBudget


def find_blocking_annotation(obj: Pod | Node) -> str | None:
    """Return the annotation that stops an autoscaler from disrupting `obj`, with its value.

    The Eviction API, and therefore `kubectl drain`, ignores it.
    """
    annotations = obj.metadata.annotations
    # Newer releases of Karpenter also take a duration, for which the pod is then protected.
    if annotations.do_not_disrupt == "true" or annotations.do_not_disrupt[:1].isdecimal():
        return f"karpenter.sh/do-not-disrupt: {annotations.do_not_disrupt}"
    if isinstance(obj, Pod) and annotations.safe_to_evict == "false":
        return "cluster-autoscaler.kubernetes.io/safe-to-evict: false"
    if isinstance(obj, Node) and annotations.scale_down_disabled == "true":
        return "cluster-autoscaler.kubernetes.io/scale-down-disabled: true"
    return None


class BudgetOperator(NamedTuple):
    name: str
    hint: str
    source_url: str
    api_group: str = ""
    """The API group of the objects that own its budgets."""
    name_prefixes: tuple[str, ...] = ()
    """The name prefixes of its budgets and pods."""


_OPERATORS = (
    BudgetOperator(
        "CloudNativePG",
        "A primary leaves only after a switchover. Give the Cluster a second instance, or set its "
        "spec.enablePDB to false and accept the downtime.",
        "https://cloudnative-pg.io/documentation/current/kubernetes_upgrade/",
        api_group="postgresql.cnpg.io",
    ),
    BudgetOperator(
        "Longhorn",
        "It holds the pod while a volume is attached to the node, or has its last healthy replica "
        "there. Detach those volumes, and give each a replica on another node or change the "
        "setting node-drain-policy.",
        "https://longhorn.io/docs/latest/maintenance/maintenance/",
        name_prefixes=("instance-manager-",),
    ),
    BudgetOperator(
        "Rook",
        "It lets one failure domain go at a time, and only while the monitors keep their quorum. "
        "Bring back the daemons that are down, and wait until ceph status shows clean placement "
        "groups.",
        "https://github.com/rook/rook/blob/master/design/ceph/ceph-managed-disruptionbudgets.md",
        name_prefixes=("rook-ceph-osd", "rook-ceph-mon-"),
    ),
    BudgetOperator(
        "KubeVirt",
        "The pod leaves when its virtual machine has migrated. If that cannot migrate, stop it or "
        "change its evictionStrategy.",
        "https://kubevirt.io/user-guide/cluster_admin/node_maintenance/",
        api_group="kubevirt.io",
        name_prefixes=("virt-launcher-",),
    ),
    BudgetOperator(
        "Elastic Cloud on Kubernetes",
        "By default it allows no disruption of a single node, or of a cluster that is not green. "
        "Mend that, or set spec.podDisruptionBudget in the Elasticsearch.",
        "https://www.elastic.co/docs/deploy-manage/deploy/cloud-on-k8s/pod-disruption-budget",
        api_group="elasticsearch.k8s.elastic.co",
    ),
)


def find_operator_by_name(name: str) -> BudgetOperator | None:
    """Return the operator whose prefix matches `name`, the name of a budget or a pod."""
    return next(
        (operator for operator in _OPERATORS if name.startswith(operator.name_prefixes)), None
    )


def find_budget_operator(budget: PodDisruptionBudget) -> BudgetOperator | None:
    groups = {o.api_version.partition("/")[0] for o in budget.metadata.owner_references} - {""}
    owning_operators = (operator for operator in _OPERATORS if operator.api_group in groups)
    return next(owning_operators, None) or find_operator_by_name(budget.name)
