"""The version-independent cause behind each reason in an event, with its meaning."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

# When in a pod's scheduling a cause arises: on each node, for the pod as a whole, or after a
# node was chosen.
Stage = Literal["node", "pod", "binding"]


class DiagnosticCommand(Struct, frozen=True):
    """The arguments of a kubectl command that shows details. `{pod}` is the pod's name."""

    purpose: str
    arguments: str
    namespaced: bool = False


class Cause(Struct, frozen=True, eq=False):
    plugin: str | None
    label: str
    """A noun phrase. Here and in `meaning`, `{subject}` is the name that the reason contains."""
    meaning: str
    command: DiagnosticCommand | None = None
    stage: Stage = "node"

    def format_label(self, subject: str) -> str:
        return self.label.replace("{subject}", subject)

    @property
    def has_subject(self) -> bool:
        """True if reasons with different subjects, such as two resources, are counted
        separately.
        """
        return "{subject}" in self.label


def _build_field_command(purpose: str, field_path: str) -> DiagnosticCommand:
    return DiagnosticCommand(
        purpose, f"get pod {{pod}} -o jsonpath={{.{field_path}}}", namespaced=True
    )


SHOW_NOMINATED_NODE = _build_field_command(
    "See whether a node is being cleared for it", "status.nominatedNodeName"
)
_SHOW_NODES = DiagnosticCommand("See the state of each node", "get nodes")
_SHOW_LABELS = DiagnosticCommand(
    "Compare the nodes' labels with what the pod asks for", "get nodes --show-labels"
)
_SHOW_TAINTS = DiagnosticCommand(
    "See each node's taints", "get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints"
)
_SHOW_ALLOCATABLE = DiagnosticCommand(
    'See "Allocatable" and "Allocated resources" of each node', "describe nodes"
)
_SHOW_PODS = DiagnosticCommand("See which pods run where", "get pods -A -o wide --show-labels")
_SHOW_AFFINITY = _build_field_command("Read the pod's affinity rules", "spec.affinity")
_SHOW_SPREAD = _build_field_command("Read the pod's constraints", "spec.topologySpreadConstraints")
_DESCRIBE_CLAIMS = DiagnosticCommand(
    "See each claim's state and events", "describe pvc", namespaced=True
)
_SHOW_CLAIMS = DiagnosticCommand("See which claims exist", "get pvc", namespaced=True)
_DESCRIBE_VOLUMES = DiagnosticCommand("See where each volume is, and who claims it", "describe pv")
_SHOW_DEVICES = DiagnosticCommand(
    "See the claims and the devices", "get resourceclaims,resourceslices", True
)
_SHOW_REQUESTS = _build_field_command("See what the pod requests", "spec..resources")
_DESCRIBE_POOLS = DiagnosticCommand("See what each NodePool allows", "describe nodepools")
SHOW_NODE_GROUPS = DiagnosticCommand(
    "See each node group's size and health",
    "describe configmap cluster-autoscaler-status -n kube-system",
)
WATCH_NODES = DiagnosticCommand("Watch the node arrive", "get nodes --watch")

