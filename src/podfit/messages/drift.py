"""The messages of `podfit drift`."""

RULE_CONFLICT = "{rule}, has {pods}"
PODS_NOT_JUDGED = "{pod_count:,} of them could not be judged"
UNKNOWN_CONTROLLER = "podfit does not know whether or how {kind} {names} replaces a deleted pod"
REPLACEMENT_UNKNOWN = "no replacement of {pod} was scheduled, and podfit cannot tell why"
