"""The PodSecurity admission plugin: the level that a namespace's `enforce` label sets.

The checks follow the `policy` package of k8s.io/pod-security-admission.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from podfit.kube.ecosystem import platforms
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Container, Pod, PodSpec
from podfit.kube.model.revision import ModelRevision, strip_security_fields
from podfit.kube.model.security import Capabilities, SecurityContext
from podfit.kube.model.storage import LEGACY_VOLUME_SOURCES, DiskSources
from podfit.kube.store.missing_inputs import (
    GET_CLUSTER,
    MissingInput,
    UnknownRules,
    build_get_command,
)
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.validation.field_error import FieldError
from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import Version
from podfit.kube.workloads import controllers, owners
from podfit.messages import admission as messages

ENFORCE_LABEL = "pod-security.kubernetes.io/enforce"
VERSION_LABEL = f"{ENFORCE_LABEL}-version"
_BASELINE_CAPABILITIES = {
    *("AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD"),
    *("NET_BIND_SERVICE", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT"),
}
_CONFINED_PROFILES = ("RuntimeDefault", "Localhost")
_SELINUX_TYPES = ("", "container_t", "container_init_t", "container_kvm_t")
_SAFE_SYSCTLS: dict[str, Feature | None] = {
    "kernel.shm_rmid_forced": None,
    "net.ipv4.ip_local_port_range": None,
    "net.ipv4.ip_unprivileged_port_start": None,
    "net.ipv4.ping_group_range": None,
    "net.ipv4.tcp_syncookies": None,
    "net.ipv4.ip_local_reserved_ports": Feature.SAFE_RESERVED_PORTS_SYSCTL,
    "net.ipv4.tcp_fin_timeout": Feature.SAFE_KEEPALIVE_SYSCTLS,
    "net.ipv4.tcp_keepalive_intvl": Feature.SAFE_KEEPALIVE_SYSCTLS,
    "net.ipv4.tcp_keepalive_probes": Feature.SAFE_KEEPALIVE_SYSCTLS,
    "net.ipv4.tcp_keepalive_time": Feature.SAFE_KEEPALIVE_SYSCTLS,
    "net.ipv4.tcp_rmem": Feature.SAFE_BUFFER_SYSCTLS,
    "net.ipv4.tcp_wmem": Feature.SAFE_BUFFER_SYSCTLS,
}
"""The feature from which each sysctl is allowed. None means every version."""
_RESTRICTED_VOLUME_SOURCES = (*DiskSources.__struct_fields__, "nfs", *LEGACY_VOLUME_SOURCES)


class _Policy(NamedTuple):
    level: str
    version: Version


class _Violation(NamedTuple):
    path: FieldPath
    required_value: str = ""
    """Empty if the field's value is forbidden, and removing the field is enough."""
    is_unset: bool = False
    """True if the pod omits the field, so that an operator or a webhook could still set it."""


def check_pod(
    pod: Pod, store: ObjectStore, reference_pod: Pod | None = None
) -> Iterator[FieldError | MissingInput]:
    """Yield the errors for which the new `pod` is refused, and what prevents a full check.

    `reference_pod` is an admitted pod of the same workload.
    """
    policy = _find_policy(pod.namespace, store)
    if not policy or controllers.is_static_pod(pod):  # The kubelet runs a static pod regardless.
        return
    level, namespace = policy.level, pod.namespace
    violations = list(_iter_violations(pod.spec, policy))
    missing_input = None
    if _lacks_security_fields(pod, store, reference_pod, violations):
        missing_input = MissingInput(
            messages.SECURITY_FIELDS_MISSING.format(level=level, namespace=namespace), GET_CLUSTER
        )
    elif not any(v.is_unset for v in violations) or not _may_get_defaults(pod, store):
        yield from (_build_error(violation, level, namespace) for violation in violations)
        return
    elif not reference_pod or any(_iter_violations(reference_pod.spec, policy)):
        command = build_get_command("events", pod.namespace)
        missing_input = UnknownRules(
            messages.SECURITY_DEFAULTS_UNKNOWN.format(level=level, namespace=namespace), command
        )
    yield from (_build_error(v, level, namespace) for v in violations if not v.is_unset)
    yield from [missing_input] if missing_input else ()


def _find_policy(namespace: str, store: ObjectStore) -> _Policy | None:
    labels = store.get_namespace_labels(namespace)
    level = labels.get(ENFORCE_LABEL, "privileged")
    if level == "privileged":
        return None
    version = store.version
    if match := re.fullmatch(r"v1\.([0-9]{1,4})", labels.get(VERSION_LABEL, "")):
        version = min(version, Version(1, int(match[1])))
    # The plugin treats an invalid level as restricted.
    return _Policy("baseline" if level == "baseline" else "restricted", version)


