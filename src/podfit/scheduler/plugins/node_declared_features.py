"""NodeDeclaredFeatures: the kubelet must declare the features that the pod uses."""

from collections.abc import Iterator

from podfit.kube.model.meta import FieldPath
from podfit.kube.model.node import Node
from podfit.kube.store.missing_inputs import GET_CLUSTER, MissingInput
from podfit.kube.versions.features import Feature
from podfit.scheduler import messages
from podfit.scheduler.framework import Filter, FilterResult, Reason
from podfit.scheduler.messages import Status

_RESTART_ALL = "RestartAllContainersOnContainerExits"
_MISSING_FEATURES = MissingInput(
    "the input does not give the features that nodes declare", GET_CLUSTER
)


class FeatureNotDeclared(Reason, frozen=True):
    container: FieldPath

    code = "node-feature"
    message = f"its kubelet does not declare the feature {_RESTART_ALL}"
    status = Status(messages.REQUIRED_FEATURES)

    @property
    def path(self) -> FieldPath:
        return (*self.container, "restartPolicyRules")


class NodeDeclaredFeatures(Filter):
    def check(self) -> Iterator[FilterResult]:
        if not self.cluster.version.has_feature(Feature.NODE_DECLARED_FEATURES):
            return
        container_paths = (
            path
            for path, container in self.pod.spec.iter_containers()
            if any(rule.restarts_all for rule in container.restart_policy_rules)
        )
        if path := next(container_paths, None):
            unsupported = self.nodes.all & ~self.nodes.filter_nodes(_supports_restart_all)
            unknown = 0 if self.cluster.coverage.complete else self.nodes.filter_nodes(_is_partial)
            yield FeatureNotDeclared(path), unsupported & ~unknown
            yield _MISSING_FEATURES, unsupported & unknown


def _supports_restart_all(node: Node) -> bool:
    return _RESTART_ALL in node.status.declared_features


def _is_partial(node: Node) -> bool:
    return not node.metadata.uid
