"""The message and the help of each lint finding. A rule's docstring is its explanation."""

# Validation
CORRECT_INVALID_FIELD = "Correct it: the API server refuses the object as it is."
FIELD_DROPPED = "{path}: Kubernetes {version} drops this field, so {consequence}"
UPGRADE_FOR_FIELD = "Do without it, or upgrade the cluster to {version}."

# Node selector terms
ONE_TERM_SUFFICES = "A node needs to meet only one of these terms: {terms}."
PARTIAL_MATCHES = "That lets in {nodes} with only some: {names}."
MERGE_TERMS = "If all must hold, put the expressions in the same term, under one matchExpressions."
NOTHING_EXCLUDED = (
    "Every node meets {requirements}, and one term is enough, so no node is excluded."
)
MERGE_EXCLUSIONS = "Write one term: key: {key}, operator: NotIn, values: [{values}]."
PREFERENCE_NEVER_COUNTS = "{cause}, so this preference never counts."
ONLY_OTHER_TERMS_COUNT = "{cause}, so only the other terms count."
NEVER_SCHEDULED = "{cause}, so the pod can never be scheduled."
CONTRADICTION = "No node can have both {requirements}"
MERGE_VALUES = "To allow either value, list both in one In expression."
CONTRADICTS_SELECTOR = "{cause} (the nodeSelector must hold as well as the affinity)"
KEEP_KEY_ONCE = "Keep {key} in the nodeSelector or in the affinity, not in both."
FILL_EMPTY_TERM = "Give it matchExpressions, or leave it out."
EMPTY_TERM = "An empty term matches no node"
USE_INTEGER_BOUND = "Compare with a whole number, or list the values with In."
NON_INTEGER_BOUND = "{requirement} does not compare with an integer"
SCORING_FAILS = "{cause}, so scheduling fails whenever more than one node fits."
USE_NODE_AFFINITY = (
    "Write LABEL: VALUE for an exact match. For anything else, use affinity.nodeAffinity with "
    "matchExpressions (In, NotIn, Exists, Gt, Lt)."
)
OPERATOR_IN_SELECTOR = 'A nodeSelector has no operators: "key" and "operator" are read as labels.'
EXPRESSION_IN_SELECTOR = 'A nodeSelector takes one exact value, and "{key}" has an expression.'
DEPRECATED_LABEL = "{key} is deprecated, and some nodes may not have it."
WRITE_INSTEAD = "Write {correction}."
NONSTANDARD_LABEL = "Kubernetes gives no node the label {key}."
NONSTANDARD_VALUE = "No node has {key}={value}."
PODS_STAY_AFTER_RELABEL = "If {keys} changes on a node, pods that run there stay."
RESTART_AFTER_RELABEL = "To move them after relabelling, restart the workload or drain the node."

# Node selection, compared with the cluster's nodes
LABEL_MISSPELT = "No node has the label {key}; did you mean {correction}?"
LABEL_ABSENT = "No node has the label {key}."
NO_VALUE_MATCHES = "None of the {value_count:,} values of {key} matches."
EXISTING_LABELS = "Nodes have {labels}."
NO_NODE_HAS_BOTH = "No node has {selector} together with {terms}"
NO_NODE_HAS = "No node has {requirements}"
SELECT_NODE_LABELS = "Ask for labels that a node has, or label or add a node."
DAEMON_SET_EMPTY = "{cause}, so the DaemonSet makes no pods."
POOL_COULD_MATCH = "{cause} just now, but a new node of pool {pools} could."
RUN_EXPLAIN = "podfit explain says whether one comes."
NO_POOL_MATCHES = "{cause}, and no pool in the input adds such a node."
SELECT_POOL_LABELS = "Ask for labels that a node or a pool has, or let a pool have these."
POOL_MAY_BE_EMPTY = (
    "{cause} just now. The nodes show signs of an autoscaler ({autoscaler}), so such a pool may "
    "be scaled to zero; the pod is Pending until a node comes."
)
PENDING_FOR_EVER = "{cause}, so the pod stays Pending for ever."
PREFERENCE_UNMATCHED = "No node has {term}, so this preference changes nothing."
PREFER_NODE_LABELS = "Prefer labels that a node has, or drop it."
AUTOSCALER_SUSPECTED = (
    "The nodes show signs of an autoscaler ({autoscaler}): a pool may be at zero."
)
PREFERENCE_UNREACHABLE = (
    "The pod's required rules or the nodes' taints keep it off every node with {term}, so this "
    "preference changes nothing."
)
ALLOW_PREFERRED_NODES = "Let the pod onto those nodes, or drop the preference."
PREFERENCE_MATCHES_ALL = (
    "All {nodes} that the pod can use have {term}, so this preference makes no difference."
)
PREFER_DISTINCT_LABEL = "Prefer a label that tells the nodes apart, or drop it."
NON_INTEGER_LABEL = "{requirement} compares integers, so it never matches {labels} ({nodes})."
USE_INTEGER_LABELS = "Label those nodes with whole numbers, or list the values with In."
NOT_IN_MATCHES_UNLABELLED = "{requirement} also matches {nodes} with no {key} label: {names}."
ADD_EXISTS = "To keep those out, add {key} with operator Exists to the same term."

