"""The message templates of `podfit event`, and of the comparison with recorded events."""

# Comparison of the scheduler's message with podfit's result.
AGREES_VERBATIM = "The scheduler's own message agrees, word for word."
CLUSTER_CHANGED = "The cluster has probably changed since."
AGREES_NODE_FITS = (
    "The scheduler's own message agrees that a node fits: the pod is held up by {reasons}."
)
AGREES_GATED = "The scheduler's own message agrees that the pod is gated."
AGREES_NO_NODE_FITS = (
    "The scheduler's own message agrees that no node fits. The input has too little to compare "
    "the reasons."
)
AGREES_TRUNCATED = "The scheduler's own message agrees as far as it goes: its end is cut off."
AGREES_SAME_REASONS = "The scheduler's own message agrees: the same reasons, in other words."
UNKNOWN_REASONS = "reasons not given"
DIFFERS_WAS_GATED = "The pod was gated when the scheduler last saw it."
DIFFERS_WAS_NOT_GATED = "The pod was not gated when the scheduler last saw it."
DIFFERS_NODE_FOUND = "The scheduler found a node, and podfit finds none free."
DIFFERS_POD_FITS = "The scheduler refused the pod over {reasons}, and podfit finds that it fits."
DIFFERS_POD_MAY_FIT = (
    "The scheduler refused the pod over {reasons}, and podfit cannot confirm that."
)
DIFFERS_NODE_COUNT = "The scheduler saw {observed_nodes}, and the input has {total:,}."
DIFFERS_NO_VICTIMS = "The scheduler found no pods to evict, and podfit does."
DIFFERS_VICTIMS_FOUND = "The scheduler found pods to evict, and podfit finds none."
DIFFERS_REASONS = "The scheduler's message and podfit's differ on {differences}."
ALL_NODES = "all nodes"
CUSTOM_SCHEDULER = "The pod is for a custom scheduler, {scheduler_name}, whose rules may differ."
CUSTOM_SCHEDULER_LIKELY = (
    "That looks like a custom scheduler: the default one gives no such reason. Give its "
    "configuration with --scheduler-config."
)
NODES_MISSING = "The cluster has changed since, or the input lacks nodes."
INPUT_PARTIAL = (
    "The input lacks some of what the scheduler sees, so its message is the one to trust."
)
VERSION_HAS_OTHER_CHECK = "It comes from another version, which has a check that v{version} lacks."
VERSION_HAS_OTHER_ORDER = (
    "It comes from another version, older than v1.24, whose order of checks may differ; or the "
    "cluster has changed since."
)
VERSION_MAY_DIFFER = "The cluster has changed since, or the cause is that it runs another version."

# What the node counts prove, and what they may hide.
BLOCKER_ON_ONLY_NODE = "In the way on it: {reasons}."
BLOCKER_ON_EVERY_NODE = "In the way on every one: {reasons}."
NEAREST_MISS = "The nearest miss, on {nodes}: {reasons}."
LIKELY_NEAREST_MISS = "The place to start, on {nodes}: {reasons}."
AT_LEAST = "At least {nodes}"
PASSED_AND_FAILED = "{nodes} passed {passed}, and failed on {failed}."
COUNTS_OVERLAP = (
    "The counts for {check} overlap: they are about {nodes}, as one node can have several of "
    "these reasons."
)
COUNTS_EXCEED_TOTAL = (
    "The counts add up to more than {nodes}, so some node is counted twice: removing one of its "
    "reasons leaves the other."
)
CHECK_ORDER_UNKNOWN = (
    "As a rule a node is counted under its first failing check only, and this scheduler's order "
    "may not be today's. Any node may fail more than is shown."
)
TRUNCATED_NODES = ", and with it at least {nodes}"
MESSAGE_TRUNCATED = (
    "The end of the message is missing{truncated_nodes}. An event is cut at 1,024 bytes; the "
    "pod's PodScheduled condition has all of it."
)
NODES_WITHOUT_REASON = (
    "No reason covers {nodes}. Either the paste is incomplete, or the pod is tied to other "
    "nodes by name and this version leaves the rest out."
)
TOLERATION_INSUFFICIENT = (
    "A toleration concerns {nodes} at most, and is not enough: {reasons} is in the way there too."
)
TAINT_HIDES_CHECKS_ON_NODE = (
    "A toleration concerns one node at most. That node was never checked for anything later, "
    "and may have more taints than one."
)
TAINT_HIDES_CHECKS_ON_NODES = (
    "A toleration concerns {nodes} at most. Those were never checked for anything later, and "
    "may have more taints than one."
)
LATER_CHECKS_SKIPPED_ON_NODE = "The node that failed on {failed} was never checked for {skipped}."
LATER_CHECKS_SKIPPED_ON_NODES = (
    "The {nodes} that failed on {failed} were never checked for {skipped}."
)
ALL_LATER_CHECKS = "anything later"
OTHER_CHECKS = "other checks"

