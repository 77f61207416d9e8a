"""The message patterns of components other than kube-scheduler and the autoscalers.

In a pattern, `*` matches a name. In a meaning or a command, `{0}` is the first matched name.
"""

from msgspec import Struct

from podfit.messages.command_templates import CommandTemplates


class MessagePattern(Struct, frozen=True, eq=False):
    templates: tuple[str, ...]
    meaning: str
    """If empty, the default meaning of the component in `kube.ecosystem.queues` applies."""
    commands: CommandTemplates = ()
    prefix: str = ""
    """A substitute for the start of the message, if that has no fixed format."""
    includes_rest_of_line: bool = False
    """True if the rest of the line belongs to the message, and cannot quote env values or
    commands.
    """
    is_queued: bool = False
    """True if a queue holds the pod, and no node has rejected it."""
    is_budget_violation: bool = False
    """True if a disruption budget blocks the pod, whose name may identify the budget's operator."""
    is_routine: bool = False
    """True if healthy pods get the message too, so it is reported only if there is no other."""


class Catalog(Struct, frozen=True, eq=False):
    summary: str
    commands: CommandTemplates
    patterns: tuple[MessagePattern, ...]


def _build_pattern(
    *templates: str,
    meaning: str = "",
    commands: CommandTemplates = (),
    prefix: str = "",
    includes_rest_of_line: bool = False,
    is_queued: bool = False,
    is_budget_violation: bool = False,
    is_routine: bool = False,
) -> MessagePattern:
    return MessagePattern(
        templates,
        meaning,
        commands,
        prefix,
        includes_rest_of_line,
        is_queued,
        is_budget_violation,
        is_routine,
    )


_EXPLAIN_COMMAND = ("See whether the nodes would take it", "podfit explain -A")

# kubernetes-sigs/kueue: pkg/scheduler, its flavorassigner, and pkg/controller.
KUEUE = Catalog(
    "Kueue holds the workload in its queue, so the scheduler has not seen it.",
    (("Judge its pods for when it is admitted", "podfit plan -f FILE"),),
    (
        _build_pattern(
            "resource * unavailable in ClusterQueue",
            meaning=(
                "The ClusterQueue does not cover {0}, and must cover every resource that the pod "
                "requests. Waiting will not help: add {0} to its coveredResources, with a quota."
            ),
        ),
        _build_pattern(
            "insufficient unused quota for * in flavor *, * more needed",
            "insufficient unused quota in cohort for * in flavor *, * more needed",
            meaning="Other workloads use the quota of {0} in flavor {1}. It starts when enough of "
            "them end, or when the quota is raised.",
        ),
        _build_pattern(
            "insufficient quota for * in flavor *,",
            "insufficient quota for * in flavor * in ClusterQueue",
            meaning="It asks for more {0} than the queue can ever give from flavor {1}. Waiting "
            "will not help: ask for less, or raise the quota.",
            includes_rest_of_line=True,
        ),
        _build_pattern(
            "flavor * doesn't match node affinity",
            meaning="The pod's selector or affinity contradicts the nodeLabels of flavor {0}.",
            commands=(("See the flavor", "kubectl describe resourceflavor {0}"),),
        ),
        _build_pattern(
            "} in flavor *",
            prefix="untolerated taint {...",
            meaning="The pod does not tolerate one of the nodeTaints of flavor {0}.",
            commands=(("See the flavor", "kubectl describe resourceflavor {0}"),),
        ),
        _build_pattern(
            'topology "*" allows to fit only',
            'topology "*" doesn\'t allow to fit',
            meaning="No single domain of topology {0} has room for all of its pods.",
            includes_rest_of_line=True,
        ),
        _build_pattern(
            "LocalQueue * doesn't exist",
            "LocalQueue * is terminating or missing",
            meaning="Its namespace has no LocalQueue {0}. Correct the label "
            "kueue.x-k8s.io/queue-name, or create the queue.",
            commands=(("See which queues exist", "kubectl get localqueues -n {namespace}"),),
        ),
        _build_pattern(
            "ClusterQueue * doesn't exist",
            "ClusterQueue * not found",
            "ClusterQueue * is terminating or missing",
            meaning="Its LocalQueue points to ClusterQueue {0}, which does not exist.",
        ),
        _build_pattern(
            "ClusterQueue * is inactive",
            "ClusterQueue * is stopped",
            "LocalQueue * is inactive",
            "LocalQueue * is stopped",
            meaning="Queue {0} admits nothing. It has a stopPolicy, or it names a flavor or an "
            "admission check that does not exist.",
        ),
        _build_pattern(
            "workload namespace doesn't match ClusterQueue selector",
            meaning="The ClusterQueue's namespaceSelector leaves out this namespace. A queue with "
            "no selector leaves out all of them.",
        ),
        _build_pattern(
            "Pending the preemption of * workload(s)",
            meaning="Kueue is evicting other workloads for it, so waiting may be enough.",
        ),
        _build_pattern(
            "Preempted to accommodate a workload",
            meaning="Kueue evicted it for another workload, and has put it back in the queue.",
        ),
        _build_pattern(
            "The workload is deactivated",
            meaning="Kueue does not try it again until the Workload's spec.active is true.",
        ),
        _build_pattern(
            "couldn't assign flavors to pod set *:",
            "Not admitted by cluster queue",
            is_routine=True,
        ),
    ),
)

