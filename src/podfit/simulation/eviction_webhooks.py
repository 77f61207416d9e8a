"""Validating webhooks on pods/eviction, whose decisions podfit cannot predict."""

from collections.abc import Iterator, Sequence

from podfit.kube.commands import build_kubectl
from podfit.kube.model.meta import LabelSelector
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import Namespace
from podfit.kube.model.webhooks import ValidatingWebhookConfiguration, Webhook, WebhookRule
from podfit.kube.selectors import Selector
from podfit.kube.store.missing_inputs import MissingInput, UnknownRules, build_get_command
from podfit.kube.store.object_store import NAMESPACE_NAME_LABEL, ObjectStore
from podfit.messages import node_operations as messages

_EVICTION_RESOURCES = frozenset({"pods/eviction", "pods/*", "*/eviction", "*/*"})
"""A plain `*` matches no subresource."""
_GET_WEBHOOKS = build_get_command("validatingwebhookconfigurations")
_DRY_RUN_DRAIN = build_kubectl("drain --dry-run=server --ignore-daemonsets", "NODE")
# The labels of pods whose operators are known to intercept evictions.
_OPERATORS_BY_POD_LABEL = {
    ("app", "strimzi-drain-cleaner"): "Strimzi Drain Cleaner",
    ("kubevirt.io", "virt-launcher"): "KubeVirt",
}


def iter_intercepting_webhooks(pods: Sequence[Pod], store: ObjectStore) -> Iterator[MissingInput]:
    """Yield an entry for each webhook that intercepts, or may intercept, evictions of `pods`."""
    namespaces = {pod.namespace for pod in pods}
    for configuration in store.iter_objects(ValidatingWebhookConfiguration):
        for webhook in filter(_matches_evictions, configuration.webhooks):
            if any(_may_select(webhook.namespace_selector, name, store) for name in namespaces):
                description = messages.WEBHOOK_INTERCEPTS.format(webhook=webhook.name)
                yield UnknownRules(description, _DRY_RUN_DRAIN)
    coverage, kind = store.coverage, ValidatingWebhookConfiguration
    if not pods or coverage.has_all(kind):
        return
    if kind in coverage.forbidden_kinds:
        yield MissingInput(messages.WEBHOOKS_FORBIDDEN, _GET_WEBHOOKS)
    elif not any(store.iter_objects(kind)) and (operator := _find_known_operator(store)):
        yield MissingInput(messages.WEBHOOKS_MISSING.format(operator=operator), _GET_WEBHOOKS)


def _matches_evictions(webhook: Webhook) -> bool:
    """The object selector is applied to the Eviction, which has no labels, and not to the pod."""
    selects_eviction = Selector.from_label_selector(webhook.object_selector).matches({})
    return selects_eviction and any(map(_is_eviction_rule, webhook.rules))


def _is_eviction_rule(rule: WebhookRule) -> bool:
    return (
        not {"", "*"}.isdisjoint(rule.api_groups)
        and not {"v1", "*"}.isdisjoint(rule.api_versions)
        and not {"CREATE", "*"}.isdisjoint(rule.operations)
        and not _EVICTION_RESOURCES.isdisjoint(rule.resources)
        and rule.scope != "Cluster"
    )


def _may_select(label_selector: LabelSelector, namespace: str, store: ObjectStore) -> bool:
    """Match `namespace`. If `store` lacks its labels, only its name can exclude it."""
    selector = Selector.from_label_selector(label_selector)
    if not (store.get(Namespace, namespace) or store.coverage.complete):
        selector = Selector(
            tuple(r for r in selector.requirements if r.key == NAMESPACE_NAME_LABEL)
        )
    return selector.matches(store.get_namespace_labels(namespace))


def _find_known_operator(store: ObjectStore) -> str | None:
    """The result is cached for the later copies of `store`, so a roll scans the pods once."""
    return store.get_index(_scan_for_known_operator, ValidatingWebhookConfiguration)


def _scan_for_known_operator(store: ObjectStore) -> str | None:
    operators = (
        operator
        for (key, value), operator in _OPERATORS_BY_POD_LABEL.items()
        if any(pod.labels.get(key) == value for pod in store.iter_objects(Pod))
    )
    return next(operators, None)