UNKNOWN = Cause(
    None,
    "a reason that podfit does not know",
    "podfit does not know this wording. It may come from an added plugin or an extender.",
)
CORDON = Cause(
    "NodeUnschedulable",
    "a cordon",
    "The node is cordoned, as it is during a drain or an upgrade.",
    _SHOW_NODES,
)
UNHEALTHY = Cause(
    None, "the nodes' health", "The node reports a fault, so it takes no new pods.", _SHOW_NODES
)
NODE_NAME = Cause("NodeName", "the pod's nodeName", "The pod's nodeName names another node.")
TAINT = Cause(
    "TaintToleration",
    "a taint",
    "The node has a NoSchedule or NoExecute taint that the pod does not tolerate.",
    _SHOW_TAINTS,
)
SELECTOR = Cause(
    "NodeAffinity",
    "the pod's node selector or node affinity",
    "The labels do not meet the pod's nodeSelector or required node affinity.",
    _SHOW_LABELS,
)
ENFORCED_AFFINITY = Cause(
    "NodeAffinity",
    "the scheduler's own node affinity",
    "The scheduler's profile adds a node affinity of its own, which the pod does not show.",
    _SHOW_LABELS,
)
PREFILTERED_BY_AFFINITY = Cause(
    "NodeAffinity",
    "the pod being tied to other nodes",
    "The pod is tied to other nodes by name, as a DaemonSet's is. These were not tried.",
    _SHOW_AFFINITY,
)
PREFILTERED_BY_VOLUME = Cause(
    "VolumeBinding",
    "a local volume on another node",
    "The pod's local volume is on another node. These were not tried.",
    _DESCRIBE_VOLUMES,
)
NO_COMMON_NODE = Cause(
    "VolumeBinding",
    "local volumes on different nodes",
    "The pod has a local volume on one node, and its affinity or a second one ties it elsewhere.",
    _DESCRIBE_VOLUMES,
    "pod",
)
NO_SUCH_NODE = Cause(
    "NodeAffinity",
    "being tied to a node that is gone",
    "The pod's affinity or its local volume names a node that the cluster does not have.",
    _SHOW_NODES,
    "pod",
)
TERMS_CONFLICT = Cause(
    "NodeAffinity",
    "node affinity that no node can meet",
    "Despite the wording this is node affinity: each term asks for two node names at once.",
    _SHOW_AFFINITY,
    "pod",
)
PORTS = Cause(
    "NodePorts",
    "a host port in use",
    "Another pod holds a hostPort that this one needs. With hostNetwork, every port is one.",
    _SHOW_PODS,
)
RESOURCE = Cause(
    "NodeResourcesFit",
    "too little {subject}",
    "The requests of the node's pods leave too little. The scheduler ignores what they really use.",
    _SHOW_ALLOCATABLE,
)
DEVICE_RESOURCE = Cause(
    "NodeResourcesFit",
    "too little {subject}",
    "All of its {subject} is taken, or it has none: no such hardware, or no device plugin.",
    _SHOW_ALLOCATABLE,
)
POD_LIMIT = Cause(
    "NodeResourcesFit",
    "the limit on pods per node",
    "The node runs as many pods as its kubelet allows, however small they are.",
    _SHOW_ALLOCATABLE,
)
DISK_CONFLICT = Cause(
    "VolumeRestrictions",
    "a disk in use",
    "Another pod on the node mounts the same inline disk. It is not about free space.",
    _SHOW_PODS,
)
READ_WRITE_ONCE_POD = Cause(
    "VolumeRestrictions",
    "a claim that another pod holds",
    "Another pod uses the ReadWriteOncePod claim. No node helps until that pod is gone.",
    _DESCRIBE_CLAIMS,
)
ATTACH_LIMIT = Cause(
    "NodeVolumeLimits",
    "the limit on attached volumes",
    "The node has as many volumes attached as its driver allows.",
    DiagnosticCommand("See each node's limit", "describe csinodes"),
)
NO_DRIVER = Cause(
    "NodeVolumeLimits",
    "a missing CSI driver",
    "The node does not run the volume's driver, {subject}.",
    DiagnosticCommand("See each node's drivers", "describe csinodes"),
)
VOLUME_NODE_CONFLICT = Cause(
    "VolumeBinding",
    "a volume that is elsewhere",
    "The pod's volume exists in another zone or on another node, and does not move.",
    _DESCRIBE_VOLUMES,
)
NO_VOLUME = Cause(
    "VolumeBinding",
    "no volume for a claim",
    "No free PersistentVolume here suits the claim, and its class cannot make one here.",
    _DESCRIBE_CLAIMS,
)
NO_STORAGE = Cause(
    "VolumeBinding",
    "too little storage",
    "The CSI driver reports too little capacity here for a new volume of that size.",
    DiagnosticCommand("See what the driver reports", "get csistoragecapacities -A"),
)
BOUND_VOLUME_MISSING = Cause(
    "VolumeBinding",
    "a volume that is gone",
    "A claim is bound to a PersistentVolume that does not exist.",
    _DESCRIBE_CLAIMS,
)
VOLUME_ZONE = Cause(
    "VolumeZone",
    "a volume in another zone",
    "The zone or region label of the pod's volume is not the node's.",
    _DESCRIBE_VOLUMES,
)
SKEW = Cause(
    "PodTopologySpread",
    "the pod's topology spread constraint",
    "One more pod here would exceed maxSkew. Zones whose nodes are full or tainted count too.",
    _SHOW_SPREAD,
)
SPREAD_LABEL = Cause(
    "PodTopologySpread",
    "a missing topology label",
    "The node lacks the label that a spread constraint has as its topologyKey.",
    _SHOW_LABELS,
)
ANY_AFFINITY = Cause(
    "InterPodAffinity",
    "a pod affinity or anti-affinity rule",
    "A required rule about other pods: one that it must be near is not, or one that it must "
    "avoid is.",
    _SHOW_AFFINITY,
)
AFFINITY = Cause(
    "InterPodAffinity",
    "the pod's affinity rule",
    "No pod that it must be near runs here. Only its own namespace counts, unless it names more.",
    _SHOW_AFFINITY,
)
ANTI_AFFINITY = Cause(
    "InterPodAffinity",
    "the pod's anti-affinity rule",
    "A pod that it must avoid runs here, often another replica or the one that it replaces.",
    _SHOW_AFFINITY,
)
EXISTING_ANTI_AFFINITY = Cause(
    "InterPodAffinity",
    "another pod's anti-affinity rule",
    "A running pod's anti-affinity matches this pod's labels. The rule is in that pod.",
    _SHOW_PODS,
)
POD_AFFINITY_RULES = (ANY_AFFINITY, AFFINITY, ANTI_AFFINITY, EXISTING_ANTI_AFFINITY)
DEVICES = Cause(
    "DynamicResources",
    "devices that cannot be allocated",
    "The node has no devices that match the pod's ResourceClaims, or other claims hold them. "
    "The scheduler preempts no pod to free a device.",
    _SHOW_DEVICES,
)
DEVICE_NODE_CONFLICT = Cause(
    "DynamicResources",
    "a ResourceClaim whose devices are elsewhere",
    "One of the pod's ResourceClaims is allocated already, and this node cannot use its devices.",
    _SHOW_DEVICES,
)
DEVICE_POOL = Cause(
    "DynamicResources",
    "an invalid pool of devices",
    "The driver's ResourceSlices for this node contradict each other, so their devices are unused.",
    _SHOW_DEVICES,
)
DEVICE_ALLOCATION_TIMEOUT = Cause(
    "DynamicResources",
    "a search for devices that took too long",
    "The scheduler gave up on this node, as a rule because a claim wants many devices and the "
    "node has nearly enough.",
    _SHOW_DEVICES,
)
FEATURES = Cause(
    "NodeDeclaredFeatures",
    "a feature that the kubelet lacks",
    "The pod uses a feature that this node's kubelet does not declare.",
    _SHOW_NODES,
)

