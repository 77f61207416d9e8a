"""Reports which of a pod's preferences the best node meets, and why that node ranks first."""

from collections.abc import Iterator, Sequence

from podfit.kube.model.meta import HOSTNAME_LABEL
from podfit.kube.model.pod import Pod
from podfit.messages import explain as messages
from podfit.results.explain import Preference
from podfit.results.scheduling import Fit
from podfit.scheduler import registry
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins import (
    inter_pod_affinity,
    inter_pod_terms,
    node_affinity,
    taint_toleration,
    topology_spread,
)
from podfit.scheduler.profile import Profile


def iter_preferences(node: int, pod: Pod, cluster: Cluster) -> Iterator[Preference]:
    for preferred_term in pod.spec.affinity.node_affinity.preferred:
        is_met = nodeset.contains(
            node_affinity.match_term(preferred_term.preference, cluster.nodes), node
        )
        yield Preference(
            messages.PREFERS_NODE_LABELS.format(
                term=node_affinity.format_term(preferred_term.preference)
            ),
            is_met,
            preferred_term.weight,
        )
    for profile_term in cluster.scheduler.get_profile(pod).args.added_affinity.preferred:
        is_met = nodeset.contains(
            node_affinity.match_term(profile_term.preference, cluster.nodes), node
        )
        text = messages.PREFERS_NODE_LABELS.format(
            term=node_affinity.format_term(profile_term.preference)
        )
        yield Preference(
            messages.PREFERENCE_FROM_PROFILE.format(preference=text), is_met, profile_term.weight
        )
    for term, weight in inter_pod_affinity.iter_preferred_terms(pod):
        pods = inter_pod_terms.iter_matching_pods(term, cluster)
        has_matching_pods = bool(
            inter_pod_terms.PodsByDomain(pods, term.topology_key, cluster).list_in_domain(node)
        )
        domain_name = "node" if term.topology_key == HOSTNAME_LABEL else term.topology_key
        if weight > 0:
            text = messages.PREFERS_POD_AFFINITY.format(domain=domain_name, selector=term.selector)
        else:
            text = messages.PREFERS_POD_ANTI_AFFINITY.format(
                domain=domain_name, selector=term.selector
            )
        yield Preference(text, has_matching_pods == (weight > 0), abs(weight))
    for constraint in pod.spec.topology_spread_constraints:
        if constraint.when_unsatisfiable == "ScheduleAnyway":
            key = constraint.topology_key
            domain = cluster.nodes.get_label_column(key)[node]
            spread = topology_spread.SpreadState(
                constraint, pod, cluster, cluster.nodes.select_by_label_key(key)
            )
            is_met = domain is not None and not spread.exceeds_max_skew(domain)
            yield Preference(
                messages.PREFERS_SPREAD.format(max_skew=constraint.max_skew, key=key), is_met
            )
    for taint, nodes in sorted(
        taint_toleration.find_untolerated_taints(pod, cluster, "PreferNoSchedule").items()
    ):
        yield Preference(
            messages.PREFERS_NO_TAINT.format(taint=taint), not nodeset.contains(nodes, node)
        )


def describe_main_advantage(best: Fit, other: Fit, profile: Profile) -> str | None:
    """Return the main advantage of `best` over `other` as a verb phrase, or None for a tie."""
    if best.score <= other.score:
        return None
    score_differences = {
        plugin: score - other.scores[plugin] for plugin, score in best.scores.items()
    }
    scorers = {plugin.name: scorer for plugin, scorer, _ in registry.list_scorers(profile)}
    advantage = scorers[max(score_differences, key=score_differences.__getitem__)].advantage
    return advantage if isinstance(advantage, str) else advantage(profile.args)


def describe_ranking(fits: Sequence[Fit], profile: Profile) -> Iterator[str]:
    if len(fits) > 1 and (advantage := describe_main_advantage(fits[0], fits[1], profile)):
        yield (messages.RANKING_REASON.format(node=fits[1].node, advantage=advantage))