# volcano-sh/volcano: pkg/scheduler/api, and the gang, proportion and overcommit plugins.
VOLCANO = Catalog(
    "Volcano, and not the default scheduler, has the pod and has not placed it.",
    (_EXPLAIN_COMMAND,),
    (
        _build_pattern(
            "queue resource quota insufficient",
            meaning=(
                "With this job the queue would exceed its capability. "
                "It starts when other jobs end, or when the capability is raised."
            ),
            is_queued=True,
        ),
        _build_pattern(
            "resource in cluster is overused",
            meaning=(
                "The cluster has too little left for the job's minResources, so it stays queued."
            ),
            is_queued=True,
        ),
        _build_pattern(
            "pod group is not ready",
            meaning="The pods of its group start together or not at all, and fewer than "
            "minAvailable can be placed. The queue is full, some pod fits no node, or some pods "
            "do not exist.",
            is_queued=True,
            includes_rest_of_line=True,
        ),
        _build_pattern(
            "can possibly be assigned to *, once",
            "can possibly be assgined to *, once",  # As older versions spell it.
            meaning="This pod fits {0}, and waits for the rest of its group. The cause is in the "
            "message of a pod whose reason is Unschedulable.",
            is_queued=True,
            includes_rest_of_line=True,
        ),
        _build_pattern(
            "nodes are unavailable:",
            prefix="... ",
            meaning="No node takes this pod, and that holds up its whole group.",
            includes_rest_of_line=True,
        ),
    ),
)

# apache/yunikorn-core: pkg/scheduler/objects/events. apache/yunikorn-k8shim: pkg/cache.
YUNIKORN = Catalog(
    "YuniKorn, and not the default scheduler, has the pod and has not placed it.",
    (_EXPLAIN_COMMAND,),
    (
        _build_pattern(
            "does not fit in queue '*'",
            meaning=(
                "Queue {0} is at its maximum. The pod starts when others in it end, "
                "or when the maximum is raised. More nodes would not help."
            ),
            is_queued=True,
            includes_rest_of_line=True,
        ),
        _build_pattern(
            "is skipped from scheduling because the queue quota has been exceed",
            meaning="Its queue is at its maximum. More nodes would not help.",
            is_queued=True,
        ),
        _build_pattern(
            "is pending for the requested resources become available",
            meaning="Its queue has room for it, and no node has.",
        ),
        _build_pattern(
            "Pod belongs to the taskGroup *, it will be scheduled as a gang member",
            meaning="It waits until every placeholder pod of task group {0} has a node.",
            is_queued=True,
            is_routine=True,
        ),
        _build_pattern(
            "is queued and waiting for allocation",
            is_queued=True,
            is_routine=True,
        ),
    ),
)

# Fargate's source is closed. These are as the EKS user guide and public reports quote them.
FARGATE = Catalog(
    "Fargate has the pod, and will not make a node for it.",
    (),
    (
        _build_pattern(
            "Pod not supported on Fargate:",
            meaning="Fargate runs no privileged, hostNetwork or hostPort pod, and mounts neither "
            "hostPath nor EBS volumes. Take out what it names, or run the pod on a node group.",
            includes_rest_of_line=True,
        ),
        _build_pattern(
            "Misconfigured Fargate Profile:",
            meaning="The profile that selects the pod cannot launch it, often because of its pod "
            "execution role or its subnets. Mend the profile, and then create the pod again.",
            includes_rest_of_line=True,
        ),
        _build_pattern(
            "Your AWS account has reached the limit on the number of",
            meaning="The account is at its Fargate quota in this region. Ask AWS to raise it.",
            commands=(
                ("See the quotas", "aws service-quotas list-service-quotas --service-code fargate"),
            ),
            includes_rest_of_line=True,
        ),
        _build_pattern(
            "Your AWS account is currently blocked and thus cannot launch any Fargate pods",
            meaning="Nothing in the cluster is at fault. Only AWS Support can unblock the account.",
        ),
        _build_pattern(
            "Pod provisioning timed out (will retry)",
            meaning="Its node did not join. Most often the profile's subnets have no way to reach "
            "the cluster's endpoint or the registry.",
        ),
    ),
)

