"""Objects that set a workload's number of replicas."""

from typing import ClassVar

from podfit.kube.model.meta import ApiStruct, Int32, KubeObject, Ref


class ScaleTarget(ApiStruct, frozen=True):
    kind: str = "Deployment"
    name: str = ""


class ScalerSpec(ApiStruct, frozen=True):
    """The spec of an HPA or a ScaledObject, which name their replica bounds differently."""

    scale_target_ref: ScaleTarget = ScaleTarget()
    min_replicas: Int32 = 1
    max_replicas: Int32 = 0
    min_replica_count: Int32 = 0
    max_replica_count: Int32 = 100


class Scaler(KubeObject, frozen=True):
    is_merged_on_apply: ClassVar[bool] = True

    spec: ScalerSpec = ScalerSpec()

    @property
    def target(self) -> Ref:
        return Ref(self.spec.scale_target_ref.kind, self.namespace, self.spec.scale_target_ref.name)

    @property
    def replica_bounds(self) -> tuple[int, int]:
        raise NotImplementedError

    def clamp_replicas(self, replicas: int) -> int:
        minimum, maximum = self.replica_bounds
        return max(min(replicas, maximum), minimum)


class HorizontalPodAutoscaler(Scaler, frozen=True):
    group_version: ClassVar[str] = "autoscaling/v2"

    @property
    def replica_bounds(self) -> tuple[int, int]:
        return self.spec.min_replicas, max(self.spec.max_replicas, self.spec.min_replicas)

    def clamp_replicas(self, replicas: int) -> int:
        """Clamp `replicas`, except that an HPA ignores a workload that is scaled to zero."""
        return replicas and super().clamp_replicas(replicas)


class ScaledObject(Scaler, frozen=True):
    group_version: ClassVar[str] = "keda.sh/v1alpha1"

    @property
    def replica_bounds(self) -> tuple[int, int]:
        return self.spec.min_replica_count, self.spec.max_replica_count
