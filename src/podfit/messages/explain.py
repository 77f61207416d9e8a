"""The message templates of `podfit explain`."""

# The pod's state.
POD_TERMINATING = "It is being deleted, so the scheduler skips it."
QUOTA_EXCEEDED = "{violation}, so the pod is never created."
QUOTA_EXCEEDED_HELP = "Ask for less, or raise the quota."
QUOTA_REQUIRES_VALUE_HELP = "Set it, or let a LimitRange do so."
NODE_NAME_SKIPS_SCHEDULER = (
    "It names its node, so it skips the scheduler: only the kubelet's checks apply."
)
NOMINATED_NODE = "It is nominated to that node, which the scheduler takes without scoring others."
GATED = "waits for scheduling gates: {gates}"
POD_FINISHED = "It has finished: {phase}."
NODE_NOW_REJECTS = "Its node would refuse it now: {reasons}."

# Comparison with cluster-autoscaler's latest event.
AUTOSCALER_REFUSED_BUT_POSSIBLE = (
    "cluster-autoscaler added no node, and podfit finds that one can come now. The cluster has "
    "changed since, or the input lacks a group or a setting."
)
AUTOSCALER_REFUSED_UNCONFIRMED = (
    "cluster-autoscaler added no node, and podfit cannot confirm that. The cluster has changed "
    "since, or the input lacks a group or a setting."
)
AUTOSCALER_AGREES_SCALE_UP = "cluster-autoscaler's latest event agrees: it has asked for a node."
AUTOSCALER_SCALE_UP_FAILED = (
    "cluster-autoscaler asked for a node for this pod, and that has failed."
)
AUTOSCALER_SCALE_UP_NOT_FOUND = (
    "cluster-autoscaler asked for a node, and podfit finds none on its way. The cluster has "
    "changed since, or the input lacks a group or a setting."
)
AUTOSCALER_OTHER_REASONS = (
    "cluster-autoscaler also names {reasons}, and podfit does not. The cluster has changed "
    "since, or the input lacks a group or a setting."
)
AUTOSCALER_AGREES_NO_SCALE_UP = "cluster-autoscaler's latest event agrees: no group can add a node."

# Comparison with Karpenter's latest event.
KARPENTER_AGREES_SCALE_UP = "Karpenter's latest event agrees: it expects the pod on a new node."
KARPENTER_LAUNCH_FAILED = "Karpenter asked for a node for this pod, and that has failed."
KARPENTER_SCALE_UP_NOT_FOUND = (
    "Karpenter expected a node, and podfit finds none coming. The cluster has changed since, or "
    "Karpenter sees what the input lacks."
)
KARPENTER_REFUSED_BUT_POSSIBLE = (
    "Karpenter added no node, and podfit finds that one can come now. The cluster has changed "
    "since, or Karpenter sees what the input lacks."
)
KARPENTER_REPORTS = "Karpenter's latest event says: {text}"
KARPENTER_OTHER_REASONS = (
    "Karpenter also names {reasons}, and podfit does not. The cluster has changed since, or "
    "Karpenter sees what the input lacks."
)
KARPENTER_AGREES_NO_SCALE_UP = "Karpenter's latest event agrees: no pool can add a node."

# Queues, gates and other schedulers.
STEP_READ_EVENTS = "Read the pod's events"
STEP_LIST_LEASES = "See whether a scheduler holds a lease"
STEP_READ_SCHEDULER_LOG = "Read the default scheduler's log, unless a provider runs it"
OUTCOME_BY_DEFAULT_RULES = "By the default rules, {outcome}."
OUTCOME_AFTER_RELEASE = "Once it is released, {outcome}."
INPUT_HAS_NO_NODES = "it needs a node, and the input has none"
NO_NODE_FITS = "no node would take it"
NODES_FIT = "{nodes} would take it"
NODES_MAY_FIT = "{nodes} might take it"
UNKNOWN_GATE = (
    "Whatever set {gates} must remove it, and the scheduler will not look at the pod until "
    "then. The part before a gate's slash usually names its owner."
)
STEP_LIST_WEBHOOKS = "See which webhooks could have set it"
JOB_SUSPENDED = (
    "A Job makes no pod while spec.suspend is true. If a queue or another controller has "
    "suspended it, leave it to that one to resume it."
)
STEP_RESUME_JOB = "Resume it"
SCHEDULER_HAS_NO_PODS = "No pod in the input has been placed by {scheduler}. "
UNKNOWN_SCHEDULER = (
    "The default scheduler leaves this pod to {scheduler}, whose rules podfit does not know. "
    "What follows is what the default rules would say."
)
STEP_FIND_SCHEDULER = "Find that scheduler's pod, to read its log"
DEFAULT_SCHEDULER_DOWN = "is down, or cannot reach the API server"
CUSTOM_SCHEDULER_DOWN = "is down, is not installed, or has another name"
NO_SCHEDULER_STATUS = (
    "It was created at {created}, and has neither a PodScheduled condition nor a scheduler's "
    "event. {evidence}Unless the input was saved at that very moment, {scheduler} {cause}."
)
STEP_INSPECT_DRIVER = "Look at the driver"