_STORAGE_CLASS_COMMANDS = (
    ("See the classes, and which is the default", "kubectl get storageclasses"),
)
# kubernetes: pkg/controller/volume/persistentvolume. kubernetes-csi/external-provisioner.
STORAGE = Catalog(
    "A claim has no volume, so no pod that mounts it can start.",
    (("See which pods wait for it, and fixes that were tried", "podfit explain -A"),),
    (
        _build_pattern(
            "no persistent volumes available for this claim and no storage class is set",
            meaning="The claim names no storage class and no default class has been applied to it, "
            "so nothing makes a volume. Name a class, or mark one as the default.",
            commands=_STORAGE_CLASS_COMMANDS,
        ),
        _build_pattern(
            'storageclass.storage.k8s.io "*" not found',
            meaning="There is no StorageClass {0}. Create it, or create the claim again with a "
            "class that exists.",
            commands=_STORAGE_CLASS_COMMANDS,
        ),
        _build_pattern(
            'failed to provision volume with StorageClass "*":',
            meaning=(
                "The driver of class {0} runs, and could not make the volume. "
                "Its error has the cause, which is often a permission, a quota or a zone."
            ),
            commands=(
                ("See the class's driver and parameters", "kubectl describe storageclass {0}"),
            ),
            includes_rest_of_line=True,
        ),
        _build_pattern(
            'Cannot bind to requested volume "*":',
            meaning="The claim names volume {0}, whose size, class or modes do not suit it.",
            commands=(("Compare the volume with the claim", "kubectl describe pv {0}"),),
            includes_rest_of_line=True,
        ),
        _build_pattern(
            'volume "*" already bound to a different claim',
            meaning="Volume {0} has another claim in its claimRef, which may be a deleted one.",
            commands=(("See who claims it", "kubectl describe pv {0}"),),
        ),
        _build_pattern(
            "Waiting for a volume to be created either by the external provisioner '*'",
            'waiting for a volume to be created, either by external provisioner "*"',
            meaning="The claim has been handed to {0}. If this is the only message for minutes, "
            "that driver is not installed or not running.",
            commands=(("See which drivers the nodes run", "kubectl describe csinodes"),),
            is_routine=True,
        ),
        _build_pattern(
            "waiting for first consumer to be created before binding",
            meaning="The class makes a volume only once a pod has a node. The claim is sound: "
            "either no pod mounts it, or that pod is Pending for a reason of its own.",
            is_routine=True,
        ),
    ),
)

