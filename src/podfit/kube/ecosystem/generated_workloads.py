"""Workloads that a controller generates from another object, reverting any direct edit."""

from typing import NamedTuple

from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.workloads.owners import get_direct_owner


class WorkloadGenerator(NamedTuple):
    source: Ref | None
    """The object to edit instead. None for an add-on that the add-on manager reconciles."""


class _SourceLabels(NamedTuple):
    kind: str
    name_label: str
    namespace_label: str = ""


_SOURCE_LABELS = (
    # https://github.com/k3s-io/k3s/blob/master/pkg/cloudprovider/servicelb.go
    _SourceLabels(
        "Service",
        "svccontroller.k3s.cattle.io/svcname",
        "svccontroller.k3s.cattle.io/svcnamespace",
    ),
    # https://gateway-api.sigs.k8s.io/geps/gep-1762/
    _SourceLabels("Gateway", "gateway.networking.k8s.io/gateway-name"),
    # https://github.com/knative/serving/blob/main/pkg/apis/serving/register.go
    _SourceLabels("ksvc", "serving.knative.dev/service"),
    # https://www.elastic.co/docs/deploy-manage/deploy/cloud-on-k8s
    _SourceLabels("Elasticsearch", "elasticsearch.k8s.elastic.co/cluster-name"),
)
# https://github.com/kubernetes/kubernetes/tree/master/cluster/addons/addon-manager
_RECONCILE_LABEL = ("addonmanager.kubernetes.io/mode", "Reconcile")


def find_generator(pod: Pod, owner: KubeObject | None) -> WorkloadGenerator | None:
    """Return the generator of `pod`'s workload. `owner` is its top-level workload, if known."""
    if not pod.metadata.controller:
        return None
    for source_labels in _SOURCE_LABELS:
        if name := pod.labels.get(source_labels.name_label):
            namespace = pod.labels.get(source_labels.namespace_label, pod.namespace)
            return WorkloadGenerator(Ref(source_labels.kind, namespace, name))
    if owner and (source := get_direct_owner(owner)):
        return WorkloadGenerator(source)
    if owner and _RECONCILE_LABEL in owner.labels.items():
        return WorkloadGenerator(None)
    return None