# The origin of a value that the template does not set.
ORIGIN_LIMIT = "its limit"
ORIGIN_WEBHOOK = "a webhook"
ORIGIN_NAMESPACE_ANNOTATION = "the namespace's annotation {name}"
ORIGIN_NAMESPACE_OBJECT = "the namespace's {kind}"
REQUEST_FROM_LIMIT = (
    "The {resource} request of {containers}, {amount}, comes from {origin}: a missing request "
    "copies the limit."
)
REQUEST_EQUALS_LIMIT = (
    "The {resource} request of {containers}, {amount}, equals its limit. Kubernetes copies the "
    "limit when no request is set."
)
REQUEST_ORIGIN = "The {resource} request of {containers}, {amount}, comes from {origin}."
POD_REQUEST_ORIGIN = "The whole pod's {resource} request comes from {origin}."
RUNTIME_OVERHEAD = 'RuntimeClass "{runtime_class}" adds {overhead} of {resource} as overhead.'
SELECTOR_ORIGIN = "The selector on {key} comes from {origin}."

# What pins a running pod to its node.
PIN_STATIC_POD = "it is a static pod, which the node's kubelet runs from a file"
PIN_DAEMON_SET = "its DaemonSet made it for this very node"
PIN_NODE_NAME = "its template sets nodeName, which skips the scheduler"

# Preferences and ranking.
PREFERS_NODE_LABELS = "a node with {term}"
PREFERENCE_FROM_PROFILE = "{preference} (added by the scheduler's profile)"
PREFERS_POD_AFFINITY = "a {domain} with pods that have {selector}"
PREFERS_POD_ANTI_AFFINITY = "a {domain} without pods that have {selector}"
PREFERS_SPREAD = "a skew of at most {max_skew} over {key}"
PREFERS_NO_TAINT = "a node without the taint {taint}"
RANKING_REASON = (
    "It beats {node} chiefly because it {advantage}. A preference only ranks the nodes that "
    "fit, and rules none out."
)

# Preemption.
VICTIMS_TERMINATING = "It also waits for {pods}, already terminating."
PREEMPTION_VIOLATES_BUDGET = (
    "Evicting {pod} breaks disruption budget {budget}, which preemption may do."
)
PREEMPTION_TIE = "Preempting on {nodes} is just as good, and the scheduler picks by chance."
PREEMPTION_SAMPLES_NODES = (
    "In a cluster this large the scheduler tries a sample of nodes, and may settle for another."
)
PREEMPTION_POLICY_NEVER = "Its priority evicts nothing, as its preemptionPolicy is Never."
ALREADY_PREEMPTED = "It has preempted on {node}, and waits for {pods} to terminate."
PREEMPTION_DISABLED = (
    "Its priority evicts nothing, as the scheduler's profile has preemption turned off."
)
PREEMPTION_NOT_HELPFUL = "evicting pods would not remove the obstacle"
PREEMPTION_NO_VICTIMS = "no pod has a lower priority"
PREEMPTION_INSUFFICIENT = "it would not fit even with every lower-priority pod gone"
PRIORITY_INEFFECTIVE = "Its priority does not help: {reasons}."

# The effects of a scheduler profile.
KUBELET_MAY_REJECT = (
    "The profile lets the pod onto {node}, whose kubelet may then refuse to run it: {reason}."
)
PROFILE_SCORES_NO_NODE = "The profile scores no node, so the scheduler takes any that fits."
PROFILE_SCORES_SAMPLE = (
    "With percentageOfNodesToScore at {percentage}, the scheduler scores only the first "
    "{node_count} nodes that fit, and may not find the best."
)