NO_CLAIM = Cause(
    "VolumeRestrictions",
    "the missing claim {subject}",
    "The pod's namespace has no PersistentVolumeClaim of that name.",
    _SHOW_CLAIMS,
    "pod",
)
UNBOUND = Cause(
    "VolumeBinding",
    "a claim that has no volume",
    "A claim is still Pending: its class is missing, its provisioner is slow or failing, or no "
    "PersistentVolume suits it.",
    _DESCRIBE_CLAIMS,
    "pod",
)
NO_CLAIM_FOR_VOLUME_LIMITS = replace(NO_CLAIM, plugin="NodeVolumeLimits")
UNBOUND_IN_ZONE = replace(UNBOUND, plugin="VolumeZone")
EPHEMERAL = Cause(
    "VolumeBinding",
    "a claim that is yet to be created",
    "The claim of an ephemeral volume does not exist yet. This usually passes in seconds.",
    _SHOW_CLAIMS,
    "pod",
)
CLAIM_LOST = Cause(
    "VolumeBinding",
    "the lost claim {subject}",
    BOUND_VOLUME_MISSING.meaning,
    _DESCRIBE_CLAIMS,
    "pod",
)
CLAIM_DELETED = Cause(
    "VolumeBinding",
    "claim {subject} being deleted",
    "The claim is Terminating, and stays so while any pod uses it.",
    _DESCRIBE_CLAIMS,
    "pod",
)
CLAIM_NOT_OWNED = Cause(
    "VolumeBinding",
    "a claim that is not the pod's",
    "A claim already has the name that the pod's ephemeral volume needs.",
    _DESCRIBE_CLAIMS,
    "pod",
)
NO_SUCH_VOLUME = Cause(
    "VolumeZone",
    "the missing volume {subject}",
    BOUND_VOLUME_MISSING.meaning,
    _DESCRIBE_CLAIMS,
    "pod",
)
DEVICE_CLAIM = Cause(
    "DynamicResources",
    "a ResourceClaim that cannot be used",
    "A ResourceClaim of the pod is being allocated or deleted, or was made for another pod.",
    _SHOW_DEVICES,
    "pod",
)
NO_DEVICE_CLAIM = Cause(
    "DynamicResources",
    "the missing ResourceClaim {subject}",
    "The pod names a ResourceClaim that its namespace does not have.",
    _SHOW_DEVICES,
    "pod",
)
DEVICE_CLAIM_NOT_CREATED = Cause(
    "DynamicResources",
    "a ResourceClaim that is not made yet",
    "If this lasts, the pod's ResourceClaimTemplate is missing, or a quota refuses the claim.",
    DiagnosticCommand("See the templates and the quotas", "get resourceclaimtemplates,quota", True),
    "pod",
)
DEVICE_CLAIM_FULL = Cause(
    "DynamicResources",
    "a ResourceClaim that no more pods can share",
    "Another pod has reserved the claim, and its allocation cannot be shared.",
    _SHOW_DEVICES,
    "pod",
)
NO_DEVICE_CLASS = Cause(
    "DynamicResources",
    "a missing DeviceClass",
    "A claim names a DeviceClass that does not exist. The device's driver installs its classes.",
    DiagnosticCommand("See the classes", "get deviceclasses", False),
    "pod",
)
GATED = Cause(
    "SchedulingGates",
    "a scheduling gate",
    "The scheduler leaves the pod alone until whoever set its gates removes them.",
    _build_field_command("See the gates", "spec.schedulingGates"),
    "pod",
)
GANG = Cause(
    "GangScheduling",
    "the rest of its gang",
    "The pod is one of a group that starts together, and too few of the others exist yet.",
    stage="pod",
)
GANG_UNSCHEDULABLE = Cause(
    "GangScheduling",
    "the rest of its gang",
    "The pod is one of a group that starts together, and fewer than {subject} of them fit.",
    stage="pod",
)
NO_NODES = Cause(
    None,
    "a cluster without nodes",
    "No node has registered with the API server.",
    _SHOW_NODES,
    "pod",
)
DELETED = Cause(
    None, "its own deletion", "The pod is being deleted. Nothing needs fixing.", stage="pod"
)
PLUGIN_ERROR = Cause(
    None,
    "an error in a scheduler plugin",
    "A plugin failed instead of answering. The scheduler will try again.",
    stage="pod",
)
DEVICE_SELECTOR_ERROR = Cause(
    "DynamicResources",
    "a device selector that fails",
    "A selector failed on some device, as a rule because it reads an attribute that the device "
    "lacks. That stops the pod on every node. Test for the attribute with has() first.",
    _SHOW_DEVICES,
    "pod",
)
DEVICE_REQUEST_ERROR = Cause(
    "DynamicResources",
    "a request for devices that cannot be met",
    "A claim can have 32 devices at most, and one that wants all of a node's devices must meet "
    "its constraints with all of them. One node that breaks this stops the pod on every node.",
    _SHOW_DEVICES,
    "pod",
)
DEVICE_POOL_ERROR = Cause(
    "DynamicResources",
    "an incomplete or invalid pool of devices",
    "A driver's ResourceSlices are not all there, or they contradict each other. If this lasts, "
    "look at the driver's pod on that node.",
    _SHOW_DEVICES,
    "pod",
)
DEVICE_CLAIM_CONSUMER_LIMIT = Cause(
    "DynamicResources",
    "a ResourceClaim that too many pods share",
    "At most 256 pods can use one ResourceClaim at a time.",
    _SHOW_DEVICES,
    "pod",
)
BINDING_ERROR = Cause(
    None,
    "an error in binding it",
    "A node was chosen, and assigning the pod to it failed. The scheduler will try again.",
    stage="binding",
)
VOLUME_BINDING_TIMEOUT = Cause(
    "VolumeBinding",
    "a volume that was not provisioned",
    "A node was chosen, and the volume did not arrive. The claim's events have the cause.",
    _DESCRIBE_CLAIMS,
    "binding",
)

