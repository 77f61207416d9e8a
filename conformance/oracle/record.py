"""Recording of a case: the real scheduler's answer for each pod, independently of the others."""

from conformance.corpus import Case, RecordedQuery
from conformance.objects import Object, get_name, get_namespace, make_object, with_spec
from conformance.oracle import contents, profiles
from conformance.oracle.control_plane import ControlPlane
from conformance.oracle.scheduler import get_nominated_node, start_scheduler


def record_case(plane: ControlPlane, name: str, cluster: list[Object], pods: list[Object]) -> Case:
    """Return a case with `cluster` as the API server stores it, and `pods` unmodified."""
    configurations = [obj for obj in cluster if obj["kind"] == "KubeSchedulerConfiguration"]
    cluster = [obj for obj in cluster if obj not in configurations]
    namespaces = set(map(get_namespace, cluster + pods))
    objects = [make_object("v1", "Namespace", namespace) for namespace in namespaces]
    objects += [_with_ignored_profile(obj) if _is_unbound_pod(obj) else obj for obj in cluster]

    contents.load_objects(plane.api, objects)
    stored = [
        obj
        for obj in contents.dump_objects(plane.api)
        if obj["kind"] != "Namespace" or get_name(obj) in namespaces  # Not an earlier case's.
    ]
    queries = _query_until_preemption(plane, cluster, pods, *configurations)
    while remaining := pods[len(queries) :]:
        contents.load_objects(plane.api, objects)
        queries += _query_until_preemption(plane, cluster, remaining, *configurations)
    return Case(name, stored + configurations, queries, plane.version)


def _query_until_preemption(
    plane: ControlPlane,
    cluster: list[Object],
    pods: list[Object],
    configuration: Object | None = None,
) -> list[RecordedQuery]:
    queries = []
    with start_scheduler(plane, configuration) as scheduler:
        for unbound_pod in filter(_is_unbound_pod, cluster):
            if node := get_nominated_node(unbound_pod):
                scheduler.nominate_node(unbound_pod, node)
        for pod in pods:
            answer = scheduler.query_pod(pod)
            queries.append(RecordedQuery(pod=pod, answer=answer))
            if answer.get("preemption"):
                break
    return queries


def _is_unbound_pod(obj: Object) -> bool:
    return obj["kind"] == "Pod" and not obj["spec"].get("nodeName")


def _with_ignored_profile(pod: Object) -> Object:
    return {**with_spec(pod, schedulerName=profiles.IGNORED_PROFILE), "status": {}}