# The summary of a message.
SCALE_UP_TRIGGERED = "cluster-autoscaler is adding a node for this pod: waiting may be enough."
NODE_NOMINATED = "Karpenter has a node in mind for this pod: waiting may be enough."
POD_ASSIGNED = "The text also says that the pod was assigned a node, so this may be over."
NEW_NODE_TOO_SMALL = (
    "Even a new node of the group has too little, once its DaemonSets have their share."
)
TEMPLATE_LACKS_RESOURCE = (
    "A new node of the group has too little, or none. A group at zero is judged by a template, "
    "which may lack the resource altogether: tag the template with it, or start one node."
)
PREEMPTION_POLICY_NEVER = "Not tried: the pod's preemptionPolicy is Never."
ALREADY_PREEMPTED = "Not tried: it has evicted pods already, and waits for them to end."
PREEMPTION_PART_MISSING = (
    "It has no preemption part. Unless the paste stops early, the scheduler found pods to "
    "evict, and this one starts when they have ended."
)
NO_NODE_FITS = "No node fits."
NO_NODES = "The cluster has no nodes."
ONLY_NODE_REJECTS = "The only node does not fit."
ALL_NODES_REJECT = "None of {nodes} fits."
REASONS_MISSING = "{summary} The reasons are not in the text."
NO_SCALE_UP = "{autoscaler} will not add a node. In the way: {reasons}."
BLOCKERS = "In the way: {reasons}."
BINDING_BLOCKED = "A node fits. The pod is held up by {reason}."
GANG_INCOMPLETE = "Too few pods of its gang fit, so none of them starts."
NO_NODE_CHECKED = "No node was checked, so the pod may still fit no node once this is fixed."
PREFILTER_BLOCKED = "The pod is held up by {reason}, before any node is tried."
NO_SCALE_UP_WITHOUT_REASON = "{autoscaler} will not add a node, and does not say why."
ONLY_NEW_NODES_COVERED = (
    "It is about nodes that could be added, and says nothing of those that exist."
)
FIRST_REASON_PER_POOL = (
    "Each NodePool gives only its first reason. One NodePool that fits is enough."
)
GROUPS_MAY_BE_AT_MAXIMUM = "Every group may be at its maximum size, or none may be set to scale."
FIRST_REASON_PER_GROUP = (
    "It counts node groups, not nodes, each under its first reason. A group that may not grow "
    "was never checked against the pod."
)
PREEMPTION_IN_PROGRESS = (
    "The scheduler is evicting pods of lower priority{on_node}. This one starts when they have "
    "ended: waiting may be enough."
)
PREEMPTION_FAILED = (
    "Preemption cannot help. This follows from the reasons above, and is not a second problem."
)
PREEMPTION_NOT_HELPFUL = "On {nodes} no eviction could help."
PREEMPTION_NO_VICTIMS = "On {nodes} no pod has a lower priority, so a higher one might help."
PREEMPTION_INSUFFICIENT = "Evicting every lower-priority pod would still leave {reasons}."
STEP_EXPLAIN = "See every reason on every node, and fixes that were tried"
NO_REASON = "no reason is given"
BUDGET_OWNED_BY_OPERATOR = (
    "By the pod's name, {operator} writes that budget, and would undo an edit of it. {advice}"
)
