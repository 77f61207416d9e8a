"""Queues and external schedulers: detection of their pods, and their diagnostic commands."""

from typing import NamedTuple

from podfit.kube.model.meta import Labels


class ExternalScheduler(NamedTuple):
    name: str
    source_url: str
    """The documentation that this entry is based on."""
    default_explanation: str
    """The explanation for a pod on which it has reported no status."""
    diagnostic_commands: tuple[tuple[str, str], ...]
    """Pairs of a description and a command template, which may use `{pod}` and `{namespace}`."""
    status_commands: tuple[tuple[str, str], ...] = ()
    """Pairs of the same form that print its status message, if the input lacks that."""
    provisions_nodes: bool = False
    """True if it creates a node for each pod, so that existing nodes are irrelevant."""
    scheduler_names: tuple[str, ...] = ()
    scheduling_gates: tuple[str, ...] = ()
    queue_labels: tuple[str, ...] = ()

    def find_queue_name(self, labels: Labels) -> str | None:
        return next(filter(None, map(labels.get, self.queue_labels)), None)


KUEUE = ExternalScheduler(
    "Kueue",
    "https://kueue.sigs.k8s.io/docs/tasks/troubleshooting/",
    "Kueue lets it start once its ClusterQueue has quota for every resource that it requests. "
    "Free nodes make no difference until then.",
    (
        (
            "See which resources each queue covers, and what is in use",
            "kubectl describe clusterqueues.kueue.x-k8s.io",
        ),
    ),
    status_commands=(
        (
            "Read why in the Workload's conditions",
            "kubectl describe workloads.kueue.x-k8s.io -n {namespace}",
        ),
    ),
    scheduling_gates=(
        "kueue.x-k8s.io/admission",
        "kueue.x-k8s.io/topology",
        "kueue.x-k8s.io/elastic-job",
    ),
    queue_labels=("kueue.x-k8s.io/queue-name",),
)
VOLCANO = ExternalScheduler(
    "Volcano",
    "https://github.com/volcano-sh/volcano/tree/master/docs/design",
    "Volcano places the pods of a PodGroup together, once their queue has room for them.",
    (
        (
            "Read why in the PodGroup's conditions and events",
            "kubectl describe podgroups.scheduling.volcano.sh -n {namespace}",
        ),
        ("See each queue's capability and use", "kubectl describe queues.scheduling.volcano.sh"),
    ),
    scheduler_names=("volcano",),
    scheduling_gates=("scheduling.volcano.sh/queue-allocation-gate",),
    queue_labels=("volcano.sh/queue-name",),
)
YUNIKORN = ExternalScheduler(
    "YuniKorn",
    "https://yunikorn.apache.org/docs/user_guide/troubleshooting",
    "YuniKorn places a pod once its queue, and every queue above that, has room for it.",
    (("See each queue's limits", "kubectl describe configmap yunikorn-configs -n yunikorn"),),
    status_commands=(
        ("Read what YuniKorn has said of the pod", "kubectl describe pod {pod} -n {namespace}"),
    ),
    scheduler_names=("yunikorn",),
    queue_labels=("yunikorn.apache.org/queue", "queue"),
)
FARGATE = ExternalScheduler(
    "Fargate",
    "https://docs.aws.amazon.com/eks/latest/userguide/fargate.html",
    "Fargate makes a node for this pod alone, which takes a minute or two. The nodes that exist "
    "make no difference.",
    (("See the Fargate profiles", "aws eks list-fargate-profiles --cluster-name CLUSTER"),),
    status_commands=(
        ("Read what Fargate has said of the pod", "kubectl describe pod {pod} -n {namespace}"),
    ),
    provisions_nodes=True,
    scheduler_names=("fargate-scheduler",),
)
EXTERNAL_SCHEDULERS = (KUEUE, VOLCANO, YUNIKORN, FARGATE)
SCHEDULERS_BY_NAME = {
    name: scheduler for scheduler in EXTERNAL_SCHEDULERS for name in scheduler.scheduler_names
}
SCHEDULERS_BY_GATE = {
    gate: scheduler for scheduler in EXTERNAL_SCHEDULERS for gate in scheduler.scheduling_gates
}
