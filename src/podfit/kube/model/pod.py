"""Pods and their containers."""

from collections.abc import Iterator
from typing import Self

from msgspec import field
from msgspec.structs import force_setattr, replace

from podfit.kube.model.affinity import NO_AFFINITY, Affinity, SpreadConstraint
from podfit.kube.model.meta import EMPTY, ApiStruct, FieldPath, Int32, Int64, KubeObject, Labels
from podfit.kube.model.security import (
    NO_HANDLER,
    NO_LIFECYCLE,
    NO_SECURITY_CONTEXT,
    Handler,
    Lifecycle,
    SecurityContext,
)
from podfit.kube.model.storage import Volume
from podfit.kube.quantity import Quantities

DEFAULT_SCHEDULER = "default-scheduler"
_TOKEN_VOLUME_PREFIX = "kube-api-access-"
FINISHED_PHASES = ("Succeeded", "Failed")


class NameReference(ApiStruct, frozen=True):
    name: str = ""


class Resources(ApiStruct, frozen=True):
    requests: Quantities = EMPTY
    limits: Quantities = EMPTY
    claims: tuple[NameReference, ...] = ()


class ContainerPort(ApiStruct, frozen=True):
    host_ip: str = field(default="", name="hostIP")
    host_port: Int32 = 0
    container_port: Int32 = 0
    protocol: str = ""


class RestartRule(ApiStruct, frozen=True):
    action: str = ""

    @property
    def restarts_all(self) -> bool:
        return self.action == "RestartAllContainers"


class VolumeMount(ApiStruct, frozen=True):
    name: str = ""
    mount_path: str = ""
    read_only: bool = False


class Container(ApiStruct, frozen=True):
    name: str = ""
    image: str = ""
    resources: Resources = Resources()
    ports: tuple[ContainerPort, ...] = ()
    restart_policy: str = ""
    restart_policy_rules: tuple[RestartRule, ...] = ()
    volume_mounts: tuple[VolumeMount, ...] = ()
    security_context: SecurityContext = NO_SECURITY_CONTEXT
    liveness_probe: Handler = NO_HANDLER
    readiness_probe: Handler = NO_HANDLER
    startup_probe: Handler = NO_HANDLER
    lifecycle: Lifecycle = NO_LIFECYCLE

    def __post_init__(self) -> None:
        # The token volume's name is random, and would make the containers of replicas unequal.
        if mounts := self.volume_mounts:
            kept = [mount for mount in mounts if not mount.name.startswith(_TOKEN_VOLUME_PREFIX)]
            force_setattr(self, "volume_mounts", tuple(kept))

    @property
    def image_name(self) -> str:
        """The image without its registry, path and digest, which webhooks and mirrors rewrite."""
        return self.image.partition("@")[0].rpartition("/")[2]

    @property
    def is_sidecar(self) -> bool:
        """True if this init container keeps running alongside the main containers."""
        return self.restart_policy == "Always"


class Toleration(ApiStruct, frozen=True):
    key: str = ""
    operator: str = ""
    value: str = ""
    effect: str = ""
    toleration_seconds: Int64 | None = None


class PodResourceClaim(ApiStruct, frozen=True):
    name: str = ""
    resource_claim_name: str = ""
    resource_claim_template_name: str = ""


class PodSpec(ApiStruct, frozen=True):
    containers: tuple[Container, ...] = ()
    init_containers: tuple[Container, ...] = ()
    resources: Resources | None = None
    overhead: Quantities = EMPTY
    node_name: str = ""
    node_selector: Labels = EMPTY
    affinity: Affinity = NO_AFFINITY
    tolerations: tuple[Toleration, ...] = ()
    topology_spread_constraints: tuple[SpreadConstraint, ...] = ()
    volumes: tuple[Volume, ...] = ()
    host_network: bool = False
    priority: Int32 | None = None
    priority_class_name: str = ""
    preemption_policy: str | None = None
    runtime_class_name: str | None = None
    scheduler_name: str = DEFAULT_SCHEDULER
    scheduling_gates: tuple[NameReference, ...] = ()
    resource_claims: tuple[PodResourceClaim, ...] = ()
    active_deadline_seconds: Int64 | None = None
    os: NameReference | None = None
    host_pid: bool = field(default=False, name="hostPID")
    host_ipc: bool = field(default=False, name="hostIPC")
    host_users: bool = True
    security_context: SecurityContext = NO_SECURITY_CONTEXT

    def iter_containers(self) -> Iterator[tuple[FieldPath, Container]]:
        for i, container in enumerate(self.containers):
            yield ("spec", "containers", i), container
        for i, container in enumerate(self.init_containers):
            yield ("spec", "initContainers", i), container

    @property
    def claim_names(self) -> set[str]:
        """The PersistentVolumeClaims that the volumes name."""
        sources = (volume.persistent_volume_claim for volume in self.volumes)
        return {source.claim_name for source in sources if source}


class Condition(ApiStruct, frozen=True):
    type: str = ""
    status: str = ""
    reason: str = ""
    message: str = ""
    last_transition_time: str | None = None


class ContainerStateWaiting(ApiStruct, frozen=True):
    # `message` is omitted, because it can quote the container's command.
    reason: str = ""


class ContainerState(ApiStruct, frozen=True):
    waiting: ContainerStateWaiting | None = None


class ContainerStatus(ApiStruct, frozen=True):
    name: str = ""
    state: ContainerState = ContainerState()
    resources: Resources | None = None
    allocated_resources: Quantities = EMPTY


class PodStatus(ApiStruct, frozen=True):
    phase: str = ""
    start_time: str | None = None
    nominated_node_name: str = ""
    conditions: tuple[Condition, ...] = ()
    container_statuses: tuple[ContainerStatus, ...] = ()
    init_container_statuses: tuple[ContainerStatus, ...] = ()
    resources: Resources | None = None
    allocated_resources: Quantities = EMPTY
    resource_claim_statuses: tuple[PodResourceClaim, ...] = ()

    def get_condition(self, condition_type: str) -> Condition:
        return next(
            (entry for entry in self.conditions if entry.type == condition_type), Condition()
        )


class Pod(KubeObject, frozen=True):
    spec: PodSpec = PodSpec()
    status: PodStatus = PodStatus()

    @property
    def priority(self) -> int:
        return self.spec.priority or 0

    @property
    def is_finished(self) -> bool:
        return self.status.phase in FINISHED_PHASES

    @property
    def is_terminating(self) -> bool:
        return self.metadata.deletion_timestamp is not None

    @property
    def is_ready(self) -> bool:
        """True if the pod is Ready.

        A bound pod with no conditions (hand-written) counts as ready.
        """
        unready = self.status.conditions and self.status.get_condition("Ready").status != "True"
        return bool(self.spec.node_name) and not (
            unready or self.is_terminating or self.is_finished
        )

    @property
    def needs_node(self) -> bool:
        return not (self.spec.node_name or self.is_finished)

    @property
    def uses_default_scheduler(self) -> bool:
        return self.spec.scheduler_name in ("", DEFAULT_SCHEDULER)

    def with_spec(self, **changes: object) -> Self:
        return replace(self, spec=replace(self.spec, **changes))