# Pod selectors
ADD_POD_LABEL = "Give the pods a label, and select that."
SELECT_OWN_LABELS = "Select the pods' own labels: {selector}."
PENDING_UNTIL_MATCH = "the pod is Pending until one runs"
TERM_HAS_NO_EFFECT = "the term has no effect"
SPREAD_SELECTS_NOTHING = (
    "This constraint selects no labels, so it counts no pods and spreads nothing."
)
AFFINITY_WITHOUT_SELECTOR = "This term has no labelSelector, so the pod can never be scheduled."
SELECT_PEER_LABELS = "Select the labels of the pods to run beside."
TERM_WITHOUT_SELECTOR = "This term has no labelSelector, so it matches no pod and has no effect."
ADD_LABEL_SELECTOR = "Add a labelSelector."
SELECTOR_MISSES_OWN_PODS = (
    "{selector} does not match this workload's own pods, so the {kind} does not keep them apart."
)
SELECTED_NAMESPACES = "namespaces with {selector}"
WRONG_NAMESPACE = (
    "Pods with {selector} are in {actual}, but this term looks only in {searched}, where there "
    "is none: {consequence}."
)
ADD_NAMESPACES = "Write namespaces: [{namespaces}] in the term."
NO_POD_MATCHES = "No pod has {selector}, so {consequence}."
NO_KNOWN_POD_MATCHES = (
    "No pod in the input has {selector}. If none in the cluster has either, {consequence}."
)
COMPARE_SELECTOR = "Compare the selector with the labels of the pods that are meant."

# Topology
TOPOLOGY_KEY_MISSING = "No node has the label {key}"
DID_YOU_MEAN = "Did you mean {correction}?"
LABEL_THE_NODES = "Label the nodes, or use a key that they have."
SOFT_RULE_HAS_NO_EFFECT = "{cause}, so this {kind} has no effect."
TERM_SEPARATES_NOTHING = "{cause}, so this term keeps no pods apart."
PENDING_UNLESS_SCALE_UP = (
    "{cause}, so the pod is Pending unless an autoscaler ({autoscaler}) adds one."
)
SOFTEN_SPREAD = "Or make it soft, with whenUnsatisfiable: ScheduleAnyway."
ONE_POD_ON_ALL_NODES = "only one of its pods can run on all of them"
ONE_POD_BLOCKS_ALL_NODES = "one pod that the term selects keeps this one off all of them"
KEY_TOO_COARSE = "Nodes with the same {key} are one domain, so {consequence}."
USE_FINER_KEY = "Use {hostname} to keep pods on separate nodes, or {zone} for separate zones."
NO_SEPARATION = "this {kind} keeps no pods apart"
ONLY_ONE_POD_RUNS = "only one of its pods can run"
MIN_DOMAINS_LIMITS_PODS = "minDomains lets only {pods} run"
SINGLE_DOMAIN = "The only domain that the pod can use is {label}, so {consequence}."
ADD_DOMAIN = "Add nodes in another domain."
ADD_DOMAIN_OR_REFINE_KEY = "Add nodes in another domain, or use a finer key such as {key}."
SPREAD_COUNTS_OLD_REVISIONS = (
    "This spread also counts the pods of old revisions{current}, so after a rolling update the "
    "new pods can be left uneven."
)
CURRENT_OLD_PODS = " ({pods} now)"
ADD_MATCH_LABEL_KEYS = "Add matchLabelKeys: [{label}] to the constraint."
SPREAD_COUNTS_TAINTED = (
    "This spread counts {domains}, where taints such as {taint} keep the pod out. While that is "
    "empty, each other {key} takes only {pods}, and the rest are Pending."
)
HONOR_TAINTS = "Add nodeTaintsPolicy: Honor to the constraint."

