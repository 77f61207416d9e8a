"""The message templates of `diagnosis/`."""

# Fields that webhooks inject.
RUNNING_PODS = "Its running pods"
OTHER_PODS = "Other pods in {namespace}"
INJECTED_FIELDS = (
    "{pods} have {fields}, which the template lacks. The new pods are judged with that."
)
SIDECAR_SIZE_UNKNOWN = (
    "Warning: {mesh} is asked to inject {container}, and there is no pod to learn its size "
    "from. The new pods are judged without it, and will need more room."
)
INJECTED_REQUESTS = 'requests for "{container}"'
INJECTED_SELECTOR = "the selector {label}"
EVERY_TAINT = "every taint"
INJECTED_TOLERATION = "a toleration for {key}"
INJECTED_SPREAD = "a spread over {topology_key}"
INJECTED_AFFINITY = "an affinity"
INJECTED_PRIORITY_CLASS = "priority class {name}"
INJECTED_RUNTIME_CLASS = "runtime class {name}"

# Which pod represents a workload.
POD_OF_CUSTOM_RESOURCE = (
    "It is one pod of {resource}; podfit plan judges them all, with any claims."
)
NEXT_POD = "Its next pod is {name}."
NEXT_POD_AFTER_SCALE_UP = "No replica lacks a node, so this is the pod that scaling up would add."
DAEMON_SKIPS_TAINTED_NODES = "It makes no pod for {nodes}. To run there too, tolerate {taints}."
DAEMON_MATCHES_NO_NODE = "No node suits its selector and tolerations, so it creates no pod at all."
DAEMON_POD_NODE = "It runs a pod on each of {node_count}; this is the one for {node}."
DAEMON_OTHER_FULL_NODES = " There is no room on {nodes} either."

# Custom resources that are not evaluated.
RESOURCE_NOT_EVALUATED = (
    "{resource} is not judged: {reason} (give the workloads that it makes in its place)"
)
OPERATOR_MAY_ADD_CONTAINERS = (
    "Its operator writes its pods, and may add containers that are not counted here."
)
NO_POD_TEMPLATE = "it has no pod template of its own"

# Why a pod is not created, scheduled or replaced.
OTHER_REJECTIONS = "{nodes_refuse} it for other reasons"
NO_NODES = "there is no node"
API_SERVER_REJECTS = "the API server refuses it: {path}: {cause}"
GATED = "it has scheduling gates"
VOLUME_EXCLUDES_NODES = ". It cannot use {nodes}, as {reason}"
SCALE_UP_UNKNOWN = "An autoscaler may add a node"
NO_POOL_SCALES_UP = "No pool adds a node for it"
VOLUME_IN_FAILED_ZONE = "its volume is in the {state} zone"
VOLUME_ON_FAILED_NODE = "its volume is on the {state} node"
SPREAD_COUNTS_FAILED_ZONE = "its spread still counts the {state} zone"
SPREAD_COUNTS_FAILED_NODES = "its spread still counts the {state} nodes"
PENDING_POD_COMPETES = "{pod} is Pending and could take its place first, and no other node fits"
WAITS_FOR_POD = "its StatefulSet waits for {pod}"
VOLUME_ATTACHED_ELSEWHERE = (
    'the ReadWriteOnce claim "{claim}" is attached to {node}, so a pod on another node cannot '
    "start (Multi-Attach error)"
)
ROLLOUT_PAUSED = "the Deployment is paused, so its new template is not rolled out"
NODE_UNAVAILABLE = (
    "its pod on the unreachable node {node} stays Terminating and counts against maxUnavailable, "
    "until that node recovers or is deleted"
)
MIN_AVAILABLE_BLOCKS = "no old pod may be deleted, as {pods} must stay available"
JOB_FAILS_BY_POLICY = "{job} fails and makes no other pod, as its podFailurePolicy says so"
JOB_EXCEEDS_BACKOFF_LIMIT = "{job} fails and makes no other pod, as its backoffLimit is {limit}"
NEEDS_FORCE_DELETE = "it stays Terminating, and is replaced only once you delete it by force"
NEVER_EVICTED = "it tolerates an unreachable node for ever, so it is never evicted"
TEMPLATE_NAMES_NODE = "its template names {node}, so its replacement returns there"
TOLERATES_NODE_TAINT = "it tolerates the node's taint, so its replacement can land on the same node"
NO_CONTROLLER = "no controller recreates it"

# Misspelled names.
DID_YOU_MEAN = "; did you mean {names}?"

# A node whose pods may not be running.
NODE_NOT_IN_INPUT = "node {node} is not in the input, so its pods may not be running"
NODE_UNREACHABLE = "node {node} is unreachable, so its pods may not be running"