_QUOTA_COMMANDS = (
    ("See what is used and what is allowed", "kubectl describe quota {0} -n {namespace}"),
)
# kubernetes: the admission plugins, whose errors a controller reports as FailedCreate.
CONTROLLER = Catalog(
    "The API server refuses to create the pod, so there is none for the scheduler to place.",
    (("Judge the workload's next pod", "podfit explain KIND/NAME -n {namespace}"),),
    (
        _build_pattern(
            "is forbidden: exceeded quota: *,",
            prefix="... ",
            meaning="With this pod the namespace would exceed ResourceQuota {0}. The old pods of a "
            "rollout count too.",
            commands=_QUOTA_COMMANDS,
            includes_rest_of_line=True,
        ),
        _build_pattern(
            "is forbidden: failed quota: *: must specify",
            prefix="... ",
            meaning="ResourceQuota {0} counts these resources, so every container must state them. "
            "Init containers and sidecars must too. For those that a webhook or an operator adds, "
            "give the namespace a LimitRange with defaults.",
            commands=_QUOTA_COMMANDS,
            includes_rest_of_line=True,
        ),
        _build_pattern(
            "insufficient quota to match these scopes:",
            meaning="The cluster admits such pods only in a namespace that has a ResourceQuota for "
            "that scope, as GKE does for the system priority classes. Create a quota of pods with "
            "that scopeSelector, or use a PriorityClass of your own.",
            commands=(("See which namespaces have one", "kubectl get resourcequotas -A"),),
            includes_rest_of_line=True,
        ),
        _build_pattern(
            "usage per Container is",
            "usage per Pod is",
            "max limit to request ratio per",
            meaning="A request or a limit is outside what the namespace's LimitRange allows.",
            commands=(("See what it allows", "kubectl describe limitrange -n {namespace}"),),
            includes_rest_of_line=True,
        ),
        _build_pattern(
            "no PriorityClass with name * was found",
            meaning="The template names PriorityClass {0}, which does not exist.",
            commands=(("See which exist", "kubectl get priorityclasses"),),
        ),
        _build_pattern(
            'pod rejected: RuntimeClass "*" not found',
            meaning="The template names RuntimeClass {0}, which does not exist.",
            commands=(("See which exist", "kubectl get runtimeclasses"),),
        ),
        _build_pattern(
            "error looking up service account */*:",
            meaning="Namespace {0} has no ServiceAccount {1}.",
            commands=(("See which exist", "kubectl get serviceaccounts -n {0}"),),
        ),
        _build_pattern(
            'violates PodSecurity "*"',
            meaning=(
                "The namespace enforces the Pod Security level {0}, which the pod does not meet."
            ),
            commands=(("See the level", "kubectl get namespace {namespace} --show-labels"),),
        ),
        _build_pattern(
            'admission webhook "*" denied the request',
            meaning=(
                "A policy that {0} enforces refuses the pod. The rest of its message says which."
            ),
        ),
        _build_pattern(
            'failed calling webhook "*"',
            meaning="Webhook {0} does not answer, and no pod that it covers is created without it. "
            "Its own pods may be the ones that are Pending.",
            commands=(("See whether they are", "podfit explain -A"),),
        ),
        _build_pattern(
            "Error creating: pods",
            "Error creating: Pod",
            meaning="The rest of the message says which field or rule is at fault.",
            is_routine=True,
        ),
    ),
)

_EVICTION_ERRORS = (
    'error when evicting pods/"*" -n "*":',
    'error when evicting pods/"*" -n "*" (will retry after 5s):',
    'error when evicting pod "*":',
    'error when evicting pod "*" (will retry after 5s):',
)
_WEBHOOK_COMMANDS = (("See the webhooks", "kubectl get validatingwebhookconfigurations"),)
# kubernetes/kubectl: pkg/drain. kubernetes: pkg/registry/core/pod/storage/eviction.go.
DRAIN = Catalog(
    "The drain cannot finish.",
    (("See what blocks it, and where each pod would go", "podfit plan --drain {node}"),),
    (
        _build_pattern(
            "Cannot evict pod as it would violate the pod's disruption budget",
            meaning="A PodDisruptionBudget allows no disruption now. It may never allow one, or it "
            "waits for a replica that is Pending or not ready.",
            commands=(("See what each budget allows", "kubectl get pdb -n {namespace}"),),
            is_budget_violation=True,
        ),
        _build_pattern(
            "This pod has more than one PodDisruptionBudget",
            meaning="Two budgets select the pod, so it can never be evicted. Narrow one of them.",
            commands=(("See the budgets' selectors", "kubectl describe pdb -n {namespace}"),),
        ),
        _build_pattern(
            *(f'{start} admission webhook "*" denied the request' for start in _EVICTION_ERRORS),
            meaning="A validating webhook denies the eviction. Its operator may then restart or "
            "migrate the pod itself, so that a later attempt succeeds. Until then, the drain "
            "depends on that webhook.",
            commands=_WEBHOOK_COMMANDS,
        ),
        _build_pattern(
            *(
                f'{start} Internal error occurred: failed calling webhook "*"'
                for start in _EVICTION_ERRORS
            ),
            meaning="A webhook on evictions does not answer, and no pod that it covers is evicted "
            "without it. The drain may have evicted its own pods.",
            commands=_WEBHOOK_COMMANDS,
        ),
        _build_pattern(
            "cannot delete DaemonSet-managed Pods",
            meaning="Add --ignore-daemonsets. Those pods stay on the node, as they are meant to.",
        ),
        _build_pattern(
            "cannot delete Pods with local storage",
            meaning=(
                "Add --delete-emptydir-data, if what they keep in emptyDir volumes may be lost."
            ),
        ),
        _build_pattern(
            "cannot delete Pods that declare no controller",
            "cannot delete Pods declare no controller",
            "cannot delete Pods not managed by ReplicationController",
            meaning=(
                "Nothing would create these pods again. With --force they are deleted for good."
            ),
        ),
        _build_pattern(
            "global timeout reached",
            meaning="The drain's --timeout passed before its pods were gone.",
            is_routine=True,
        ),
    ),
)
