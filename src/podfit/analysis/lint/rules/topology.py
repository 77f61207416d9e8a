"""Rules on the topology keys of spread constraints and of pod affinity terms."""

from collections.abc import Iterator

from podfit.analysis.lint import constraints, labels
from podfit.analysis.lint.constraints import InterPodConstraint
from podfit.analysis.lint.rule import Problem, rule
from podfit.analysis.lint.target import LintTarget
from podfit.formatting import format_list, pluralize
from podfit.kube.model.affinity import SpreadConstraint
from podfit.kube.model.meta import HOSTNAME_LABEL, ZONE_LABEL, FieldPath
from podfit.kube.selectors import Selector, format_label
from podfit.kube.workloads.owners import TEMPLATE_HASH_LABEL
from podfit.messages import lint as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.plugins import inter_pod_terms, taint_toleration, topology_spread

_CLUSTER_WIDE_KEYS = (labels.OS, labels.ARCH)


@rule("topology-key-missing", "error", "A topology key that no node has", "nodes")
def topology_key_missing(target: LintTarget) -> Iterator[Problem]:
    """A strict spread and a required affinity refuse every node that lacks their `topologyKey`.
    Anti-affinity does the opposite, and lets the pods onto such nodes together.

    It is a warning for required anti-affinity and where the nodes suggest an autoscaler, and a
    note for a soft rule.
    """
    nodes = target.nodes
    for constraint in constraints.iter_inter_pod_constraints(target.pod):
        key, path = constraint.term.topology_key, (*constraint.path, "topologyKey")
        if nodes.select_by_label_key(key):
            continue
        cause = messages.TOPOLOGY_KEY_MISSING.format(key=key)
        correction = labels.find_closest_match(key, labels.collect_label_keys(nodes))
        help_text = (
            messages.DID_YOU_MEAN.format(correction=correction)
            if correction
            else messages.LABEL_THE_NODES
        )
        if not constraint.required:
            message = messages.SOFT_RULE_HAS_NO_EFFECT.format(cause=cause, kind=constraint.kind)
            yield Problem(path, message, help_text, "note", lint_only=not correction)
        elif constraint.kind == "anti-affinity":
            yield Problem(
                path, messages.TERM_SEPARATES_NOTHING.format(cause=cause), help_text, "warning"
            )
        elif autoscaler := format_list(target.matching_pools or ()) or labels.detect_autoscaler(
            nodes
        ):
            message = messages.PENDING_UNLESS_SCALE_UP.format(cause=cause, autoscaler=autoscaler)
            yield Problem(path, message, help_text, "warning")
        else:
            if constraint.kind == "spread":
                help_text += " " + messages.SOFTEN_SPREAD
            yield Problem(path, messages.PENDING_FOR_EVER.format(cause=cause), help_text)


def _find_single_domain(constraint: InterPodConstraint, target: LintTarget) -> str | None:
    key, nodes = constraint.term.topology_key, target.nodes
    if not (usable := target.eligible_nodes & nodes.select_by_label_key(key)):
        return None
    value = nodes.objects[nodeset.get_first_position(usable)].labels[key]
    return None if usable & ~nodes.group_by_label(key)[value] else value


def _build_coarse_key_problem(constraint: InterPodConstraint, target: LintTarget) -> Problem:
    consequence = messages.NO_SEPARATION.format(kind="term")
    if constraint.required and inter_pod_terms.matches_pod(
        constraint.term, target.pod, target.cluster
    ):
        consequence = messages.ONE_POD_ON_ALL_NODES
    elif constraint.required:
        consequence = messages.ONE_POD_BLOCKS_ALL_NODES
    return Problem(
        (*constraint.path, "topologyKey"),
        messages.KEY_TOO_COARSE.format(key=constraint.term.topology_key, consequence=consequence),
        messages.USE_FINER_KEY.format(hostname=HOSTNAME_LABEL, zone=ZONE_LABEL),
    )


@rule("single-domain", "warning", "A topology key with one value on all nodes")
def single_domain(target: LintTarget) -> Iterator[Problem]:
    """If all the nodes that a pod can use are in one domain, such as one region, a spread over that
    key protects against nothing, and required anti-affinity allows one replica in all.

    It is a note for a soft rule, for a single node, and where the nodes suggest an
    autoscaler. Anti-affinity over `kubernetes.io/os` or `kubernetes.io/arch` is always a warning,
    and needs no cluster: however many nodes are added, they share those values.
    """
    for constraint in constraints.iter_inter_pod_constraints(target.pod):
        key = constraint.term.topology_key
        if (
            constraint.kind == "anti-affinity"
            and labels.LABEL_REPLACEMENTS.get(key, key) in _CLUSTER_WIDE_KEYS
        ):
            yield _build_coarse_key_problem(constraint, target)
            continue
        if not target.has_all_nodes:
            continue
        selects_self = inter_pod_terms.matches_pod(constraint.term, target.pod, target.cluster)
        if (
            constraint.kind == "affinity"
            or not selects_self
            or (value := _find_single_domain(constraint, target)) is None
        ):
            continue
        if key == HOSTNAME_LABEL and not constraint.required:
            continue  # Most Helm charts set this, and it is harmless on a single node.
        consequence = messages.NO_SEPARATION.format(kind=constraint.kind)
        if constraint.kind == "anti-affinity" and constraint.required:
            consequence = messages.ONLY_ONE_POD_RUNS
        elif (
            isinstance(constraint.source, SpreadConstraint)
            and (constraint.source.min_domains or 1) > 1
        ):
            consequence = messages.MIN_DOMAINS_LIMITS_PODS.format(
                pods=pluralize(constraint.source.max_skew, "pod")
            )
        is_minor = (
            not constraint.required
            or key == HOSTNAME_LABEL
            or bool(labels.detect_autoscaler(target.nodes))
        )
        yield Problem(
            (*constraint.path, "topologyKey"),
            messages.SINGLE_DOMAIN.format(label=format_label(key, value), consequence=consequence),
            messages.ADD_DOMAIN
            if key == HOSTNAME_LABEL
            else messages.ADD_DOMAIN_OR_REFINE_KEY.format(key=HOSTNAME_LABEL),
            "note" if is_minor else None,
            lint_only=is_minor,
        )


