"""The rejection reasons of DynamicResources."""

from collections.abc import Hashable

from podfit.formatting import format_list
from podfit.kube.admission.quota import QuotaViolation
from podfit.kube.cel.description import shorten_expression
from podfit.kube.cel.outcomes import EvaluationFailure
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.pod import Pod
from podfit.kube.workloads import resource_claims
from podfit.kube.workloads.pod_names import describe_pods
from podfit.kube.workloads.resource_claims import PodClaim
from podfit.scheduler import messages
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Reason
from podfit.scheduler.messages import Status
from podfit.scheduler.plugins.dynamic_resources import descriptions, pools
from podfit.scheduler.plugins.dynamic_resources.allocator import (
    ClaimFailure,
    SelectorFailure,
    UnsatisfiableRequests,
)
from podfit.scheduler.plugins.dynamic_resources.requests import Request
from podfit.scheduler.plugins.dynamic_resources.usage import DeviceUsage

MAX_CONSUMERS = 256
_NO_EVENT = ", so the scheduler does not try the pod and writes no event"


class DeviceReason(Reason, frozen=True):
    use: PodClaim

    @property
    def equality_key(self) -> Hashable:
        return self.use.entry_index, self.message

    @property
    def path(self) -> FieldPath:
        return ("spec", "resourceClaims", self.use.entry_index)


class DeviceClaimMissing(DeviceReason, frozen=True):
    pod: Pod

    code = "device-claim-missing"
    fails_pre_filter = fails_pre_enqueue = True

    @property
    def status(self) -> Status:
        if self.use.name:
            return Status(messages.NO_RESOURCE_CLAIM, (f"{self.pod.namespace}/{self.use.name}",))
        return Status(messages.RESOURCE_CLAIM_AWAITED, (self.pod.full_name,))

    @property
    def message(self) -> str:
        if self.use.name:
            return f'ResourceClaim "{self.use.name}" does not exist{_NO_EVENT}'
        template = self.use.entry.resource_claim_template_name
        return f'ResourceClaimTemplate "{template}" does not exist{_NO_EVENT}'


class DeviceClaimUnusable(DeviceReason, frozen=True):
    problem: Status

    code = "device-claim-unusable"
    fails_pre_filter = fails_pre_enqueue = True

    @property
    def status(self) -> Status:
        return self.problem

    @property
    def message(self) -> str:
        problems = {
            messages.RESOURCE_CLAIM_DELETED: "is being deleted",
            messages.RESOURCE_CLAIM_NOT_OWNED: "was not made for this pod",
        }
        return (
            f'ResourceClaim "{self.use.name}" {problems[self.problem.message_template]}{_NO_EVENT}'
        )


class AdminAccessForbidden(DeviceReason, frozen=True):
    """The API server refuses to create the claim."""

    pod: Pod
    label: str

    code = "device-admin-access"
    fails_pre_filter = fails_pre_enqueue = True

    @property
    def status(self) -> Status:
        return DeviceClaimMissing(self.use, self.pod).status

    @property
    def message(self) -> str:
        return (
            f"{self.use.display_name} asks for admin access, which the API server refuses because "
            f'namespace "{self.pod.namespace}" lacks the label {self.label}=true'
        )


class DeviceClaimOverQuota(DeviceReason, frozen=True):
    pod: Pod
    violation: QuotaViolation

    code = "device-quota"
    fails_pre_filter = fails_pre_enqueue = is_caused_by_pods = True

    @property
    def status(self) -> Status:
        return Status(messages.RESOURCE_CLAIM_AWAITED, (self.pod.full_name,))

    @property
    def message(self) -> str:
        return f"no claim can be made from {self.use.display_name}, as {self.violation}"


class DeviceClaimFull(DeviceReason, frozen=True):
    """The filter passes, and the API server then rejects the reservation."""

    code = "device-claim-full"
    aborts = is_caused_by_pods = True

    @property
    def status(self) -> Status:
        numbers = str(MAX_CONSUMERS + 1), str(MAX_CONSUMERS)
        assert self.use.claim
        args = self.use.claim.full_name, self.use.name, *numbers
        error = Status(messages.TOO_MANY_CONSUMERS, args)
        return Status(messages.STAGE_FAILED, ("PreBind", "DynamicResources", error.text))

    @property
    def message(self) -> str:
        return (
            f"{self.use.display_name} is shared by {MAX_CONSUMERS} pods, "
            "the most that a claim allows"
        )


class DeviceClassMissing(DeviceReason, frozen=True):
    request: str
    name: str

    code = "device-class-missing"
    fails_pre_filter = True

    @property
    def status(self) -> Status:
        return Status(messages.NO_DEVICE_CLASS, (self.request, self.name))

    @property
    def message(self) -> str:
        return f'{self.use.display_name} wants DeviceClass "{self.name}", which does not exist'