def _build_error(violation: _Violation, level: str, namespace: str) -> FieldError:
    if value := violation.required_value:
        cause = messages.SECURITY_VALUE_REQUIRED.format(
            value=value, level=level, namespace=namespace
        )
    else:
        cause = messages.SECURITY_VALUE_FORBIDDEN.format(level=level, namespace=namespace)
    return FieldError(violation.path, cause, messages.SECURITY_HINT.format(label=ENFORCE_LABEL))


def _lacks_security_fields(
    pod: Pod, store: ObjectStore, reference_pod: Pod | None, violations: list[_Violation]
) -> bool:
    """Return True if part of `pod` is from a source that omits `securityContext`."""
    if pod.is_stored and pod.unknown_fields:
        return True
    if store.coverage.model_revision >= ModelRevision.SECURITY_AND_STATUS:
        return False
    if pod.spec == strip_security_fields(pod.spec):
        return pod.is_stored or _has_stored_template(pod, store)
    # A sidecar that is copied from `reference_pod` has no securityContext either.
    container_count = len(list(reference_pod.spec.iter_containers())) if reference_pod else 0
    return container_count > 1 and any(violation.is_unset for violation in violations)


def _has_stored_template(pod: Pod, store: ObjectStore) -> bool:
    refs = filter(None, (owners.get_direct_owner(pod), owners.get_owner(pod, store)))
    owner = next(filter(None, map(store.find, refs)), None)
    if not owner or owner.is_stored:
        return bool(owner)
    parent = owner.metadata.controller
    return parent is not None and parent.uid != controllers.PLACEHOLDER_UID


def _may_get_defaults(pod: Pod, store: ObjectStore) -> bool:
    """Return True for a fragment, a custom resource's pod, and any pod on OpenShift."""
    if pod.is_stored:
        return False
    owner_ref = owners.get_owner(pod, store)
    owner = store.find(owner_ref) if owner_ref else None
    return (
        bool(pod.unknown_fields or pod.provenance.is_generated)
        or bool(owner and owner.provenance.stands_for)
        or store.get_index(_is_openshift, Node)
    )


def _is_openshift(store: ObjectStore) -> bool:
    return any(platforms.OPENSHIFT_NODE_LABEL in node.labels for node in store.iter_objects(Node))


def _iter_violations(spec: PodSpec, policy: _Policy) -> Iterator[_Violation]:
    yield from map(_Violation, _iter_baseline_violations(spec, policy.version))
    if policy.level == "restricted":
        yield from _iter_restricted_violations(spec, policy.version)


def _iter_contexts(spec: PodSpec) -> Iterator[tuple[FieldPath, SecurityContext]]:
    yield ("spec", "securityContext"), spec.security_context
    for path, container in spec.iter_containers():
        yield (*path, "securityContext"), container.security_context


def _is_relaxed_for_user_namespace(spec: PodSpec, version: Version) -> bool:
    return not spec.host_users and version.has_feature(Feature.USER_NAMESPACES_RELAX_SECURITY)


def _iter_baseline_violations(spec: PodSpec, version: Version) -> Iterator[FieldPath]:
    host_namespaces = {
        "hostNetwork": spec.host_network,
        "hostPID": spec.host_pid,
        "hostIPC": spec.host_ipc,
    }
    yield from (("spec", name) for name, is_shared in host_namespaces.items() if is_shared)
    yield from (
        ("spec", "volumes", i, "hostPath") for i, v in enumerate(spec.volumes) if v.host_path
    )
    for i, sysctl in enumerate(spec.security_context.sysctls):
        feature = _SAFE_SYSCTLS.get(sysctl.name)
        if sysctl.name not in _SAFE_SYSCTLS or (feature and not version.has_feature(feature)):
            yield "spec", "securityContext", "sysctls", i
    for path, context in _iter_contexts(spec):
        yield from ((*path, *field) for field in _iter_forbidden_settings(context, version))
        if _has_unmasked_proc(context) and not _is_relaxed_for_user_namespace(spec, version):
            yield *path, "procMount"
    for path, container in spec.iter_containers():
        yield from (
            (*path, "ports", i, "hostPort") for i, p in enumerate(container.ports) if p.host_port
        )
        if version.has_feature(Feature.PROBE_HOSTS_FORBIDDEN):
            yield from ((*path, *field) for field in _iter_handler_hosts(container))


