"""Runs the lint rules on manifests, and lists the inputs that the rules lacked."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from msgspec import structs

from podfit.analysis.lint import constraints
from podfit.analysis.lint.rule import Problem, Rule
from podfit.analysis.lint.rules import (
    budgets,
    devices,
    fields,
    node_matches,
    node_pools,
    node_terms,
    pod_selectors,
    quantities,
    tolerations,
    topology,
    validation,
    volumes,
)
from podfit.analysis.lint.rules.budgets import BudgetTarget
from podfit.analysis.lint.target import LintTarget, get_raw_field
from podfit.analysis.manifest_admission import admit_manifests
from podfit.analysis.selection import apply_supporting_objects
from podfit.diagnosis.pod_query import PodQuery, build_pod_query, get_template_path
from podfit.diagnosis.skipped_resources import iter_skipped_resources
from podfit.errors import InputError
from podfit.formatting import pluralize
from podfit.kube.admission.dropped_fields import iter_dropped_fields
from podfit.kube.commands import Command, parse_command
from podfit.kube.model.devices import ResourceClaim, ResourceClaimTemplate
from podfit.kube.model.karpenter import NodePool
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import PodDisruptionBudget
from podfit.kube.model.storage import PersistentVolumeClaim
from podfit.kube.store.coverage import Coverage
from podfit.kube.store.missing_inputs import (
    MissingInput,
    MissingInputs,
    build_get_command,
    list_unchecked,
)
from podfit.manifest.document import Manifest, has_pods
from podfit.messages import lint as messages
from podfit.results.lint import Finding, LintReport
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins import claims, inter_pod_terms

IGNORE_ANNOTATION = "podfit/ignore"
_POD_RULES = (
    *validation.RULES,
    *node_terms.RULES,
    *node_matches.RULES,
    *pod_selectors.RULES,
    *topology.RULES,
    *tolerations.RULES,
    *devices.RULES,
    *quantities.RULES,
    *volumes.RULES,
    *fields.RULES,
)
RULES: tuple[Rule, ...] = (*_POD_RULES, *budgets.RULES, *node_pools.RULES)
_RULE_NAMES = frozenset(rule.name for rule in RULES)


def lint_manifests(
    manifests: Sequence[Manifest], cluster: Cluster | None, *, ignore: Collection[str] = ()
) -> LintReport:
    """Check each of `manifests`, with the others and `cluster` as its context.

    Raises InputError if `ignore` names a rule that does not exist.
    """
    if unknown_rules := sorted(set(ignore) - _RULE_NAMES):
        raise InputError(messages.UNKNOWN_RULE.format(name=unknown_rules[0]))
    cluster = cluster or Cluster(Coverage())
    manifests = admit_manifests(manifests, cluster.store)
    companions = [replace(manifest, errors=()) for manifest in manifests]
    cluster = apply_supporting_objects(cluster, companions)
    queries = {id(m): build_pod_query(m, cluster) for m in manifests if has_pods(m)}
    peers = [query.pod for query in queries.values()]
    refs = {manifest.obj.ref for manifest in manifests}
    targets = {key: LintTarget(query, peers, refs) for key, query in queries.items()}
    findings, ignored_count = [], 0
    for manifest in manifests:
        if target := targets.get(id(manifest)):
            problems, prefix = list(_check_pod(target)), target.query.prefix
        else:
            problems, prefix = list(_check_object(manifest, cluster, targets.values())), ()
        ignored_rules = {*ignore, *_get_ignored_rules(manifest, prefix)}
        reported = [
            _build_finding(rule, problem, manifest)
            for rule, problem in problems
            if rule.name not in ignored_rules
        ]
        findings += sorted(reported, key=lambda finding: finding.line or 0)
        ignored_count += len(problems) - len(reported)
    has_nodes = any(target.has_all_nodes for target in targets.values())
    missing = MissingInputs(chain.from_iterable(map(_list_missing_inputs, targets.values())))
    return LintReport(
        findings=findings,
        unchecked=list_unchecked([*missing, *iter_skipped_resources(manifests)], cluster.coverage),
        workloads=["/".join(target.manifest.obj.ref) for target in targets.values()],
        rules=[r.name for r in RULES if r.name not in ignore and (has_nodes or r.basis != "nodes")],
        nodes=len(cluster.nodes) if has_nodes else 0,
        ignored=ignored_count,
    )


def list_pod_findings(query: PodQuery) -> list[Finding]:
    """Return the findings that `explain` shows for one pod, those of rule `invalid` first."""
    manifest = query.manifest
    ignored_rules = _get_ignored_rules(manifest, query.prefix) - {validation.invalid.name}
    findings = [
        _build_finding(rule, problem, manifest)
        for rule, problem in _check_pod(LintTarget(query))
        if rule.name not in ignored_rules and not problem.lint_only
    ]
    if query.is_bound:  # The pod was created and scheduled, so no finding can prevent that.
        return [replace(f, severity="warning") if f.severity == "error" else f for f in findings]
    return findings


def list_refusals(manifests: Iterable[Manifest]) -> list[Finding]:
    """Return the errors of objects without pods, and the misspelled fields of those with pods."""
    findings: list[Finding] = []
    for manifest in manifests:
        if has_pods(manifest):
            rule = fields.unknown_field
            is_ignored = rule.name in _get_ignored_rules(manifest, get_template_path(manifest.obj))
            problems = [
                p for p in fields.iter_unknown_fields(manifest) if not (p.severity or is_ignored)
            ]
        else:
            rule = validation.invalid
            problems = list(map(validation.build_invalid_problem, manifest.errors))
        findings += (_build_finding(rule, problem, manifest) for problem in problems)
    return findings


def _check_pod(target: LintTarget) -> Iterator[tuple[Rule, Problem]]:
    """Yield the problems of a pod or workload, with paths from the root of its manifest."""
    for rule in _POD_RULES:
        if rule.basis == "nodes" and not target.has_all_nodes:
            continue
        prefix = () if rule.basis == "manifest" else target.query.prefix
        # Problems that follow from an invalid field are omitted, since `invalid` reports it.
        depth = len(prefix) + 2
        invalid_paths = {error.path[:depth] for error in target.query.field_errors}
        for problem in rule.check(target):
            path = prefix + problem.path
            if rule.basis in ("manifest", "values") or path[:depth] not in invalid_paths:
                yield rule, structs.replace(problem, path=path)


def _check_object(
    manifest: Manifest, cluster: Cluster, targets: Iterable[LintTarget]
) -> Iterator[tuple[Rule, Problem]]:
    """Yield the problems of an object that has no pod template."""
    obj = manifest.obj
    for error in manifest.errors:
        yield validation.invalid, validation.build_invalid_problem(error)
    for field in iter_dropped_fields(obj, cluster.version):
        yield (
            validation.dropped_field,
            validation.build_dropped_field_problem(field, cluster.version),
        )
    if manifest.errors:
        return
    match obj:
        case PodDisruptionBudget():
            peers = [t for t in targets if t.manifest.obj.namespace == obj.namespace]
            yield from _run_rules(budgets.RULES, BudgetTarget(obj, peers, cluster.store))
        case NodePool():
            yield from _run_rules(node_pools.RULES, obj, cluster)
        case ResourceClaim() | ResourceClaimTemplate():
            for problem in devices.check_claim(obj, cluster):
                yield devices.device_selector, problem


def _run_rules(rules: Iterable[Rule], *arguments: object) -> Iterator[tuple[Rule, Problem]]:
    return ((rule, problem) for rule in rules for problem in rule.check(*arguments))


def _build_finding(rule: Rule, problem: Problem, manifest: Manifest) -> Finding:
    line = problem.line or manifest.location.get_line(problem.path)
    severity = problem.severity or rule.severity
    return Finding(rule.name, severity, problem.message, manifest.location.file, line, problem.help)


def _get_ignored_rules(manifest: Manifest, template_path: FieldPath) -> set[str]:
    """Return the rule names in `IGNORE_ANNOTATION`, on the object or on its pod template."""
    names = set()
    for prefix in {(), template_path}:
        value = get_raw_field(manifest, (*prefix, "metadata", "annotations", IGNORE_ANNOTATION))
        if isinstance(value, str):
            names |= set(value.replace(",", " ").split())
    return names


def _build_supply_command(
    kinds: str, namespace: str = "", *, all_namespaces: bool = False
) -> Command:
    lint_command = parse_command("podfit lint FILE... --from -")
    return build_get_command(kinds, namespace, all_namespaces=all_namespaces).pipe_to(lint_command)


def _list_missing_inputs(target: LintTarget) -> Iterator[MissingInput]:
    pod, cluster = target.pod, target.cluster
    if not target.has_all_nodes:
        rule_count_text = pluralize(sum(rule.basis == "nodes" for rule in RULES), "rule")
        description = messages.NODES_MISSING.format(rules=rule_count_text)
        yield MissingInput(description, _build_supply_command("nodes,pods", all_namespaces=True))
    for constraint in constraints.iter_pod_affinity_terms(pod):
        if inter_pod_terms.needs_namespace_labels(constraint.term, cluster):
            description = messages.NAMESPACES_MISSING
            yield MissingInput(
                description, _build_supply_command("nodes,pods,namespaces", all_namespaces=True)
            )
        has_all_pods = cluster.coverage.has_all(Pod)
        if not has_all_pods and not inter_pod_terms.matches_pod(constraint.term, pod, cluster):
            description = messages.PODS_MISSING
            yield MissingInput(
                description, _build_supply_command("nodes,pods", all_namespaces=True)
            )
    for use in claims.iter_claim_volumes(pod, cluster) if target.kind == "Deployment" else ():
        if not use.claim and not cluster.coverage.has_all(PersistentVolumeClaim, pod.namespace):
            description = messages.CLAIM_MISSING.format(claim=use.name)
            yield MissingInput(description, _build_supply_command("pvc", pod.namespace))
    for name in sorted(_get_ignored_rules(target.manifest, target.query.prefix) - _RULE_NAMES):
        description = messages.UNKNOWN_IGNORED_RULE.format(
            annotation=IGNORE_ANNOTATION, object=target.manifest.obj.ref, name=name
        )
        yield MissingInput(description, parse_command("podfit lint --rules"), decisive=False)
