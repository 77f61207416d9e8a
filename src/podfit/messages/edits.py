"""Summaries of edits, and the trade-off that each one states in `Edit.tradeoff`."""

# Node labels, selectors and node affinity
LABEL_NEW_NODE = "Label it {labels}"
LABEL_NODE = "Label {node} {labels}"
LABEL_OVERWRITTEN = "It stops being {labels}, which other pods may select on."
LABEL_NOT_PERSISTENT = (
    "Do this only if the label describes the node. A replacement node will not have it."
)
CORRECT_SELECTOR = "Select {corrected}: no node has {original}"
IMAGES_MUST_MATCH = "It starts there only if its images are built for those nodes too."
DROP_SELECTOR = "Drop {label} from the nodeSelector"
ANY_LABEL_VALUE = "The pod may run on nodes with any {key}, or none."
SOFTEN_NODE_AFFINITY = "Make the node affinity for {requirements} preferred, not required"
DROP_EMPTY_TERM = "Drop the empty node affinity term"
UNMATCHED_NODES_ALLOWED = "The pod may run on nodes that do not match."
DROP_PREFERENCE = "Drop the preference for {requirement}"
CORRECT_TOPOLOGY_KEY = "Use the topology key {corrected}: no node has {original}"

# Cordons and taints
UNCORDON = "Uncordon {nodes}"
NODE_WAS_CORDONED = "Somebody cordoned it for a reason, and other pods will land there too."
NODES_WERE_CORDONED = "Somebody cordoned them for a reason, and other pods will land there too."
CORRECT_TOLERATION = "Tolerate {taint}, which the toleration for {toleration} misses"
TOLERATION_OMITTED = (
    "Every node that the pod asks for has this taint, so the toleration was left out."
)
TOLERATE = "Tolerate {taint}"
COMPETES_WITH_CONTROL_PLANE = "The pod would compete with the API server and etcd."
USES_RESERVED_NODES = "The pod may use nodes that were set aside for other work."
REMOVE_TAINT = "Remove the taint {taint} from {node}"
NODE_OPEN_TO_ALL = "Any pod may then land there."

# Requests and host ports
CORRECT_MEMORY_UNIT = "Write memory: {corrected}: no node comes near {original}"
MAY_NEED_LARGER_NODE = "If the pod really needs {amount}, it needs a larger node instead."
CORRECT_CPU_UNIT = "Write cpu: {amount}m: without its unit, {amount} asks for whole cores"
CORRECT_RESOURCE_NAME = "Ask for {corrected}: no node has {original}"
POD_REDUCTION = "the whole pod to {amount}"
INIT_CONTAINER_REDUCTION = 'init container "{name}" to {amount}'
CONTAINER_REDUCTION = 'container "{name}" to {amount}'
LOWER_REQUEST = "Lower the {resource} request of {reductions}"
SHARE_RESERVED = (
    "Only {share:.0%} of the {resource} that the pod asked for is then reserved for it."
)
LESS_RESERVED = "Less {resource} is then reserved for the pod than it asked for."
DROP_REQUEST = "Ask for no {resource}"
NOTHING_RESERVED = "No {resource} is then reserved for the pod."
CLIENTS_NEED_NEW_PORT = "Its clients must use the new port."
LISTENER_NEEDS_NEW_PORT = (
    "The program must be told to listen on the new port, and its clients to use it."
)
MOVE_HOST_PORT = "Move host port {old} to {new}"

# Pod affinity and topology spread
SOFTEN_POD_AFFINITY = "Make the affinity to {selector} preferred, not required"
MAY_RUN_APART = "The pod may run apart from those pods."
SOFTEN_ANTI_AFFINITY = "Make the anti-affinity to {selector} preferred, not required"
MAY_RUN_TOGETHER = "The pod may run beside those pods."
ADD_TERM_NAMESPACE = (
    "List namespace {namespace} in the affinity term: the pods with {selector} are there"
)
CORRECT_POD_SELECTOR = "Select pods with {key}={corrected}: none has {key}={original}"
SOFTEN_SPREAD = "Make the spread over {key} ScheduleAnyway"
SPREAD_MAY_BE_UNEVEN = "The spread becomes a preference, so replicas may be spread unevenly."
DROP_MIN_DOMAINS = "Drop minDomains from the spread over {key}"
FEWER_DOMAINS = "Replicas may run in fewer domains."
OVERRIDE_DEFAULT_SPREAD = (
    "Give the pod its own ScheduleAnyway spread over {key}, in place of the profile's"
)
DEFAULT_SPREADS_DISABLED = (
    "None of the profile's default constraints then applies, so the spread may be uneven."
)
HONOR_TAINTS = (
    "Set nodeTaintsPolicy: Honor, so that the spread over {key} stops counting tainted {nodes}"
)
HONOR_NODE_AFFINITY = "Set nodeAffinityPolicy: Honor on the spread over {key}"
ONLY_SELECTED_NODES_COUNT = "Only nodes that the pod selects then count."
SPREAD_PER_REVISION = "Add {label} to the matchLabelKeys of the spread over {key}"
REVISIONS_SPREAD_SEPARATELY = "Each revision is then spread on its own."
LOWER_MIN_DOMAINS = "Lower minDomains of the spread over {key} to {domain_count}"
NO_WAIT_FOR_DOMAINS = "Replicas no longer wait for more domains."
RAISE_MAX_SKEW = "Raise maxSkew of the spread over {key} to {skew}"
SKEW_ALLOWED = "One domain may have {skew} more pods than another."

