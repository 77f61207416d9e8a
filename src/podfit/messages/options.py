"""The text of `podfit try`."""

AND = ", and "

# The goal
GOAL_ANY_NODE = "lands somewhere"
GOAL_NODES = "lands only on nodes with {selector}"
GOAL_RESOURCES = "is given {names}"
GOAL_CLAIMS = "mounts {names}"
GOAL_KEEPS = "leaves {names} running"
UNKNOWN_KEPT_POD = 'the goal keeps pod "{name}", which is not in the input'

# An option that misses the goal
MISSES_GOAL = "It is scheduled, but {violations}."
NODES_LACK_LABELS = "it can land on {nodes}, without {selector}"
NODES_EXCLUDED = "it can land on {nodes}, which the goal rules out"
RESOURCES_NOT_REQUESTED = "it asks for no {resources}, and so gets none"
CLAIMS_NOT_MOUNTED = "it does not mount {claims}"
KEPT_POD_EVICTED = "it evicts {pods}, which was to keep running"
KEPT_POD_DELETED = "it costs {pods}, which was to keep running"

# An option that fails
OVER_QUOTA = "It is never created: {violation}."
REFUSED = "The API server refuses it: {path}: {cause}."
POD_PENDING = "It stays Pending. {cause}."
COPIES_PENDING = "{pending} of {total} copies stay Pending. {cause}."
CONTROLLER_WAITS = "its controller creates no further pod"

# An option that works
SCHEDULED = "{subject} lands on {nodes}{evictions}."
MAY_BE_SCHEDULED = "{subject} may land on {nodes}{evictions}."
THE_POD = "It"
EACH_COPY = "Each of {copies}"
NEW_NODE = "a new node of pool {pool}"
EVICTIONS = ", and evicts {pods}"
NO_REPLICA_WAITS = "No replica is waiting for a node."
ROLLOUT_STOPS_PODS = "The rollout stops {pods} first, and completes."
DELETES = "It costs {objects}."

# An option that is rejected
_EXPECTED_FORM = "changes: [{{patch: {{spec: {{nodeSelector: {{disk: ssd}}}}}}}}]"
NO_CHANGES = f"it has no changes. The expected form is {_EXPECTED_FORM}"
CHANGES_NOTHING = "change {number} changes nothing in {ref}. The expected form is " + _EXPECTED_FORM
CREATES_NOTHING = "change {number} changes nothing: it creates no kind that affects scheduling"
UNKNOWN_FIELD = (
    "unknown field {path}. A patch starts at the top of the object, as in " + _EXPECTED_FORM
)

# An option that schedules every replica, with an end state that fails
OTHER_PODS_PENDING = "It is scheduled, but leaves {workloads} with fewer running pods."
REPLICAS_UNREADY = "only {ready} of {desired} replicas are ready"
