"""The messages about drains, lost nodes and new nodes."""

# Why a pod has no replacement, or keeps a drain from finishing.
TERMINATING_ON_UNREACHABLE_NODE = (
    "it stays Terminating, as {node} is unreachable, so the drain never finishes"
)
TERMINATING_WITH_FINALIZER = (
    "it is stuck Terminating with finalizer {finalizers}, so the drain never finishes"
)
EVICTIONS_STOPPED = (
    "it is never evicted, as the node lifecycle controller stops evicting while so many nodes "
    "are unready"
)
CONTROL_PLANE_DOWN = "it is never replaced, as the control plane is down"
CONTROL_PLANE_LOSSES = {
    "api-server": "no control plane node remains",
    "etcd-quorum": "etcd loses its quorum",
}

# What leaves a drain undecided.
FINALIZER_PENDING = "the drain waits until a controller removes finalizer {finalizers} from {pod}"
FINALIZERS_UNKNOWN = "{pod} is Terminating, and the snapshot is too old to show its finalizers"
TERMINATION_OVERDUE = "{pod} is Terminating long after its grace period, and the drain waits for it"
NODE_NOT_READY = "{node} is not ready, so its pods may stay Terminating and block the drain"
WEBHOOK_INTERCEPTS = "validating webhook {webhook} intercepts the evictions, and may deny them"
WEBHOOKS_FORBIDDEN = (
    "RBAC forbids listing ValidatingWebhookConfigurations, and a webhook could deny an eviction"
)
WEBHOOKS_MISSING = (
    "{operator} intercepts evictions with a webhook, and the input has no "
    "ValidatingWebhookConfigurations"
)

# What leaves a loss undecided.
ETCD_MEMBERS_UNKNOWN = (
    "at least half of the control plane nodes are down, and etcd loses its quorum if it runs there"
)
NEW_NODE_ZONE_UNKNOWN = "the zone of new node {node} is unknown, and may be the one that is lost"

# Pools.
NODE_POOLS_FORBIDDEN = "RBAC forbids listing Karpenter's NodePools"
NODE_POOLS_MISSING = "Karpenter launched some of the nodes, and its NodePools are not in the input"
SCALE_UP_UNKNOWN = "{reason}, so a new node may be coming"
REPLACEMENT_EXCEEDS_LIMIT = (
    "pool {pool} would exceed its limit on {resource}, so the roll's new nodes may not be "
    "launched (raise the limit{alternative})"
)
WITHOUT_SURGE = ", or plan with --surge 0"
ADDITION_EXCEEDS_LIMIT = (
    "pool {pool} would exceed its limit on {resource}, so the plan omits {nodes} of --add"
)