# Claims and volumes
USE_EMPTY_DIR = 'Make volume "{volume}" an emptyDir'
DISK_LOST = "The pod loses its disk: it starts without its data, and keeps none."
CORRECT_CLAIM_NAME = 'Use claim "{corrected}": there is no "{original}"'
CREATE_CLAIM = 'Create claim "{claim}" in class "{storage_class}"'
CLAIM_SIZE_IS_PLACEHOLDER = (
    "It starts empty, and 1Gi is a placeholder: write the size that the pod needs."
)
CLASS_IS_IMMUTABLE = "A claim's class cannot be changed: delete the claim, and create it again."
NO_DATA_LOST = "It has no volume yet, so no data is lost."
SET_STORAGE_CLASS = 'Give claim "{claim}" the class "{storage_class}"'
CREATE_VOLUME_OF_CLASS = (
    'Create a {size} volume of class "{storage_class}" on {node} for claim "{claim}"'
)
CREATE_VOLUME = 'Create a {size} volume on {node} for claim "{claim}"'
LOCAL_PATH_REQUIRED = (
    "The directory {path} must exist on the node, and the data is tied to that node."
)
REBIND_VOLUME = (
    'Give the Released volume "{volume}" to claim "{claim}": its claimRef is still that of a '
    "deleted claim"
)
OLD_DATA_REUSED = "The pod gets the data that the deleted claim left."

# Device claims
SPEC_IS_IMMUTABLE = "A {kind} cannot be edited, so it is deleted and created again."
PENDING_PODS_RECREATED = "Pending pods must be created again, to get new claims."
COUNTS_AGAINST_BACKOFF_LIMIT = "A Job counts each deleted pod against its backoffLimit."
DROP_DEVICE_SELECTOR = "In {claim}, stop asking for {conditions}"
DEVICE_MAY_NOT_SUIT = "The pod may get a device that does not suit it."
LOWER_DEVICE_COUNT = "In {claim}, ask for {devices}, not {original}"
FEWER_DEVICES = "The pod gets fewer devices."
DROP_DEVICE_CONSTRAINTS = "In {claim}, drop the constraints"
DEVICES_UNCONSTRAINED = "The pod's devices may not work well together."
CORRECT_DEVICE_CLASS = 'In {claim}, use DeviceClass "{corrected}": there is no "{original}"'
GUARD_DEVICE_SELECTOR = 'In {claim}, pass over the devices that have no "{key}"'
CORRECT_DEVICE_CLAIM = 'Use {kind} "{name}" for claim "{entry}"'
ALLOW_ADMIN_ACCESS = "Label namespace {namespace} with {label}=true"
ADMIN_ACCESS_RISK = "Whoever can create claims in it can then reach devices that other pods use."

# Deletion and preemption of running pods
VICTIMS_RECREATED_ON_NODE = (
    "{pods}: {owner} creates it again at once, and must be changed or removed first."
)
VICTIMS_TERMINATING = "{pods}: already terminating."
VICTIMS_NOT_RECREATED = "{pods}: no controller creates it again."
VICTIMS_OWNER_UNKNOWN = "{pods}: the input does not say whether a controller brings it back."
VICTIM_REPLACED = "{owners} makes a replacement, which needs a node too."
VICTIMS_REPLACED = "The replacements, by {owners}, need nodes too."
BUDGET_REFUSES_EVICTION = "Disruption budget {budgets} would refuse to let it be evicted."
DELETE_PODS = "Delete {pods}"
SET_PRIORITY_CLASS = "Give it priority class {name} ({value})"
OUTRANKS_OTHER_PODS = "It will outrank lower-priority pods from now on."

# New nodes
IN_ZONE = "in {zone}"
LIKE_NODE = "like {node}"
LIKE_NODE_WITH_DETAILS = "like {node} ({details})"
COUNT_IN_ZONE = "{node_count} in {zone}"
NODES_BY_ZONE = "{nodes} like {template}: {zones}"
ADD_NODE = "Add a node {description}"
ADD_NODES = "Add {nodes}"
COSTS_ONE_MACHINE = "It costs a machine."
COSTS_MACHINES = "It costs {machines}."

