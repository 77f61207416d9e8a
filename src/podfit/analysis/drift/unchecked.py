"""The bound pods for which finding no drift does not show that they could be rescheduled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from podfit.diagnosis.node_health import find_node_uncertainty
from podfit.formatting import format_list
from podfit.kube.model import KINDS
from podfit.kube.model.pod import Pod
from podfit.kube.store.missing_inputs import MissingInput, UnknownRules, build_get_command
from podfit.messages import drift as messages
from podfit.scheduler.cluster import Cluster


def iter_unchecked_pods(pods: Iterable[Pod], cluster: Cluster) -> Iterator[MissingInput]:
    """Yield an entry for each absent or unreachable node of `pods`, and each unknown owner kind."""
    node_names, owners_by_kind = set(), defaultdict[str, set[str]](set)
    for pod in pods:
        node_names.add(pod.spec.node_name)
        if (owner := pod.metadata.controller) and owner.kind not in KINDS:
            owners_by_kind[owner.kind].add(f"{pod.namespace}/{owner.name}")
    yield from filter(None, (find_node_uncertainty(name, cluster) for name in sorted(node_names)))
    for kind, names in sorted(owners_by_kind.items()):
        description = messages.UNKNOWN_CONTROLLER.format(
            kind=kind, names=format_list(sorted(names))
        )
        yield UnknownRules(description, build_get_command("events", all_namespaces=True))


def build_unknown_replacement(pod: Pod) -> MissingInput:
    """Return the entry for a `pod` whose controller neither replaced it nor reported a failure."""
    description = messages.REPLACEMENT_UNKNOWN.format(pod=pod.full_name)
    return UnknownRules(description, build_get_command("events", pod.namespace))
