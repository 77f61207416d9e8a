"""The messages in the workload and outage results of `podfit plan`."""

# Applying manifests
RAISE_QUOTA = "Raise the quota."
AUTOSCALERS_MISSING = (
    "the HorizontalPodAutoscalers of {namespaces} are not in the input, and one could change "
    "the number of replicas"
)
SCALE_TARGET_MISSING = "{scaler} is not judged: it scales {target}, which is not in the input"
LIVE_FIELDS_KEPT = (
    "kubectl apply keeps what the live {ref} has and its last applied manifest did not: {fields}."
)
LIVE_FIELDS_UNCERTAIN = (
    "the verdict depends on whether the update keeps what the live {ref} has and the manifest "
    "omits: {fields}. It is kept unless the last applied manifest set it"
)

# Custom resources
VOLUME_ASSIGNMENT_UNKNOWN = "podfit cannot tell which of its new pods gets which of its volumes"
TEMPLATE_SOURCE_MISSING = (
    "{resource} is not judged: its template is that of {source}, which is not in the input"
)

# Notes on a workload
MORE_NODES_DO_NOT_HELP = "More nodes of the existing kinds would not help"
POD_PREEMPTED = "A pod of higher priority preempts it."
POD_DELETED_AS_SURPLUS = (
    "Its owner, {owner}, deletes it as surplus. To get more pods, scale the workload."
)
LIVE_REPLICAS_KEPT = "The manifest gives no replicas, so the live count of {replicas:,} stays."
REPLICAS_RESET = (
    "The manifest gives no replicas and the last one did, so kubectl apply resets the count to "
    "1. To keep it, first run {command}"
)
SHARED_CLAIM_HINT = (
    "Replicas on several nodes need a claim each, as in a StatefulSet, or a ReadWriteMany volume."
)
PAUSED_WITHOUT_CHANGE = "It is paused: it scales, but no change to its template is rolled out."
ON_DELETE_KEEPS_PODS = (
    "With OnDelete, a pod gets the new template only when you delete it. The plan assumes that "
    "you delete each in turn."
)
PARTITION_KEEPS_PODS = "With partition {partition}, the update leaves {pods} on the old template."
JOB_SUSPENDED = "It is suspended, so it creates no pod."
OUTDATED_POD_PENDING = (
    "{pod} is Pending with the old template. The StatefulSet keeps it until you delete it."
)
POD_NOT_READY = "{pod} is not ready, and the StatefulSet continues only once it is."

# Rollout strategies
STRATEGY_BLUE_GREEN = "a whole new set of pods starts before any old one is deleted"
STRATEGY_ROLLING_UPDATE = "RollingUpdate, which here allows {surge} and {unavailable} unavailable"
STRATEGY_ON_DELETE = "OnDelete: simulated as if you deleted each pod in turn"
STRATEGY_PARTITIONED = "one pod at a time, from the highest ordinal down to {partition}"
STRATEGY_ORDERED = "one pod at a time, from the highest ordinal down"
STRATEGY_CREATE_FIRST = "each new pod starts beside the old one"
STRATEGY_DELETE_FIRST = "each old pod is deleted first"

# The steps of a rollout that deadlocks
STEP_DELETED = "{pods} deleted{names}"
STEP_CREATED = "{pods} needed{names}, {scheduled_count} scheduled"
STEP_NODES = " (on {nodes})"

# Outages
NO_OTHER_NODE = "no other node is left"
NODES_ALREADY_REMOVED = "The plan has removed {nodes} by then."

# Disruption budgets that block a drain
BUDGET_ONE_HEALTHY = "it needs {needed}, and there is {healthy_count}"
BUDGET_TOO_FEW_HEALTHY = "it needs {needed}, and there are {healthy_count}"
BUDGET_OVERLAP = "more than one budget selects the pod, and then the API server refuses to evict it"
BUDGET_WITHOUT_SCALE = (
    "no controller with replicas tells it how many pods to expect, so it allows nothing"
)
BUDGET_MANAGED_BY_OPERATOR = (
    "{operator} writes budget {budget}, and would undo an edit of it. {hint}"
)
BUDGET_MANAGED_BY_OWNER = (
    "The controller of {owner} writes budget {budget}, and would undo an edit of it. Make the "
    "change in the {kind}."
)

# The effect of deleting lost nodes
MORE_PODS_ARE = ("more pod is", "more pods are")
AFTER_NODE_DELETION = "Once the lost Node objects are deleted, {pods_are} rescheduled."
AFTER_NODE_DELETION_AT_LEAST = (
    "Once the lost Node objects are deleted, at least {pods_are} rescheduled. There are too "
    "many to try them all."
)
AFTER_NODE_DELETION_UNKNOWN = (
    "Once the lost Node objects are deleted, more pods may be rescheduled. There are too "
    "many to try them all."
)