NOT_HELPFUL = Cause(None, "", "Evicting pods would not change why these nodes refuse it.")
NO_VICTIMS = Cause(None, "", "No pod on these nodes has a lower priority than this one.")

GROUP_FULL = Cause(
    None,
    "a node group at its maximum size",
    "The group may not grow: raise its maximum.",
    SHOW_NODE_GROUPS,
)
CLUSTER_FULL = Cause(
    None,
    "a limit for the whole cluster",
    "Another node would exceed the cluster's limit.",
    SHOW_NODE_GROUPS,
)
BACKOFF = Cause(
    None,
    "a scale-up that failed",
    "Adding a node failed, often for want of quota, capacity or addresses. It is tried again.",
    SHOW_NODE_GROUPS,
)
GROUP_UNREADY = Cause(
    None,
    "a node group that is not ready",
    "Too many of the group's nodes are unready.",
    SHOW_NODE_GROUPS,
)
NOT_ALL_FIT = Cause(
    None,
    "a request that must be met whole",
    "The group cannot take all the pods of the request, so it takes none.",
    SHOW_NODE_GROUPS,
)
FILTERED_BY_EXPANDER = Cause(
    None,
    "the expander",
    "The group could take the pod, and the expander ruled it out.",
    SHOW_NODE_GROUPS,
)