def _has_unmasked_proc(context: SecurityContext) -> bool:
    return context.proc_mount not in (None, "Default")


def _iter_forbidden_settings(context: SecurityContext, version: Version) -> Iterator[FieldPath]:
    if context.privileged:
        yield ("privileged",)
    if context.windows_options and context.windows_options.host_process:
        yield "windowsOptions", "hostProcess"
    if context.capabilities and not _BASELINE_CAPABILITIES.issuperset(context.capabilities.add):
        yield "capabilities", "add"
    profiles = {"appArmorProfile": context.app_armor_profile}
    if version.has_feature(Feature.SECCOMP_FIELD_CHECKED):
        profiles["seccompProfile"] = context.seccomp_profile
    yield from (
        (name, "type") for name, p in profiles.items() if p and p.type not in _CONFINED_PROFILES
    )
    if options := context.se_linux_options:
        is_allowed_type = options.type in _SELINUX_TYPES or (
            options.type == "container_engine_t"
            and version.has_feature(Feature.SELINUX_ENGINE_TYPE)
        )
        if options.user or options.role or not is_allowed_type:
            yield ("seLinuxOptions",)


def _iter_handler_hosts(container: Container) -> Iterator[FieldPath]:
    handlers = {
        ("livenessProbe",): container.liveness_probe,
        ("readinessProbe",): container.readiness_probe,
        ("startupProbe",): container.startup_probe,
        ("lifecycle", "postStart"): container.lifecycle.post_start,
        ("lifecycle", "preStop"): container.lifecycle.pre_stop,
    }
    for path, handler in handlers.items():
        actions = {"httpGet": handler.http_get, "tcpSocket": handler.tcp_socket}
        yield from ((*path, name, "host") for name, action in actions.items() if action.host)


def _iter_restricted_violations(spec: PodSpec, version: Version) -> Iterator[_Violation]:
    """Yield the violations that the baseline level does not already report."""
    for i, volume in enumerate(spec.volumes):
        if any(getattr(volume, source) for source in _RESTRICTED_VOLUME_SOURCES):
            yield _Violation(("spec", "volumes", i))
    contexts = list(_iter_contexts(spec))
    if _is_relaxed_for_user_namespace(spec, version):
        yield from (
            _Violation((*path, "procMount")) for path, c in contexts if _has_unmasked_proc(c)
        )
    else:
        yield from _iter_root_user_violations(contexts, version)
    is_windows = spec.os is not None and spec.os.name == "windows"
    if is_windows and version.has_feature(Feature.WINDOWS_SKIPS_LINUX_SECURITY):
        return
    (pod_path, pod_context), *container_contexts = contexts
    if version.has_feature(Feature.SECCOMP_FIELD_CHECKED) and not (
        pod_context.seccomp_profile or all(c.seccomp_profile for _, c in container_contexts)
    ):
        path = (*pod_path, "seccompProfile", "type")
        yield _Violation(path, " or ".join(_CONFINED_PROFILES), is_unset=True)
    for path, context in container_contexts:
        yield from _iter_privilege_violations(path, context, version)


def _iter_root_user_violations(
    contexts: list[tuple[FieldPath, SecurityContext]], version: Version
) -> Iterator[_Violation]:
    (pod_path, pod_context), *container_contexts = contexts
    if pod_context.run_as_non_root is None and any(
        context.run_as_non_root is None for _, context in container_contexts
    ):
        yield _Violation((*pod_path, "runAsNonRoot"), "true", is_unset=True)
    for path, context in contexts:
        if context.run_as_non_root is False:
            yield _Violation((*path, "runAsNonRoot"), "true")
        if context.run_as_user == 0 and version.has_feature(Feature.ROOT_USER_FORBIDDEN):
            yield _Violation((*path, "runAsUser"))


def _iter_privilege_violations(
    path: FieldPath, context: SecurityContext, version: Version
) -> Iterator[_Violation]:
    allows_escalation = context.allow_privilege_escalation
    if allows_escalation is not False and version.has_feature(Feature.ESCALATION_FORBIDDEN):
        yield _Violation((*path, "allowPrivilegeEscalation"), "false", allows_escalation is None)
    if version.has_feature(Feature.CAPABILITIES_MUST_BE_DROPPED):
        capabilities = context.capabilities or Capabilities()
        if "ALL" not in capabilities.drop:
            yield _Violation((*path, "capabilities", "drop"), '["ALL"]', is_unset=True)
        added = set(capabilities.add) - {"NET_BIND_SERVICE"}
        if added and added <= _BASELINE_CAPABILITIES:
            yield _Violation((*path, "capabilities", "add"))
