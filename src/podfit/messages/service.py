"""Errors, warnings and progress labels of the service layer."""

# Invalid requests, in terms of the library's parameters.
SOURCES_AND_LIVE = "give paths and objects, or a live cluster, and not both"
NO_SOURCE = "there is nothing to load: give paths, objects, a context or live=True"
IMPERSONATION_WITHOUT_LIVE = "as_user, as_uid and as_groups need a live cluster"
REPEATED_STDIN = "standard input can be read only once"
NAMES_AND_SELECTOR = "give names or a selector, and not both"
ADD_WITHOUT_LIKE = "to add nodes, give both their number and what they are like"
SURGE_WITHOUT_ROLL = "a surge and a new instance type need a pool to roll"
ROLL_AND_SHRINK = "a plan can roll or shrink, but not both"
EMPTY_PLAN = "a plan needs manifests, or one of drain, lose, survive, roll, shrink and add"
ONLY_CHANGED_WITHOUT_MANIFESTS = "only_changed needs manifests"
DRIFT_WITH_MANIFESTS = "drift takes no manifests"
CAPACITY_WITH_FILTER = "capacity counts every pod, so namespace and selector need manifests"
LINT_WITHOUT_MANIFESTS = "lint needs manifests"

# The same errors, in terms of the command's flags.
SOURCES_AND_LIVE_USAGE = "Give --from, or --context and --kubeconfig, not both."
IMPERSONATION_WITHOUT_LIVE_USAGE = "Only a live cluster can be read as another user: drop --from."
REPEATED_STDIN_USAGE = "Standard input can be read only once."
NAMES_AND_SELECTOR_USAGE = "Give names or -l, not both."
ADD_WITHOUT_LIKE_USAGE = "--add and --like go together, as in --add 2 --like general."
SURGE_WITHOUT_ROLL_USAGE = "--surge and --as are for a roll: give its nodes with --roll."
ROLL_AND_SHRINK_USAGE = "Give --roll or --shrink, and not both."
EMPTY_PLAN_USAGE = (
    "Give manifests with -f, or one of --drain, --lose, --survive, --roll, --shrink and --add."
)
ONLY_CHANGED_WITHOUT_MANIFESTS_USAGE = (
    "--only-changed needs the change: give its manifests with -f."
)
DRIFT_WITH_MANIFESTS_USAGE = "drift is about running pods: give the cluster with --from, not -f."
CAPACITY_WITH_FILTER_USAGE = (
    "capacity counts every pod, so -n and -l only apply to -f. To group nodes, use --by."
)
LINT_WITHOUT_MANIFESTS_USAGE = "Name the manifests: a file, a directory or -."

# Input that lacks the data that the command needs.
NO_TARGET = "has no pod or workload to ask about"
NO_SELECTED_TARGET = "has no pod or workload that -l selects"
NOT_ONE_TARGET = "expected one pod or one workload"
AMBIGUOUS_TRY_TARGET = "name the one pod or workload that the options are for (found: {names})"
EVENT_INPUT_TOO_LARGE = (
    "is larger than the limit of {mebibytes} MiB; pick out the pod's lines with grep"
)
NOT_A_FILE_OR_EVENT = "is neither a file nor a message that podfit knows"
NO_EVENT = (
    "has no message of kube-scheduler, cluster-autoscaler or Karpenter. "
    "Try: kubectl describe pod NAME | podfit event"
)

# explain --fix.
AMBIGUOUS_FIX_TARGET = "--fix is for one pod: name one of {names}"
NO_SUCH_FIX = "there is no fix {number}: found {fix_count}"
FIX_HAS_COST = "Fix {number} has a cost. {title}."
FIX_CHANGES_CLUSTER = (
    "Fix {number} changes the cluster, which this manifest does not show: {summary}."
)

# Progress labels.
CONNECTING = "Connecting to {address}"
READING_KIND = "Reading {kind}"
READING_CLUSTER = "Reading the cluster"
INDEXING_CLUSTER = "Indexing the cluster"
READING_EVENTS = "Reading the messages"
EXPLAINING = "Explaining"
TRYING_OPTIONS = "Trying the options"
PLANNING = "Playing the plan"
CHECKING_DRIFT = "Checking the running pods"
MEASURING_CAPACITY = "Adding up the requests"