def _iter_self_selecting_hard_spreads(
    target: LintTarget,
) -> Iterator[tuple[FieldPath, SpreadConstraint, Selector]]:
    for path, constraint in constraints.iter_spread_constraints(target.pod.spec):
        selector = topology_spread.build_selector(constraint, target.pod)
        selects_self = selector.requirements and selector.matches(target.pod.labels)
        if selects_self and constraints.is_hard_constraint(constraint):
            yield path, constraint, selector


@rule("spread-counts-old-revisions", "warning", "A spread that counts the pods being replaced")
def spread_counts_old_revisions(target: LintTarget) -> Iterator[Problem]:
    """During a rolling update, a Deployment's spread counts old and new pods together. The new ones
    are placed to even out pods that are about to go, and can end up skewed although the
    constraint is strict.

    It is a note where the manifest asks for one replica, or leaves the number to an autoscaler.
    """
    workload, pod = target.workload, target.pod
    if target.kind != "Deployment" or (
        workload and workload.workload_spec.strategy.type == "Recreate"
    ):
        return
    for path, _, selector in _iter_self_selecting_hard_spreads(target):
        if any(requirement.key == TEMPLATE_HASH_LABEL for requirement in selector.requirements):
            continue
        counted_pods = topology_spread.list_counted_pods(selector, pod, target.cluster)
        revision = pod.labels.get(TEMPLATE_HASH_LABEL)
        old_pod_count = sum(
            other.labels.get(TEMPLATE_HASH_LABEL, revision) != revision for other in counted_pods
        )
        message = messages.SPREAD_COUNTS_OLD_REVISIONS.format(
            current=messages.CURRENT_OLD_PODS.format(pods=pluralize(old_pod_count, "pod"))
            if old_pod_count
            else ""
        )
        is_minor = not old_pod_count and (target.replicas or 1) < 2
        yield Problem(
            path,
            message,
            messages.ADD_MATCH_LABEL_KEYS.format(label=TEMPLATE_HASH_LABEL),
            "note" if is_minor else None,
            lint_only=is_minor,
        )


@rule("spread-counts-tainted-nodes", "warning", "A spread that counts nodes it cannot use", "nodes")
def spread_counts_tainted_nodes(target: LintTarget) -> Iterator[Problem]:
    """By default a spread counts a domain even if taints keep the pod off all its nodes, as on a
    control-plane node. That domain stays empty, so every other one can take only `maxSkew` pods
    and further replicas are Pending.

    It is a note while the replicas, and a rolling update's extra quarter, stay within that.
    """
    pod, cluster, nodes = target.pod, target.cluster, target.nodes
    untolerated_taints = taint_toleration.find_blocking_taints(pod, cluster)
    tainted = nodeset.union(untolerated_taints.values())
    for path, constraint, _ in _iter_self_selecting_hard_spreads(target):
        key = constraint.topology_key
        counted_nodes = topology_spread.find_eligible_nodes(
            constraint, pod, cluster
        ) & nodes.select_by_label_key(key)
        usable, domains = counted_nodes & ~tainted, nodes.group_by_label(key)
        tainted_domains = set(
            nodeset.select_values(counted_nodes & tainted, nodes.get_label_column(key))
        )
        blocked_domains = sorted(
            name for name in tainted_domains if name and not domains[name] & usable
        )
        if not blocked_domains or not usable:
            continue
        taint = min(
            taint
            for taint, group in untolerated_taints.items()
            if group & domains[blocked_domains[0]]
        )
        max_pods = (
            len(set(nodeset.select_values(usable, nodes.get_label_column(key))))
            * constraint.max_skew
        )
        is_minor = target.replicas is not None and target.replicas * 1.25 <= max_pods
        yield Problem(
            path,
            messages.SPREAD_COUNTS_TAINTED.format(
                domains=format_list(blocked_domains),
                taint=taint,
                key=key,
                pods=pluralize(constraint.max_skew, "pod"),
            ),
            messages.HONOR_TAINTS,
            "note" if is_minor else None,
            lint_only=is_minor and bool(target.query.cycle.feasible),
        )


RULES = (
    topology_key_missing,
    single_domain,
    spread_counts_old_revisions,
    spread_counts_tainted_nodes,
)