POOL_LABEL = Cause(
    "NodeAffinity",
    "the label {subject}, which the NodePool does not set",
    "The pod selects on a label that is in neither the NodePool's labels nor its requirements. "
    "Add it to the NodePool's spec.template.metadata.labels, or take it out of the pod.",
    _DESCRIBE_POOLS,
)
POOL_VALUE = Cause(
    "NodeAffinity",
    "a value of {subject} that the NodePool does not allow",
    "The pod, or its volume, and the NodePool have no value of this label in common.",
    _DESCRIBE_POOLS,
)
POOL_TAINT = Cause("TaintToleration", "a NodePool's taint", TAINT.meaning, _DESCRIBE_POOLS)
POOL_LIMIT = Cause(
    None,
    "a NodePool's limits",
    "Any further node would exceed the NodePool's spec.limits.",
    _DESCRIBE_POOLS,
)
NO_POOL = Cause(
    None,
    "no usable NodePool",
    "No NodePool is ready, or none allows any instance type.",
    _DESCRIBE_POOLS,
)
MIN_VALUES = Cause(
    None,
    "a NodePool's minValues",
    "Fewer kinds of instance suit the pod than a requirement's minValues demands.",
    _DESCRIBE_POOLS,
)
RESERVATION = Cause(
    None,
    "reserved capacity that is taken",
    "The pod suits a capacity reservation, of which nothing is left. Karpenter tries again.",
    _DESCRIBE_POOLS,
)
POOL_DEVICES = Cause(
    "DynamicResources",
    "the devices that the pod claims",
    "Karpenter finds no instance type with the claimed devices, or is set to ignore such pods.",
    _DESCRIBE_POOLS,
)
INSTANCE_SIZE = Cause(
    "NodeResourcesFit",
    "no instance type that is large enough",
    "No allowed instance type holds the pod together with the DaemonSets' pods.",
    _SHOW_REQUESTS,
)
INSTANCE_LABELS = Cause(
    "NodeAffinity",
    "no instance type that meets the requirements",
    "No instance type meets the pod's and the NodePool's requirements at once.",
    _DESCRIBE_POOLS,
)
OFFERING = Cause(
    None,
    "no instance on offer",
    "The cloud offers no suitable instance in that zone and capacity type, at least for now.",
    _DESCRIBE_POOLS,
)

# Details of a failed scale-up
NODES_NOT_REGISTERED = "its new nodes did not register {timeout}"
