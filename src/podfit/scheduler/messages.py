"""Every known variant of kube-scheduler's messages, used to format and to parse events.

In a template, `*` is a placeholder for an argument.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import Version

# "early": removed by v1.24. "late": added in v1.24 or later. "past": neither, removed by v1.34.
Era = Literal["early", "past", "late", "any"]


class MessageTemplate:
    """One scheduler message with all its variants. The first is used for output.

    `legacy_variants` overrides it in the versions that have the given feature.
    """

    def __init__(
        self, *variants: str | tuple[str, Era], legacy_variants: Mapping[Feature, str] | None = None
    ) -> None:
        self._legacy_variants = legacy_variants or {}
        self.variants: list[tuple[str, Era]] = [
            (variant, "any") if isinstance(variant, str) else variant for variant in variants
        ]
        self.variants += ((variant, "past") for variant in self._legacy_variants.values())
        self.template, self.era = self.variants[0]

    def get_template(self, version: Version) -> str:
        legacy = (
            variant
            for feature, variant in self._legacy_variants.items()
            if version.has_feature(feature)
        )
        return next(legacy, self.template)

    def __repr__(self) -> str:
        return f"MessageTemplate({self.template!r})"

    def __deepcopy__(self, _: object) -> "MessageTemplate":
        return self  # Instances are compared by identity.


class Status(NamedTuple):
    """A message template with its arguments: the key by which the event counts nodes."""

    message_template: MessageTemplate
    args: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return fill_template(self.message_template.template, *self.args)

    def format_for_version(self, version: Version) -> str:
        return fill_template(self.message_template.get_template(version), *self.args)


def fill_template(template: str, *args: str) -> str:
    parts = zip(template.split("*"), [*args, ""], strict=True)
    return "".join(part + arg for part, arg in parts)


# Per-node statuses. The CamelCase variants predate v1.18, but still appear in online posts.
UNSCHEDULABLE = MessageTemplate("node(s) were unschedulable", ("NodeUnschedulable", "early"))
NODE_NAME = MessageTemplate(
    "node(s) didn't match the requested node name",
    ("node(s) didn't match the requested hostname", "early"),
)
TAINT = MessageTemplate(
    ("node(s) had untolerated taint(s)", "late"),
    ("node(s) had untolerated taint", "late"),
    ("node(s) had taint {*: *}, that the pod didn't tolerate", "early"),
    ("node(s) had taint {*: *}", "early"),
    ("node(s) had taints that the pod didn't tolerate", "early"),
    ("PodToleratesNodeTaints", "early"),
)
NAMED_TAINT = MessageTemplate(("node(s) had untolerated taint {*: *}", "late"))
NODE_AFFINITY = MessageTemplate(
    "node(s) didn't match Pod's node affinity/selector",
    ("node(s) didn't match Pod's node affinity", "early"),
    ("node(s) didn't match node selector", "early"),
    ("MatchNodeSelector", "early"),
)
ENFORCED_AFFINITY = MessageTemplate("node(s) didn't match scheduler-enforced node affinity")
NOT_CONSIDERED = MessageTemplate(("node(s) didn't satisfy plugin(s) [*]", "late"))
FILTERED_OUT = MessageTemplate(("node is filtered out by the prefilter result", "past"))
PORTS = MessageTemplate(
    "node(s) didn't have free ports for the requested pod ports", ("PodFitsHostPorts", "early")
)
INSUFFICIENT = MessageTemplate("Insufficient *")
TOO_MANY_PODS = MessageTemplate("Too many pods")
DISK_CONFLICT = MessageTemplate("node(s) had no available disk")
READ_WRITE_ONCE_POD = MessageTemplate(
    (
        "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode "
        "already in-use by another pod",
        "late",
    ),
    legacy_variants={
        Feature.SAME_CLAIM_NAME_MESSAGE: (
            "node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod "
            "access mode"
        )
    },
)
MAX_VOLUME_COUNT = MessageTemplate("node(s) exceed max volume count", ("MaxVolumeCount", "early"))
NO_CSI_DRIVER = MessageTemplate(("* CSI driver is not installed on the node", "late"))
VOLUME_NODE_AFFINITY = MessageTemplate(
    ("node(s) didn't match PersistentVolume's node affinity", "late"),
    legacy_variants={Feature.VOLUME_CONFLICT_MESSAGE: "node(s) had volume node affinity conflict"},
)
NO_VOLUME_TO_BIND = MessageTemplate("node(s) didn't find available persistent volumes to bind")
NOT_ENOUGH_STORAGE = MessageTemplate("node(s) did not have enough free storage")
BOUND_TO_NO_VOLUME = MessageTemplate(
    "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)",
    ("pvc(s) bound to non-existent pv(s)", "early"),
)
VOLUME_ZONE = MessageTemplate(
    "node(s) had no available volume zone", ("NoVolumeZoneConflict", "early")
)
SPREAD = MessageTemplate("node(s) didn't match pod topology spread constraints")
SPREAD_LABEL = MessageTemplate(f"{SPREAD.template} (missing required label)")
ANY_POD_AFFINITY = MessageTemplate(
    ("node(s) didn't match pod affinity/anti-affinity", "early"),
    ("node(s) didn't match pod affinity/anti-affinity rules", "early"),
    ("MatchInterPodAffinity", "early"),
)
POD_AFFINITY = MessageTemplate("node(s) didn't match pod affinity rules")
POD_ANTI_AFFINITY = MessageTemplate("node(s) didn't match pod anti-affinity rules")
EXISTING_ANTI_AFFINITY = MessageTemplate("node(s) didn't satisfy existing pods anti-affinity rules")
CANNOT_ALLOCATE = MessageTemplate("cannot allocate all claims")
RESOURCE_CLAIM_ELSEWHERE = MessageTemplate("resourceclaim not available on the node")
INVALID_POOLS = MessageTemplate(("invalid resource pools were encountered", "late"))
ALLOCATION_TIMED_OUT = MessageTemplate("timed out trying to allocate devices")
REQUIRED_FEATURES = MessageTemplate(
    ("node(s) didn't match Pod's required features", "late"),
    ("node declared features check failed - unsatisfied requirements: *", "late"),
)
NODE_CONDITION = MessageTemplate(
    ("node(s) were not ready", "early"),
    ("node(s) were out of disk space", "early"),
    ("node(s) had * pressure", "early"),
    ("node(s) had unavailable network", "early"),
    ("NodeNotReady", "early"),
)

# Statuses of the whole pod.
TERMS_CONFLICT = MessageTemplate("pod affinity terms conflict")
NO_NODE_FOR_PLUGIN = MessageTemplate(("node(s) didn't satisfy plugin VolumeBinding", "past"))
NO_NODE_FOR_PLUGINS = MessageTemplate(
    ("node(s) didn't satisfy plugin(s) [NodeAffinity VolumeBinding] simultaneously", "past")
)
NO_SUCH_NODE = MessageTemplate(('nodeinfo not found for node name "*"', "past"))
CLAIM_NOT_FOUND = MessageTemplate('persistentvolumeclaim "*" not found')
CLAIM_UNBOUND = MessageTemplate(
    "pod has unbound immediate PersistentVolumeClaims",
    ("pod has unbound PersistentVolumeClaims", "early"),
)
# Other plugins' variants of those two, seen only if a profile runs them before VolumeBinding.
CLAIM_LOOKUP_FAILED = MessageTemplate('looking up PVC */*: persistentvolumeclaim "*" not found')
VOLUME_UNNAMED = MessageTemplate("PersistentVolume had no name")
CLAIM_WITHOUT_CLASS = MessageTemplate("PersistentVolumeClaim had no pv name and storageClass name")
CLASS_NOT_FOUND = MessageTemplate('storageclass.storage.k8s.io "*" not found')
EPHEMERAL_CLAIM_AWAITED = MessageTemplate(
    'waiting for ephemeral volume controller to create the persistentvolumeclaim "*"'
)
CLAIM_LOST = MessageTemplate('persistentvolumeclaim "*" bound to non-existent persistentvolume "*"')
CLAIM_DELETED = MessageTemplate('persistentvolumeclaim "*" is being deleted')
CLAIM_NOT_OWNED = MessageTemplate("PVC * was not created for pod * (pod is not owner)")
VOLUME_NOT_FOUND = MessageTemplate('persistentvolume "*" not found')
NO_DEVICE_CLASS = MessageTemplate("request *: device class * does not exist")
NO_RESOURCE_CLAIM = MessageTemplate('could not find ResourceClaim "*"')
RESOURCE_CLAIM_AWAITED = MessageTemplate('pod "*": ResourceClaim not created yet')
RESOURCE_CLAIM_DELETED = MessageTemplate('resourceclaim "*" is being deleted')
RESOURCE_CLAIM_NOT_OWNED = MessageTemplate(
    "ResourceClaim * was not created for pod * (pod is not owner)"
)
RESOURCE_CLAIM_IN_USE = MessageTemplate(("resourceclaim in use", "past"))
BEING_ALLOCATED = MessageTemplate("resource claim * is in the process of being allocated")
GATED = MessageTemplate(
    "Scheduling is blocked due to non-empty scheduling gates", "waiting for scheduling gates: [*]"
)
GANG = MessageTemplate("waiting for minCount pods from a gang to appear in scheduling queue")
GANG_UNPLACED = MessageTemplate("minCount (*) cannot be satisfied")
NO_NODES = MessageTemplate("no nodes available to schedule pods")
POD_DELETED = MessageTemplate("skip schedule deleting pod: *")
BINDING_TIMED_OUT = MessageTemplate(
    "binding volumes: context deadline exceeded",
    "binding volumes: timed out waiting for the condition",
)

# Preemption statuses.
NOT_HELPFUL = MessageTemplate("Preemption is not helpful for scheduling")
NO_VICTIMS = MessageTemplate(
    "No preemption victims found for incoming pod",
    "No victims found on node * for preemptor pod *",
)
VICTIMS_FOUND = "found a potential placement for pod on node *, preempting"
GROUP_VICTIMS_FOUND = "pod group preemption: found a placement for podgroup, preempting"
PREEMPTION_NEVER = MessageTemplate("not eligible due to preemptionPolicy=Never")
ALREADY_PREEMPTED = MessageTemplate("not eligible due to a terminating pod on the nominated node")

# Plugin errors. The last argument is the error text.
STAGE_FAILED = MessageTemplate('running * plugin "*": *')
SCORE_FAILED = MessageTemplate('running Score plugins: plugin "*" failed with: *')
PLUGIN_FAILED = MessageTemplate('running "*" * plugin: *')
PLUGIN_FAILED_FOR_POD = MessageTemplate(('running "*" * plugin for pod "*": *', "early"))
UNMIGRATABLE_DISK = (
    "converting volume(*) from inline to csi: kind(*) is not supported in csi migration"
)

# The errors of DynamicResources.
SELECTOR_FAILED = MessageTemplate("*: selector #*: CEL runtime error: *")
TOO_MANY_DEVICES = MessageTemplate(
    "claim *: number of requested devices * exceeds the claim limit of *"
)
CONSTRAINT_BROKEN = MessageTemplate(
    "claim *, request *: cannot add device * because a claim constraint would not be satisfied"
)
_ALL_DEVICES = "claim *, request *: asks for all devices, but resource pool * is currently"
POOL_BEING_UPDATED = MessageTemplate(f"{_ALL_DEVICES} being updated")
POOL_NOT_USABLE = MessageTemplate(f"{_ALL_DEVICES} invalid")
TOO_MANY_CONSUMERS = MessageTemplate(
    'add reservation to claim *: ResourceClaim.resource.k8s.io "*" is invalid: '
    "status.reservedFor: Too many: *: must have at most * items"
)
POOL_INVALID = MessageTemplate("pool * is invalid: *")

# The fixed text around the statuses.
NODES_AVAILABLE = "nodes are available"
PREEMPTION = "preemption:"
NO_CLAIMS_TO_DEALLOCATE = "no new claims to deallocate,"
STILL_NOT_SCHEDULABLE = "still not schedulable,"
DEALLOCATED = "deallocation of ResourceClaim completed,"
DEALLOCATION_RESULTS = (
    NO_CLAIMS_TO_DEALLOCATE,
    STILL_NOT_SCHEDULABLE,
    DEALLOCATED,
    "deallocation and deletion of ResourceClaim completed,",
)
DEALLOCATION_FAILED = "not found"
"""The DynamicResources error when an earlier rejection prevented its PreFilter from running."""
