"""Behavior that differs between the supported Kubernetes versions, in release order.

Code calls `version.has_feature(Feature.NAME)`, and never compares version numbers.
"""

from enum import Enum


class Feature(Enum):
    """A behavior, as its description, the release that adds it and the release that removes it.

    A backported change lists the first patch release of each minor release: "1.33.6 1.34". A
    feature gate counts from the release in which it is enabled by default.
    """

    def __init__(self, _description: str, since: str = "", until: str = "") -> None:
        self.since, self.until = since, until

    __hash__ = object.__hash__  # Faster than Enum's Python implementation.

    @property
    def release(self) -> str:
        """The first minor release that has the feature in every patch release."""
        return self.since.rpartition(" ")[2]

    # Earlier releases, to which a namespace can pin its Pod Security level
    ESCALATION_FORBIDDEN = "The restricted level forbids privilege escalation", "1.8"
    SECCOMP_FIELD_CHECKED = "Pod Security checks seccompProfile", "1.19"
    CAPABILITIES_MUST_BE_DROPPED = "The restricted level requires dropping ALL", "1.22"
    ROOT_USER_FORBIDDEN = "The restricted level forbids runAsUser: 0", "1.23"
    WINDOWS_SKIPS_LINUX_SECURITY = "Windows pods need no Linux security fields", "1.25"
    SAFE_RESERVED_PORTS_SYSCTL = "Pod Security allows ip_local_reserved_ports", "1.27"
    SAFE_KEEPALIVE_SYSCTLS = "Pod Security allows the TCP keepalive sysctls", "1.29"

    # Ended in a patch release of 1.29
    UNKNOWN_NODE_NAME_FAILS = "A pod pinned to a missing node gets an error", "", "1.29.5"
    PREEMPTION_ON_PREFILTERED_NODES = "Preemption tries nodes that PreFilter excluded", "", "1.29.5"
    FILTERED_OUT_MESSAGE = (
        "Excluded nodes are reported as filtered out",
        "1.29.5 1.30",
        "1.29.6 1.30.2",
    )

    # 1.30
    INIT_IMAGES_SCORE = "Init containers' images count in ImageLocality", "1.30"
    EMPTY_PREFILTER_RESULT_IS_UNRESOLVABLE = (
        "No preemption is tried if PreFilter excludes every node",
        "1.30",
    )

    # 1.31
    SELINUX_ENGINE_TYPE = "Pod Security allows the SELinux type container_engine_t", "1.31"
    AFFINITY_LABEL_KEYS = "Pod affinity has matchLabelKeys and mismatchLabelKeys", "1.31"
    PORTWORX_MIGRATION = "In-tree Portworx volumes count against the CSI driver's limit", "1.31"
    ATTRIBUTES_CLASS_MATCHED = "A claim and its volume must have the same attributes class", "1.31"
    CINDER_LIMITS = "A profile can enable CinderLimits", "", "1.31"
    IN_TREE_VOLUME_LIMITS = "In-tree disks have limits on a node without a CSINode", "", "1.31"

    # 1.32
    SAFE_BUFFER_SYSCTLS = "Pod Security allows tcp_rmem and tcp_wmem", "1.32"
    ALLOCATABLE_VOLUME_LIMITS = "A node's allocatable can state an attach limit", "", "1.32"
    VOLUME_HOSTNAME_AS_NODE_NAME = (
        "A bound volume's hostname affinity is also read as node names",
        "",
        "1.29.11 1.30.7 1.31.3 1.32",
    )
    VICTIMS_SORTED = (
        "Preemption compares nodes by their most important victim, whatever the budgets",
        "1.29.11 1.30.7 1.31.3 1.32",
    )
    BETA_DEVICE_API = "A cluster can turn on device claims in a form that podfit reads", "1.32"
    IN_TREE_LIMIT_PLUGINS = "A profile can enable EBSLimits and its like", "", "1.32"
    PREFILTERED_NODES_COUNTED = "The event counts the nodes that PreFilter excluded", "1.32"
    ATTACHMENTS_COUNT = "A VolumeAttachment without a pod takes up an attach slot", "1.32"
    SIDECARS_ADD_TO_SCORE = "Running sidecars add to their pod's size when nodes are ranked", "1.32"

    # 1.33
    ADMIN_ACCESS_LABEL = "Admin access to devices needs a label on the namespace", "1.33"
    ALLOCATE_ALL_REQUIRES_DEVICE = "A request for all devices needs at least one", "1.33"
    ALLOCATE_ALL_BACKTRACKS = "The search goes on after a request for all devices fails", "1.33"
    AFFINITY_VALUES_VALIDATED = "Required node affinity takes only valid label values", "1.33"
    BALANCE_SKIPS_BEST_EFFORT = "A pod without requests gets no score for balance", "1.33"
    VOLUME_CONFLICT_MESSAGE = 'The event says "volume node affinity conflict"', "", "1.33"

    # 1.34
    PROBE_HOSTS_FORBIDDEN = "Pod Security forbids a host in probes and lifecycle hooks", "1.34"
    DYNAMIC_RESOURCES = "Pods claim devices through resource.k8s.io/v1", "1.34"
    ADMIN_ACCESS_LABEL_RENAMED = (
        "The label for admin access is resource.kubernetes.io/admin-access",
        "1.34",
    )
    ALLOCATE_ALL_ROLLS_BACK = "A failed request for all devices releases its devices", "1.34"
    ADMIN_ACCESS_DEVICE_UNIQUE = "A claim gets a device only once, even with admin access", "1.34"
    POD_LEVEL_RESOURCES = "A pod can have requests and limits of its own", "1.34"
    VOLUME_ATTRIBUTES_CLASS = "Claims and volumes can name a VolumeAttributesClass", "1.34"
    SPREAD_LABEL_KEYS_MERGED = "A spread's matchLabelKeys are merged into its selector", "1.34"
    SIDECAR_HOST_PORTS = "Sidecars' host ports count", "1.33.6 1.34"
    UNDERSIZED_NODE_IS_UNRESOLVABLE = "Preemption skips a node that is smaller than the pod", "1.34"
    NAMESPACE_SELECTOR_ON_NO_LABELS = (
        "An incoming pod's namespaceSelector selects every namespace if it matches empty labels",
        "1.34",
    )
    CONTAINER_RESTART_FIELDS = "A container's restartPolicy is dropped, and not refused", "1.34"
    SAME_CLAIM_NAME_MESSAGE = (
        'The event says "PersistentVolumeClaim with the same name"',
        "",
        "1.34",
    )
    TAINT_IN_MESSAGE = "The event names each node's first untolerated taint", "", "1.34.2"

    # 1.35
    USER_NAMESPACES_RELAX_SECURITY = "Pod Security allows root in a user namespace", "1.35"
    CONTAINER_RESTART_RULES = "Any container can have a restartPolicy, and rules for it", "1.35"
    IMAGE_VOLUMES = "A pod can mount an image", "1.35"
    COMPLETE_DEVICE_POOLS = "Devices of an incomplete or invalid pool are skipped", "1.35"
    FIRST_AVAILABLE_SCORED = "A node scores for the first choices of firstAvailable", "1.35"

    # 1.36
    BALANCE_SCORES_CHANGE = "The score for balance is by how much the pod improves it", "1.36"
    IMAGE_VOLUMES_SCORE = "Mounted images count in ImageLocality", "1.36"
    NODE_DECLARED_FEATURES = "RestartAllContainers needs a node that declares it", "1.36"
    ALLOCATE_ALL_IN_ANY_SUBREQUEST = (
        "A later entry of firstAvailable can get all its devices",
        "1.36",
    )
    CONSUMABLE_CAPACITY = "Claims can share a device, and each consume some of it", "1.36"
    DEVICES_TRIED_IN_ORDER = "The allocator tries each set of devices in one order only", "1.36"
    DEVICE_TAINTS = "A device can have taints, which a request must tolerate", "1.36"
    EXTENDED_RESOURCES_BY_CLAIM = "A DeviceClass can supply an extended resource", "1.36"
    PARTITIONABLE_DEVICES = "Devices can be partitions that draw on shared counters", "1.36"
