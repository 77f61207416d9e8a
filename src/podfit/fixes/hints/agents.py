"""Finds and describes the pod of a node agent, such as a CNI, a CSI driver or a device plugin."""

from operator import attrgetter

from podfit.kube.commands import Command, build_kubectl
from podfit.kube.model.pod import Pod
from podfit.kube.well_known import LifecycleTaint
from podfit.kube.workloads import controllers, owners
from podfit.messages import hints as messages
from podfit.scheduler.cluster import Cluster


def describe_state(pod: Pod) -> str:
    """Return a clause, without a final period, that names `pod` and its state."""
    statuses = (*pod.status.init_container_statuses, *pod.status.container_statuses)
    waiting = next(filter(None, (status.state.waiting for status in statuses)), None)
    if not pod.spec.node_name:
        template = messages.AGENT_PENDING
    elif waiting:
        template = messages.AGENT_WAITING if waiting.reason else messages.AGENT_STARTING
    else:
        template = messages.AGENT_READY if pod.is_ready else messages.AGENT_NOT_READY
    return template.format(
        pod=pod.full_name, node=pod.spec.node_name, reason=waiting and waiting.reason
    )


def build_diagnostic_command(pod: Pod) -> Command:
    """Return a command that diagnoses `pod`. A container that never started has no logs."""
    if not pod.spec.node_name:
        return Command(
            "podfit", build_kubectl("explain", pod.name, namespace=pod.namespace).arguments
        )
    statuses = (*pod.status.init_container_statuses, *pod.status.container_statuses)
    reasons = {status.state.waiting.reason for status in statuses if status.state.waiting}
    verb = "describe pod" if reasons - {"CrashLoopBackOff"} else "logs --all-containers"
    return build_kubectl(verb, pod.name, namespace=pod.namespace)


def find_agent_pod(
    taint_info: LifecycleTaint, node_names: set[str], cluster: Cluster
) -> Pod | None:
    """Return an agent pod that should remove the taint, preferring unready ones on `node_names`."""
    pods = (
        pod
        for pod in (cluster.store.iter_objects(Pod) if taint_info.agent_names else ())
        if (owner := owners.get_owner(pod, cluster.store))
        and owner.name in taint_info.agent_names
        and not pod.is_finished
    )
    agent_pods = sorted(pods, key=attrgetter("is_ready", "ref"))
    local_pods = (
        pod
        for pod in agent_pods
        if (pod.spec.node_name or controllers.get_pinned_node(pod)) in node_names
    )
    return next(local_pods, agent_pods[0] if agent_pods else None)
