"""The autoscalers' message patterns, each with its cause.

In a pattern, `*` matches a name. The first matched name is the cause's subject.
"""

from podfit.messages import event_causes

CLUSTER_AUTOSCALER = (
    ("max node group size reached", event_causes.GROUP_FULL),
    ("max limit reached", event_causes.GROUP_FULL),
    ("max cluster * limit reached", event_causes.CLUSTER_FULL),
    ("max total nodes in cluster reached", event_causes.CLUSTER_FULL),
    ("atomic scale-up exceeds cluster node count limit", event_causes.CLUSTER_FULL),
    ('exceeded quota: "*", resources: *', event_causes.CLUSTER_FULL),
    ("in backoff after failed scale-up", event_causes.BACKOFF),
    (
        "not all pods would fit and scale-up is using all-or-nothing strategy",
        event_causes.NOT_ALL_FIT,
    ),
    ("expansion options filtered out and no longer considered", event_causes.FILTERED_BY_EXPANDER),
    ("not ready for scale-up", event_causes.GROUP_UNREADY),
)

_NO_INSTANCE_TYPE = "no instance type"
_TOPOLOGY = "unsatisfiable topology constraint for"
_LIMITS = "all available instance types exceed limits for"
KARPENTER = (
    ("did not tolerate taint (taint=*)", event_causes.POOL_TAINT),
    ("did not tolerate taint *", event_causes.POOL_TAINT),
    ("did not tolerate *", event_causes.POOL_TAINT),
    ('label "*" does not have known values (typo of "*"?)', event_causes.POOL_LABEL),
    ('label "*" does not have known values', event_causes.POOL_LABEL),
    ("key *, * In [*] not in * In [*]", event_causes.POOL_VALUE),
    ("key *", event_causes.POOL_VALUE),
    (f"{_TOPOLOGY} topology spread, key=*", event_causes.SKEW),
    (f"{_TOPOLOGY} pod affinity, key=*", event_causes.AFFINITY),
    (f"{_TOPOLOGY} pod anti-affinity, key=*", event_causes.ANTI_AFFINITY),
    (f"{_NO_INSTANCE_TYPE} satisfied resources {{*}}", event_causes.INSTANCE_SIZE),
    (f"{_NO_INSTANCE_TYPE} has enough resources", event_causes.INSTANCE_SIZE),
    (
        f"{_NO_INSTANCE_TYPE} had enough resources or had a required offering",
        event_causes.INSTANCE_SIZE,
    ),
    (
        f"{_NO_INSTANCE_TYPE} which met the scheduling requirements and the required offering had "
        "the required resources",
        event_causes.INSTANCE_SIZE,
    ),
    (f"{_NO_INSTANCE_TYPE} met all requirements", event_causes.INSTANCE_LABELS),
    (
        f"{_NO_INSTANCE_TYPE} met the requirements/resources/offering tuple",
        event_causes.INSTANCE_LABELS,
    ),
    (
        f"{_NO_INSTANCE_TYPE} met the scheduling requirements or had enough resources",
        event_causes.INSTANCE_LABELS,
    ),
    (
        f"{_NO_INSTANCE_TYPE} met the scheduling requirements or had a required offering",
        event_causes.INSTANCE_LABELS,
    ),
    (
        f"{_NO_INSTANCE_TYPE} met the scheduling requirements or had enough resources or had a "
        "required offering",
        event_causes.INSTANCE_LABELS,
    ),
    (
        f"{_NO_INSTANCE_TYPE} which had enough resources and the required offering met the "
        "scheduling requirements",
        event_causes.INSTANCE_LABELS,
    ),
    (f"{_NO_INSTANCE_TYPE} has the required offering", event_causes.OFFERING),
    (
        f"{_NO_INSTANCE_TYPE} which met the scheduling requirements and had enough resources, "
        "had a required offering",
        event_causes.OFFERING,
    ),
    (f'{_LIMITS} nodepool: "*"', event_causes.POOL_LIMIT),
    (f"{_LIMITS} nodepool (NodePool=*)", event_causes.POOL_LIMIT),
    (f"{_LIMITS} nodepool", event_causes.POOL_LIMIT),
    (f'{_LIMITS} provisioner: "*"', event_causes.POOL_LIMIT),
    ("all available instance types exceed provisioner limits", event_causes.POOL_LIMIT),
    ("node limits have been exhausted for nodepool", event_causes.POOL_LIMIT),
    ("nodepool requirements filtered out all available instance types", event_causes.NO_POOL),
    ("minValues requirement is not met for label(s)", event_causes.MIN_VALUES),
    (
        "pod didn't schedule because NodePool couldn't meet minValues requirements",
        event_causes.MIN_VALUES,
    ),
    (
        "one or more instance types with compatible reserved offerings are available, but could "
        "not be reserved",
        event_causes.RESERVATION,
    ),
    (
        "satisfying updated nodeclaim constraints would remove all compatible reserved offering "
        "options",
        event_causes.RESERVATION,
    ),
    (
        "pod has Dynamic Resource Allocation requirements that are not yet supported by Karpenter",
        event_causes.POOL_DEVICES,
    ),
    (
        f"{_NO_INSTANCE_TYPE} satisfies both scheduling and dynamic resource requirements",
        event_causes.POOL_DEVICES,
    ),
    (f"{_NO_INSTANCE_TYPE} can satisfy the allocation", event_causes.POOL_DEVICES),
    ("pod hostport conflicts with existing hostport configuration", event_causes.PORTS),
    ("no dynamic nodepools found", event_causes.NO_POOL),
    ("no nodepools found", event_causes.NO_POOL),
    ("no provisioners found", event_causes.NO_POOL),
)
