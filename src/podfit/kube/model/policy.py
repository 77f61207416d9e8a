"""Objects that affect a pod's admission, placement or eviction."""

from collections.abc import Mapping
from typing import ClassVar

from podfit.kube.model.meta import EMPTY, ApiStruct, Int32, KubeObject, Labels, LabelSelector
from podfit.kube.model.pod import Toleration
from podfit.kube.quantity import Quantities


class Namespace(KubeObject, frozen=True):
    is_merged_on_apply: ClassVar[bool] = True
    namespaced: ClassVar[bool] = False


class ServiceSpec(ApiStruct, frozen=True):
    selector: Labels = EMPTY


class Service(KubeObject, frozen=True):
    spec: ServiceSpec = ServiceSpec()


class PriorityClass(KubeObject, frozen=True):
    group_version: ClassVar[str] = "scheduling.k8s.io/v1"
    namespaced: ClassVar[bool] = False

    value: Int32 = 0
    global_default: bool = False
    preemption_policy: str = "PreemptLowerPriority"


class Overhead(ApiStruct, frozen=True):
    pod_fixed: Quantities = EMPTY


class RuntimeClassScheduling(ApiStruct, frozen=True):
    node_selector: Labels = EMPTY
    tolerations: tuple[Toleration, ...] = ()


class RuntimeClass(KubeObject, frozen=True):
    group_version: ClassVar[str] = "node.k8s.io/v1"
    namespaced: ClassVar[bool] = False

    overhead: Overhead = Overhead()
    scheduling: RuntimeClassScheduling = RuntimeClassScheduling()


class LimitRangeItem(ApiStruct, frozen=True):
    type: str = ""
    min: Quantities = EMPTY
    max: Quantities = EMPTY
    default: Quantities = EMPTY
    default_request: Quantities = EMPTY
    max_limit_request_ratio: Quantities = EMPTY


class LimitRangeSpec(ApiStruct, frozen=True):
    limits: tuple[LimitRangeItem, ...] = ()


class LimitRange(KubeObject, frozen=True):
    spec: LimitRangeSpec = LimitRangeSpec()


class BudgetSpec(ApiStruct, frozen=True):
    selector: LabelSelector | None = None
    min_available: Int32 | str | None = None
    max_unavailable: Int32 | str | None = None
    unhealthy_pod_eviction_policy: str = ""


class BudgetStatus(ApiStruct, frozen=True):
    disruptions_allowed: Int32 = 0
    current_healthy: Int32 = 0
    desired_healthy: Int32 = 0
    disrupted_pods: Mapping[str, str] = EMPTY


class PodDisruptionBudget(KubeObject, frozen=True):
    is_merged_on_apply: ClassVar[bool] = True
    group_version: ClassVar[str] = "policy/v1"

    spec: BudgetSpec = BudgetSpec()
    status: BudgetStatus | None = None


class ScopeRequirement(ApiStruct, frozen=True):
    scope_name: str = ""
    operator: str = ""
    values: tuple[str, ...] = ()


class ScopeSelector(ApiStruct, frozen=True):
    match_expressions: tuple[ScopeRequirement, ...] = ()


class QuotaSpec(ApiStruct, frozen=True):
    hard: Quantities = EMPTY
    scopes: tuple[str, ...] = ()
    scope_selector: ScopeSelector = ScopeSelector()


class QuotaStatus(ApiStruct, frozen=True):
    used: Quantities = EMPTY


class ResourceQuota(KubeObject, frozen=True):
    is_merged_on_apply: ClassVar[bool] = True

    spec: QuotaSpec = QuotaSpec()
    status: QuotaStatus = QuotaStatus()