class AllocatedElsewhere(DeviceReason, frozen=True):
    is_idle: bool
    """No other pod has reserved the claim."""

    code = "device-claim-elsewhere"
    status = Status(messages.RESOURCE_CLAIM_ELSEWHERE)
    is_caused_by_pods = True

    @property
    def message(self) -> str:
        allocated = self.use.claim.devices if self.use.claim else ()
        devices = format_list(f"{device.pool}/{device.device}" for device in allocated) or "devices"
        return f"{self.use.display_name} already has {devices}, which this node cannot use"

    def format_extra_detail(self, cluster: Cluster, node: int) -> str:
        if self.is_idle:
            return "if no node takes the pod, the scheduler deallocates the claim and tries again"
        pod_list = format_list(describe_pods(self.list_blocking_pods(cluster, node)))
        return f"shared with {pod_list}"

    def list_blocking_pods(self, cluster: Cluster, node: int) -> list[Pod]:
        claim = None if self.is_idle else self.use.claim
        return resource_claims.list_consumers(claim, cluster.store) if claim else []


class NoDevices(DeviceReason, frozen=True):
    """Too few matching free devices. `use` is the first claim that `requests` come from."""

    titles: tuple[str, ...]
    requests: tuple[Request, ...]
    unsatisfiable: UnsatisfiableRequests
    has_invalid_pool: bool

    code = "devices"
    separator = "; "

    @property
    def equality_key(self) -> Hashable:
        return self.use.entry_index, self.message, self.has_invalid_pool

    @property
    def status(self) -> Status:
        return Status(messages.INVALID_POOLS if self.has_invalid_pool else messages.CANNOT_ALLOCATE)

    @property
    def is_caused_by_pods(self) -> bool:
        return self.unsatisfiable.due_to_usage

    @property
    def message(self) -> str:
        requested = format_list(map(descriptions.describe_request, self.requests))
        if self.unsatisfiable.due_to_constraints and (
            rules := descriptions.describe_constraints(self.requests)
        ):
            requested += f", each with {rules}"
        verb = "wants" if len(self.titles) == 1 else "together want"
        first, kind = self.requests[0], "free" if self.unsatisfiable.due_to_usage else "suitable"
        is_plural = len(self.requests) > 1 or any(
            o.count > 1 or o.spec.requests_all_devices for o in first
        )
        shortage = f"too few {kind} devices" if is_plural else f"no {kind} device"
        return f"{shortage} for {format_list(self.titles)}, which {verb} {requested}"

    def format_detail(self, cluster: Cluster, node: int) -> str:
        return descriptions.describe_devices(
            self.requests, pools.get_node_devices(cluster, node), cluster.store
        )

    def list_blocking_pods(self, cluster: Cluster, node: int) -> list[Pod]:
        usage, options = (
            DeviceUsage.from_store(cluster.store),
            [o for r in self.requests for o in r],
        )
        claims = (
            allocation.claim
            for device in pools.get_node_devices(cluster, node).devices
            if any(not option.find_mismatch(device) for option in options)
            for allocation in usage.get_allocations(device)
        )
        pods = (
            pod for claim in claims for pod in resource_claims.list_consumers(claim, cluster.store)
        )
        return list({pod.ref: pod for pod in pods}.values())

    def compute_distances(self, cluster: Cluster, nodes: list[int]) -> list[float]:
        usage, option = DeviceUsage.from_store(cluster.store), self.requests[0][-1]

        def compute_distance(node: int) -> float:
            devices = pools.get_node_devices(cluster, node).devices
            free = sum(
                not (usage.is_exclusively_allocated(d) or option.find_mismatch(d)) for d in devices
            )
            return 1 - min(free / option.count, 1) / 2 - self.unsatisfiable.due_to_usage / 4

        return list(map(compute_distance, nodes))


class AllocationError(DeviceReason, frozen=True):
    """An allocation error on any node, which aborts the scheduling cycle."""

    problem: SelectorFailure | ClaimFailure

    code = "device-error"
    aborts = True

    @property
    def _error_text(self) -> str:
        assert self.use.claim
        problem, claim = self.problem, self.use.claim.full_name
        if isinstance(problem, ClaimFailure):
            claim_args = [claim] if problem.message_template is not messages.POOL_INVALID else []
            return Status(problem.message_template, (*claim_args, *problem.args)).text
        mismatch = problem.mismatch
        assert isinstance(mismatch.outcome, EvaluationFailure)
        owner = f"class {mismatch.class_name}" if mismatch.class_name else f"claim {claim}"
        return Status(
            messages.SELECTOR_FAILED, (owner, str(mismatch.position), mismatch.outcome.message)
        ).text

    @property
    def status(self) -> Status:
        return Status(messages.PLUGIN_FAILED, ("DynamicResources", "filter", self._error_text))

    @property
    def message(self) -> str:
        consequence = "so the scheduler gives up on the pod"
        if isinstance(self.problem, ClaimFailure):
            return f"allocating {self.use.display_name} fails ({self._error_text}), {consequence}"
        mismatch = self.problem.mismatch
        assert isinstance(mismatch.outcome, EvaluationFailure)
        owner = (
            f'DeviceClass "{mismatch.class_name}"' if mismatch.class_name else self.use.display_name
        )
        key = mismatch.outcome.missing_key
        cause = f'it has no "{key}"; test for it with has()' if key else mismatch.outcome.message
        return (
            f"the selector {shorten_expression(mismatch.expression)} of {owner} fails on "
            f"{self.problem.device} ({cause}), {consequence}"
        )