# Tolerations
ANY_OTHER_NODE = "any other node"
UNTAINTED_NODES = "{nodes} without that taint"
SELECT_TAINTED_NODES = "To run there, add a nodeSelector or node affinity for those nodes' label."
REQUEST_A_GPU = "To get a GPU, ask for one under resources.limits, as in nvidia.com/gpu: 1."
TOLERATION_DOES_NOT_ATTRACT = (
    "Tolerating {key} allows the pod onto such nodes but does not attract it: it can land on "
    "{nodes}."
)
TOLERATION_NEAR_MISS = (
    "No node has the taint {toleration}. This does not tolerate {taint}, which is on {nodes}."
)
CORRECT_TOLERATION = "If that is the one meant, write key: {key}, {match}, effect: {effect}."
TOLERATION_UNUSED = "No node has the taint {toleration} just now, so this changes nothing."
TAINT_RESERVED_NODES = "If some nodes are meant to be reserved, taint them."

# GPUs and device selectors
GPU_NOT_REQUESTED = (
    "The pod is sent to GPU nodes but requests no GPU, so none is reserved or given to it."
)
ADD_GPU_LIMIT = "Write {resource}: 1 under the container's resources.limits."
ANY_GPU_MODEL = "The pod gets a GPU, but of any model: {models}."
SELECT_GPU_MODEL = "If the model matters, add a nodeSelector on {key} and keep the limit."
SELECTOR_INVALID = "In {claim}, the selector {selector} was not read, as {cause}."
VALIDATE_ON_SERVER = "Check it with kubectl apply --dry-run=server: podfit lacks a few functions."
SELECTOR_FAILS = "In {claim}, the selector {selector} fails on {pool}/{device}: {error}."
GUARD_WITH_HAS = "Test for it with has()."
CHECK_TYPES = "Check its types."
NO_REMAINING_DEVICE_MATCHES = (
    "In {claim}, no device of class {device_class} that the earlier selectors leave matches the "
    "selector for {conditions}."
)
NO_DEVICE_MATCHES = (
    "In {claim}, no device of class {device_class} matches the selector for {conditions}."
)
EXISTING_DEVICE_VALUES = "The devices have {values}."
CHECK_NAMES = "Check its names."

# Quantities
QUANTITY_IN_BYTES = "{resource}: {quantity} is {byte_count:,.10g} bytes"
LIMIT_TOO_SMALL = "{size}, and no container can run within that."
REQUEST_TOO_SMALL = "{size}, so almost nothing is reserved."
CPU_IN_CORES = "cpu: {quantity} is {cores:,} whole cores"
LIMIT_TOO_LARGE = "{size}, which limits nothing."
REQUEST_FITS_NO_NODE = "{size}, so the pod stays Pending."
REQUEST_FITS_FEW_NODES = "{size}, which few nodes have."

