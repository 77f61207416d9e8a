"""The text of fixes, non-fixes and fallback hints."""

# Summaries
AND = ", and "
REMOVE_GATES = "Remove the scheduling gates"
REMOVE_GATES_TRADEOFF = "The pod no longer waits for the controller that set the gates."

# Side effects
PREEMPTS = "It preempts {pods}."
PREEMPTS_AGAINST_BUDGET = "It preempts {pods}, against disruption budget {budgets}."
STRANDS = "No node is then left for the replacement of {pods}."
RUNNING_REPLICA = "running replica"
RESTARTS = "It restarts {replicas}."
RESTARTS_NOT_SIMULATED = "It restarts {replicas}, and podfit has not simulated that rollout."
REQUEUE_DELAY = "The scheduler can take five minutes to notice that an old pod has gone."
VIOLATES_BUDGET = (
    "During the rollout, fewer replicas run than disruption budget {budgets} asks for."
)

# Fixes in a plan
NEXT_UPDATE_DEADLOCKS = "All replicas are then placed, but the next update deadlocks."
OUTAGE_PARTLY_FIXED = "That helps {resolved:,} of the {total:,} pods."
OUTAGE_FIXED = "Every pod then keeps running or moves."

# `explain --fix`
MANIFEST_REQUIRED = (
    "--fix needs your manifest, given with -f: "
    "podfit keeps only the scheduling fields of a cluster's objects"
)

# Hints, non-fixes, and notes on applying a fix
POOL_MAY_ADD_NODE = "A node may then come from pool {pool}, but the input does not tell."

CHANGE_HELM_VALUES = "Make the same change in its Helm values, or an upgrade may undo it."
DEPLOYMENT_PAUSED = (
    "The Deployment is paused, so the change needs kubectl rollout resume. That also rolls out "
    "every other change made since the pause."
)
DEPLOYMENT_MAY_BE_PAUSED = (
    "If the Deployment is paused, which the input does not show, also resume its rollout."
)
DELETE_PENDING_POD = "Then delete the Pending pod, which its {kind} does not replace by itself."
PAUSED_APPLY_FIRST = "{paused} Apply the manifest first."
RERUN_JOB = "Only new Jobs get the change, so {jobs} must be deleted and another started. {details}"
APPLY_FIRST = " Apply the manifest first."
SAVE_MANIFEST_FIRST = "{note} First save the changed {kind}, and no other object, as {file}."
RECREATE = "The {kind} must be deleted and created again. {details}"
CHANGE_OWNER = "{owner} makes this pod, so make the change where that is defined."
CHANGE_TEMPLATE = "The change goes into the pod template of {owner}."

MANAGED_ADD_ON = (
    "The cluster's add-on manager would undo an edit of {workload}. If the add-on's own "
    "settings allow it, {change}."
)
GENERATED_WORKLOAD = (
    "{workload} is generated from {source}, and an edit of it would be undone. Make the change "
    "in the {kind}: {change}."
)
ADD_POOL = "Add a pool that suits the pod, or change the closest one, {pool}: {reason}."
ADD_NODE_WITH_RESOURCE = "Add a node that has at least {amount} of {resource} free."
ADD_NODE_WITH_LABEL = "Add a node that has {label}."
ADD_NODE_IN_DOMAIN = "Add a node in a {key} where no pod with {selector} runs yet."
VOLUME_OF_CLAIM = 'the volume of claim "{claim}"'
ADD_NODE_FOR_VOLUME = "Add a node in the zone of {volume}: {topology}."
POOL_PER_ZONE = " With a pool in each zone, the autoscaler can add one there."
KARPENTER_NODE_NEEDED = (
    "The pod needs a further node with {resource}, which only Karpenter can add. The limits and "
    "the status of its NodePool say why it has not."
)
DEVICE_NODE_NEEDED = "The pod needs a node with enough {resource} free: add one, or free one."
OTHER_NODE_NEEDED = (
    "The pod needs a node without the problem of the closest one, {node}: {reasons}."
)

LOWER_MAIN_REQUEST = "Lower the main containers' {resource} request"
STILL_PENDING = "Still Pending. On {node}: {reasons}."
POD_TIED_TO_NODE = "No further node would help: the pod is tied to {node}."
NO_NODE_TYPE_HELPS = "No further node of any existing kind would help. On one {node}: {reasons}."

RECREATION_SAFEGUARDS = (
    "The commands save the old manifest in a new podfit-backup directory, and delete nothing "
    "unless the API server accepts the replacement in a dry run."
)
JOB_RESTARTS = (
    "The Job starts from the beginning, so finished work runs again. Its pods are deleted with "
    "their logs and emptyDir data, and so is every other object that it owns."
)
POD_DATA_LOST = "Its logs and emptyDir data are lost, and so is any object that it owns."
OWNED_OBJECTS_DELETED = "Any object that it owns is deleted with it."
EPHEMERAL_CLAIMS_DELETED = "That includes the claims of ephemeral volumes, with their data."
POD_SECURITY_UNCHECKED = (
    'The namespace enforces the Pod Security level "{level}", which podfit does not evaluate: '
    "the dry run decides."
)
