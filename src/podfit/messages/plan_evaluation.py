"""The notes and errors of the planner, its tie-break checks and its shrink search."""

TOO_LARGE_FOR_TIE_BREAKS = (
    "{subject} is too large to try other tie-breaks, and its pods may compete for nodes"
)
POD_NOT_EVICTED = "it is still on the node when the drain ends"
DAEMON_PODS_DELETED = "The update deletes its pods from {nodes} that it no longer selects."
DAEMON_SET_SELECTS_NO_NODE = "The update selects no node, so it deletes all its pods."
REPLICAS_NOT_READY = (
    "{workload} has {ready_count} of {desired_count} replicas ready after the apply, and whether "
    "the others become ready is unknown"
)
BUDGET_MAY_REQUIRE = "require more replicas"
ORIGINAL_UNKNOWN = "{workload} may exist already, and its update may be refused"
CONTROLLERS_UNKNOWN = "whether the controllers of {pods} replace them is not in the input"
INSTALL_DEPENDS_ON_TIES = (
    "The outcome depends on ties, which the scheduler breaks by chance. In another run {outcomes}."
)
PREEMPTED_POD_UNSCHEDULABLE = "a preempted pod is not rescheduled"
DEPENDS_ON_POD_ORDER = "The outcome depends on which pods come first. Applied at once, {outcomes}."
DEPENDS_ON_TIMING = (
    "The outcome depends on the timing. Applied while pods are still starting or terminating, "
    "{outcomes}."
)
OTHER_WORKLOAD_LOSES_POD = "another workload ends with fewer running pods"
DEPENDS_ON_INSTALL_ORDER = "The outcome depends on the order. Installed in reverse, {outcomes}."
FAILURE_COUNT = "How many pods fail"
OUTAGE_DEPENDS_ON_TIES = (
    "{subject} depends on ties, which the scheduler breaks by chance: from {minimum} to "
    "{maximum} pods were not rescheduled or could not be evicted."
)
REPLICAS_PLACED = "{workload} gets {placed} of {desired} scheduled"
REPLICAS_PLACED_WITH_ROLLOUT = "{placed} and a rollout that {rollout}"

REPLICA_NOT_REPLACED = "it is no longer ready, and no ready pod replaces it"
STARVED_POD = "it runs only without this change"


GROUP_BELOW_MINIMUM = (
    "That leaves node group {group} with {nodes}{zone}, so first lower its minimum size, which "
    "is {minimum:,}."
)

DEPENDS_ON_ORDER_PREFIX = "depending on the order in which pods are scheduled, "