# Volumes
NEW_POD_PENDING = "the new pod stays Pending"
MULTI_ATTACH_ERROR = "a new pod that lands on another node never starts (Multi-Attach error)"
USE_RECREATE = "Set the Deployment's spec.strategy to type: Recreate, with no rollingUpdate."
USE_STATEFUL_SET = (
    "For several replicas, use a StatefulSet or a ReadWriteMany claim. For one, set the "
    "Deployment's spec.strategy to type: Recreate."
)
CLAIM_HELD_BY_OLD_POD = (
    'Claim "{claim}" is {access_mode}, and in a rolling update the old pod holds it until the '
    "new one is ready, so {consequence}."
)

# Unknown fields and duplicate keys
IN_POD_SPEC = "in the pod's spec, beside containers"
UNDER_AFFINITY = "under affinity"
UNDER_AFFINITY_KIND = "under nodeAffinity, podAffinity or podAntiAffinity"
UNDER_RESOURCES = "under a container's resources"
IN_CONTAINER = "in a container"
UNDER_NODE_AFFINITY = "under nodeAffinity.{field}"
IN_EXPRESSION = "in an entry of matchExpressions"
UNDER_REQUESTS = "under requests or limits"
IN_ENTRY_OF = "in an entry of {field}"
IN_TERM = "in the term itself, which in a preference is podAffinityTerm"
UNDER_LABEL_SELECTOR = "under a labelSelector; node terms take only matchExpressions"
UNDER_SELECTOR_OR_TERM = "under a labelSelector, a preference or an entry of nodeSelectorTerms"
MOVE_FIELD = "It belongs {location}."
NO_REQUIRED_DURING_EXECUTION = (
    "Kubernetes has no rule that evicts a pod when labels change. Write {correction}."
)
RENAME_AND_MOVE_FIELD = "Write {correction}, {location}."
KNOWN_FIELDS = "The fields there are {fields}."
TOP_LEVEL = "the top level"
UNKNOWN_FIELD = '"{field}" is not a field of {parent}, so it is refused or dropped.'
SEPARATOR_MISSING = "No --- comes before this object, so kubectl would lose the one above it."
ADD_SEPARATOR = "Put a line of --- between the two."
REDACTED_KEY = "A key"
DUPLICATE_KEY = "{key} is written again here, so what line {line} gives it is lost."
MERGE_KEYS = "Write the key once, with all that it should hold."

# Disruption budgets
USE_VALID_BUDGET = "Write one, such as 1 or 25%."
BUDGET_BLOCKS_DRAIN = "{field}: {value} {cause}, so no eviction is allowed and a drain never ends."
NEEDS_REPLICA_COUNT = "needs a count of replicas, which {workload} does not have"
USE_INTEGER_MINIMUM = "Write minAvailable as a whole number, below the number of pods."
NEEDS_EVERY_POD = "needs every pod"
USE_MAX_UNAVAILABLE = "Write maxUnavailable: 1 instead."
WORKLOAD_TOO_SMALL = "needs {pods}, and {workloads} has as few as {total:,}"
WORKLOADS_TOO_SMALL = "needs {pods}, and {workloads} have as few as {total:,}"
LOWER_OR_SCALE_UP = "Lower it, or add replicas."
USE_MAX_UNAVAILABLE_OR_SCALE_UP = "Write maxUnavailable: 1 instead, or add replicas."

# NodePools
POOL_LAUNCHES_NOTHING = "NodePool {pool} can launch no node: {reason}."
RAISE_POOL_LIMIT = "Raise the limit, if the pool is in use."
WIDEN_REQUIREMENT = "Correct or widen that requirement."

# What was not checked
SKIPPED_NON_KUBERNETES = "what is not a Kubernetes object"
SKIPPED_PATCHES = "patches, with no selector and no labels"
UNKNOWN_RULE = 'there is no rule "{name}"'
NODES_MISSING = "whether nodes have the labels, taints and topology keys ({rules} need the nodes)"
NAMESPACES_MISSING = "which namespaces a namespaceSelector takes in"
PODS_MISSING = "whether affinity terms match pods that run in the cluster"
CLAIM_MISSING = 'whether claim "{claim}" allows a rolling update: it is not in the input'
UNKNOWN_IGNORED_RULE = '{annotation} on {object} names "{name}", which is no rule'
