"""The messages of `podfit plan --add`, `--roll` and `--shrink`."""

# Invalid options
NODE_COUNT_OUT_OF_RANGE = "the number of nodes to add must be from 1 to {limit:,}"

# Templates for new nodes
UNKNOWN_INSTANCE_TYPE = (
    'the input has no instance type "{name}"{suggestion} To supply it, add a file with kind: '
    "InstanceType, or the output of a command such as aws ec2 describe-instance-types"
)
INSTANCE_TYPE_NOT_OFFERED = "{instance_type} is not offered in {zone}, where {node} is"
INSTANCE_TYPE_ESTIMATED = "No node is a {instance_type} yet, so its allocatable is an estimate."
EMPTY_NODE_POOL = (
    "NodePool {pool} has no node to copy, and Karpenter adds its nodes by itself; leave out "
    "--add to see which"
)
UNKNOWN_TEMPLATE = 'the input has no node, pool or instance type "{name}"{suggestion}'
SERVERLESS_TEMPLATE = "{node} is made for its pod, and nobody can add one like it"
LABELS_COPIED = "The new nodes have the labels of {source}."
GROUP_SIZE_UNKNOWN = "the input does not tell how large the nodes of {group} are"
GROUP_SIZE_ESTIMATED = "The allocatable of {group} is an estimate."

# Rolls
NEGATIVE_SURGE = "the surge must not be negative"
SERVERLESS_ROLL = 'the nodes of "{target}" are made for their pods, and have no pool'
SURGE_FIX_SUMMARY = "Roll with {nodes}"
SURGE_FIX_TRADEOFF = "It costs one more machine while the roll lasts."
STATIC_POD_UNKNOWN = "the input does not show whether a new node starts static pod {pod}"

# Missing input about what depends on a node
HOST_PATH_UNKNOWN = "the input omits the hostPath of {pod}, which may hold data"
VOLUME_NODE_UNKNOWN = "the input does not show which node has the data of volume {volume}"
MISSING_VOLUMES_CONSEQUENCE = "a node may hold the data of a local one"
MISSING_CRON_JOBS_CONSEQUENCE = "one may be left without an eligible node"
KIND_FORBIDDEN = "RBAC forbids listing {kinds}, and {consequence}"
KIND_INCOMPLETE = "the input lacks some {kinds}, and {consequence}"
KIND_ABSENT = "the input has no {kinds}, and {consequence}"

# Why a shrink keeps a node
KEPT_PODS_UNKNOWN = "the input does not give all of its pods"
KEPT_CONTROL_PLANE = "it is a control-plane node"
KEPT_SERVERLESS = "it is made for its pod, and is deleted with it"
KEPT_NODE_ANNOTATION = "it has the annotation {annotation}"
KEPT_POD_ANNOTATION = "{pod} has the annotation {annotation}"
KEPT_MARGIN = (
    "the headroom is needed, as podfit stays {margin} short of the {bound:,} that could be removed "
    "by the totals of resources"
)
KEPT_BUDGET = "PodDisruptionBudget {budget} refuses to evict {pod}: {cause}"
KEPT_UNMANAGED_POD = "no controller would recreate {pod}"
KEPT_UNSCHEDULABLE_POD = "{pod} would not be rescheduled: {cause}"
KEPT_PREEMPTION = "its pods would preempt {pod}"
KEPT_REPLACEMENT_UNKNOWN = "the input does not say whether {pod} would be replaced"

# What is lost when a node is deleted
MORE_LOSSES = "; and {count:,} more"
LOSS_LOCAL_VOLUME = "it holds the data of local PersistentVolume {volume}{claim}"
LOSS_HOST_PATH = "it holds the hostPath data of {kind} {name} in {path}"
LOSS_STATIC_POD = "it runs static pod {pod}, and no remaining node does"
LOSS_VOLUME_TOPOLOGY = "no remaining node can attach PersistentVolume {volume}{claim}"
LOSS_IDLE_WORKLOAD = "no remaining node can run the pods of {kind} {name}"
