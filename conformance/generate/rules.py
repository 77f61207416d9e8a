"""Random placement rules: affinity, topology spread and tolerations."""

from conformance.generate.case_random import CaseRandom
from conformance.generate.constants import (
    APPS,
    CORDON_TAINT_KEY,
    EFFECTS,
    NAMESPACES,
    NODE_LABELS,
    REVISION,
    SELECTED_POD_LABELS,
    TAINTS,
    ValueChoices,
)
from conformance.objects import HOST, PREFERRED, REQUIRED, ZONE, Object


def generate_node_affinity(rng: CaseRandom) -> Object:
    rules: Object = {}
    if rng.draw_bool(0.7):
        rules[REQUIRED] = {"nodeSelectorTerms": rng.draw_list(_generate_node_term)}
    if rng.draw_bool(0.6):
        rules[PREFERRED] = rng.draw_list(_generate_node_preference, max_count=3)
    return rules


def generate_pod_affinity(rng: CaseRandom) -> Object:
    """Return a value for `podAffinity` or `podAntiAffinity`."""
    rules: Object = {}
    if rng.draw_bool(0.55):
        rules[REQUIRED] = rng.draw_list(_generate_pod_term)
    if rng.draw_bool(0.6):
        rules[PREFERRED] = rng.draw_list(_generate_pod_preference)
    return rules


def generate_spread_constraint(rng: CaseRandom, topology_key: str, own_app: str) -> Object:
    is_required = rng.draw_bool(0.6)
    constraint: Object = {
        "maxSkew": rng.choice([1, 1, 1, 2]),
        "topologyKey": topology_key,
        "whenUnsatisfiable": "DoNotSchedule" if is_required else "ScheduleAnyway",
    }
    if rng.draw_bool(0.96):
        own_selector = {"matchLabels": {"app": own_app}}
        constraint["labelSelector"] = (
            own_selector if rng.draw_bool(0.6) else _generate_pod_selector(rng)
        )
        if rng.draw_bool(0.2):
            constraint["matchLabelKeys"] = [REVISION]
    if is_required and rng.draw_bool(0.2):
        constraint["minDomains"] = rng.randint(2, 5)
    for policy in ("nodeAffinityPolicy", "nodeTaintsPolicy"):
        if rng.draw_bool(0.25):
            constraint[policy] = rng.choice(["Honor", "Ignore"])
    return constraint


def generate_toleration(rng: CaseRandom) -> Object:
    if rng.draw_bool(0.07):
        return {"operator": "Exists"}
    key = rng.choice([*TAINTS, CORDON_TAINT_KEY])
    rule = {"key": key}
    if rng.draw_bool(0.5):
        rule["operator"] = "Exists"
    else:
        rule["value"] = rng.choice(TAINTS.get(key, [""]))
    if rng.draw_bool(0.6):
        rule["effect"] = rng.choice(EFFECTS)
    return rule


def _generate_node_preference(rng: CaseRandom) -> Object:
    return {"weight": rng.randint(1, 100), "preference": _generate_node_term(rng)}


def _generate_node_term(rng: CaseRandom) -> Object:
    if rng.draw_bool(0.03):
        return {}
    by_label = {"matchExpressions": rng.draw_list(_generate_node_expression)}
    if not rng.draw_bool(0.12):
        return by_label
    operator = rng.choice(["In", "In", "NotIn"])
    term = by_label if rng.draw_bool(0.5) else {}
    by_name = {"key": "metadata.name", "operator": operator, "values": [rng.choice(rng.nodes)]}
    return {**term, "matchFields": [by_name]}


def _generate_node_expression(rng: CaseRandom) -> Object:
    key = rng.choice(list(NODE_LABELS))
    if key == "cores" and rng.draw_bool(0.7):
        operator = rng.choice(["Gt", "Lt"])
        return {"key": key, "operator": operator, "values": [rng.choice(["4", "16", "32"])]}
    return _generate_set_expression(rng, key, NODE_LABELS)


def _generate_pod_preference(rng: CaseRandom) -> Object:
    return {"weight": rng.randint(1, 100), "podAffinityTerm": _generate_pod_term(rng)}


def _generate_pod_term(rng: CaseRandom) -> Object:
    term: Object = {"topologyKey": rng.choice([HOST, HOST, ZONE, "rack"])}
    if rng.draw_bool(0.97):
        term["labelSelector"] = _generate_pod_selector(rng)
        if rng.draw_bool(0.15):
            term[rng.choice(["matchLabelKeys", "mismatchLabelKeys"])] = [REVISION]
    if rng.draw_bool(0.15):
        term["namespaces"] = rng.sample(NAMESPACES, 2)
    if rng.draw_bool(0.15):
        term["namespaceSelector"] = rng.choice([{}, {"matchLabels": {"team": "red"}}])
    return term


def _generate_pod_selector(rng: CaseRandom) -> Object:
    if rng.draw_bool(0.05):
        return {}
    if rng.draw_bool(0.65):
        return {"matchLabels": {"app": rng.choice(APPS)}}
    return {"matchExpressions": rng.draw_list(_generate_pod_expression)}


def _generate_pod_expression(rng: CaseRandom) -> Object:
    return _generate_set_expression(rng, rng.choice(list(SELECTED_POD_LABELS)), SELECTED_POD_LABELS)


def _generate_set_expression(rng: CaseRandom, key: str, choices: ValueChoices) -> Object:
    operator = rng.choice(["In", "In", "In", "NotIn", "Exists", "DoesNotExist"])
    values = rng.sample(choices[key], rng.randint(1, 2))
    expression = {"key": key, "operator": operator}
    return {**expression, "values": values} if operator in ("In", "NotIn") else expression
