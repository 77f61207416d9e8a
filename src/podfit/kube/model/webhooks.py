"""Admission webhooks: only their names, rules and selectors."""

from typing import ClassVar

from podfit.kube.model.meta import ApiStruct, KubeObject, LabelSelector


class WebhookRule(ApiStruct, frozen=True):
    api_groups: tuple[str, ...] = ()
    api_versions: tuple[str, ...] = ()
    operations: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    scope: str = "*"


class Webhook(ApiStruct, frozen=True):
    name: str = ""
    rules: tuple[WebhookRule, ...] = ()
    namespace_selector: LabelSelector = LabelSelector()
    object_selector: LabelSelector = LabelSelector()


class ValidatingWebhookConfiguration(KubeObject, frozen=True):
    group_version: ClassVar[str] = "admissionregistration.k8s.io/v1"
    namespaced: ClassVar[bool] = False

    webhooks: tuple[Webhook, ...] = ()