# Rollouts, replicas and quotas
ROLLOUT_DEADLOCK = "A new pod has no node until an old one is deleted. {tradeoff}"
PARTLY_AVAILABLE_IN_UPDATE = "An update runs with {available} of {replicas} available."
ONLY_REPLICA_DOWN_IN_UPDATE = "The only replica is down during an update."
DISABLE_SURGE = "Set maxSurge: 0 and maxUnavailable: {unavailable}"
ANTI_AFFINITY_PER_REVISION = "Add matchLabelKeys: [{label}] to the anti-affinity"
REVISIONS_MAY_COLOCATE = "An old pod and a new one may be together during an update."
RESUME_ROLLOUT = "Resume the Deployment's rollout"
COLOCATE_REPLICAS = "Keep the replicas on one node, with a required pod affinity"
REPLICAS_SHARE_NODE = "The replicas write to one disk at once, and all stop if their node fails."
USE_RECREATE = "Use the Recreate strategy"
ALL_DOWN_IN_UPDATE = "All replicas are down during an update."
DAEMON_DOWN_IN_UPDATE = "Each node is without the pod for a moment."
DELETE_PENDING_POD = "Delete the Pending pod {pod} after the apply"
DELETE_OUTDATED_PODS = "Delete {pods}, so that it is created again from the current template"
PENDING_POD_NOT_REPLACED = (
    "The template has been changed since, but the controller does not replace a Pending pod."
)
SCALE_DOWN = "Scale it down to the {replicas} that it runs now"
SCALED_BELOW_DESIRED = (
    "No replica waits any longer, but the workload is smaller than was asked for."
)
RAISE_QUOTA = 'Raise {resource} of ResourceQuota "{quota}" to {amount}'
NAMESPACE_MAY_GROW = "The namespace may take more of the cluster."
SET_REPLICAS = "Run {replicas}"
FEWER_THAN_DESIRED = "The workload is smaller than you wanted."

# cluster-autoscaler's node groups
RAISE_ZONAL_GROUP_SIZE = "Raise the maximum size of {group} from {old} to {new} in each zone"
RAISE_GROUP_SIZE = "Raise the maximum size of {group} from {old} to {new}"
TAG_TEMPLATE_LABEL = "Tag the template of {group} with the label {key}={value}"
TAG_SETS_NO_LABEL = "The group's nodes must really get that label, as the tag does not set it."
TAG_TEMPLATE_RESOURCE = "Tag the template of {group} with {amount} of {resource}"
TAG_SETS_NO_RESOURCE = (
    "The group's nodes must really have that much. If they have more, give the real amount."
)

# Karpenter's NodePools
RAISE_POOL_LIMIT = "Raise the {resource} limit of {pool} from {old} to {new}"
COSTS_MACHINES_OF_TYPE = "It costs {machines}, such as {instance_type}."
LOWER_MIN_VALUES = "Lower minValues for {key} to {value_count} in {pool}"
FEWER_FALLBACK_TYPES = "Its launches have fewer types to fall back on."
WIDEN_POOL = "Allow {labels} in {pool}"
POOL_WIDENED_FOR_ALL = "The pool may then launch such nodes for any of its pods."
LABEL_POOL = "Give the nodes of {pool} the label {label}"
POOL_NODES_REPLACED = "Karpenter then replaces the nodes that the pool has."
NODE_POOL = "NodePool {name}"
NODE_POOL_COPY = "a copy of NodePool {name}"
BUILT_IN_POOL_IS_IMMUTABLE = "The cloud lets nobody change its built-in pools."

# Disruption budgets
DELETE_BUDGET = "Delete disruption budget {budget}"
ONE_BUDGET_REMAINS = "Only {budget} protects those pods then."
LOWER_BUDGET = "Lower disruption budget {budget} to minAvailable: {min_available}"
ONE_POD_DOWN_IN_DRAIN = "One of its pods at a time is then down; set the budget back afterwards."
ALL_DOWN_IN_DRAIN = "Its pods are then down until they have moved; set the budget back afterwards."
ALLOW_UNREADY_EVICTION = "Set unhealthyPodEvictionPolicy: AlwaysAllow on disruption budget {budget}"
UNREADY_PODS_UNPROTECTED = "Pods that are not ready can then always be evicted."
RUNS_EXTRA_PODS = "It runs {pods}, until you scale it back."
SCALE_UP = "Scale {workload} to {replicas}"
RAISE_SCALER_MINIMUM = "Raise {fields} of {scaler} to {replicas}"
