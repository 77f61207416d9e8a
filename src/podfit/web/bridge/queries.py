"""Conversion of the web UI's queries to service requests, and of responses to views."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from podfit.errors import InputError
from podfit.kube.store.missing_inputs import GET_CLUSTER
from podfit.report import findings
from podfit.results.events import Event
from podfit.service.capacity import CapacityRequest, measure_capacity
from podfit.service.drift import DriftRequest, find_drift
from podfit.service.editor import input_routing
from podfit.service.editor.session import (
    CLUSTER,
    POD,
    EditorInputs,
    EditorReader,
    InputBox,
    ParsedInputs,
)
from podfit.service.event import EventResponse
from podfit.service.explain import ExplainRequest, explain_pods
from podfit.service.lint import lint_manifests
from podfit.service.plan import PlanRequest, simulate_plan
from podfit.service.request import Inputs
from podfit.service.response import Response
from podfit.service.try_options import TryRequest, evaluate_options
from podfit.web.bridge.requests import Focus, Query
from podfit.web.bridge.views.capacity import build_capacity_view
from podfit.web.bridge.views.common import View, build_event_views, build_unchecked_views
from podfit.web.bridge.views.explain import build_explain_view
from podfit.web.bridge.views.plan import build_drift_view, build_plan_view
from podfit.web.bridge.views.stages import MAX_STAGES
from podfit.web.bridge.views.try_options import build_try_view


@dataclass(frozen=True)
class QueryResult:
    response: Response[Any] | None
    """None until the inputs have what the query needs."""
    build_view: Callable[[Focus], View]
    parsed_inputs: ParsedInputs | None = None
    """Set if the response has fixes that can be applied to the inputs."""


def run_query(query: Query, reader: EditorReader) -> QueryResult:
    """Run `query`. Raises InputError, or MisplacedInputError for content in the wrong input."""
    inputs = query.inputs
    try:
        if not reader.get_cluster_input(inputs).has_nodes or input_routing.may_list_nodes(
            inputs.pod, reader
        ):
            input_routing.validate_routing(inputs, reader, failed=False)
        return _run_with_events(query, reader)
    except input_routing.MisplacedInputError:
        raise
    except InputError:
        input_routing.validate_routing(inputs, reader, failed=True)
        raise


def _run_with_events(query: Query, reader: EditorReader) -> QueryResult:
    """Run `query`, and show any pasted events beside its result or in place of it."""
    if query.asks == "explain" or not (events := reader.list_pasted_events(query.inputs)):
        return _route_query(query, reader)
    if query.asks == "plan" or not reader.get_cluster_input(query.inputs).is_cluster:
        return _build_events_result(events)
    result = _route_query(query, reader)
    pasted = build_event_views(events)
    return replace(result, build_view=lambda focus: {**result.build_view(focus), "pasted": pasted})


def _route_query(query: Query, reader: EditorReader) -> QueryResult:
    inputs = query.inputs
    cluster_input = reader.get_cluster_input(inputs)
    if (
        query.asks == "explain"
        and not cluster_input.is_cluster
        and (inputs.pod or cluster_input.events)
    ):
        return _run_lint(inputs, reader)
    if not cluster_input.is_cluster:
        cause = f"has no nodes and no pods. Paste what this prints: {GET_CLUSTER.render(None)}"
        raise InputError(cause, file=CLUSTER)
    if query.asks == "drift":
        drift = find_drift(
            DriftRequest(Inputs(cluster_input.cluster, namespace=query.namespace or None))
        )
        return QueryResult(drift, lambda _: build_drift_view(drift))
    if query.asks == "maintenance" and not query.install:
        inputs = structs.replace(inputs, pod=InputBox())
    parsed = reader.parse_inputs(inputs, query.namespace)
    match query.asks:
        case "try":
            return _run_try(query, parsed, reader)
        case "capacity":
            return _run_capacity(query, parsed)
        case "plan" | "maintenance":
            return _run_plan(query, parsed)
    if parsed.events and not parsed.targets:
        return _build_events_result(parsed.events)
    return _run_explain(parsed)


def _run_explain(parsed: ParsedInputs) -> QueryResult:
    response = explain_pods(ExplainRequest(parsed.build_inputs()))
    events = {"events": build_event_views(parsed.events)} if response.result else {}
    return QueryResult(
        response,
        lambda focus: {**build_explain_view(response, parsed.cluster, focus), **events},
        parsed,
    )


def _run_try(query: Query, parsed: ParsedInputs, reader: EditorReader) -> QueryResult:
    if not query.inputs.options:
        return QueryResult(None, lambda _: {"kind": "no-options"})
    if not (targets := parsed.targets_by_name):
        raise InputError("no pod is Pending, so put the pod that the options are for into Pod")
    target = targets.get(query.subject) or next(iter(targets.values()))
    options = reader.read_options(query.inputs.options)
    response = evaluate_options(TryRequest(Inputs(parsed.cluster, manifests=[target]), options))
    return QueryResult(response, lambda _: build_try_view(response))


def _run_capacity(query: Query, parsed: ParsedInputs) -> QueryResult:
    inputs = structs.replace(parsed.build_inputs(), namespace=None)
    response = measure_capacity(CapacityRequest(inputs, query.by or None))
    return QueryResult(response, lambda _: build_capacity_view(response, parsed.cluster))


def _run_plan(query: Query, parsed: ParsedInputs) -> QueryResult:
    if query.asks == "plan" and not parsed.has_workloads:
        raise InputError("put workloads into Pod, or go to Drains and upgrades")
    request = PlanRequest(
        Inputs(parsed.cluster_input.cluster, manifests=parsed.manifests),
        drain=query.drain.split(),
        lose=query.lose.split(),
        survive=query.survive.split(),
        allow_degraded=query.allow_degraded,
        add=query.add,
        like=query.like or None,
        roll=query.roll or None,
        surge=query.surge,
        as_type=query.as_type or None,
        shrink=query.shrink or None,
        max_stages=MAX_STAGES,
    )
    response = simulate_plan(request)
    return QueryResult(
        response, lambda focus: build_plan_view(response, parsed, focus.stage), parsed
    )


def _build_events_result(events: Sequence[Event]) -> QueryResult:
    view = {"kind": "events", "events": build_event_views(events)}
    return QueryResult(EventResponse(events), lambda _: view)


def _run_lint(inputs: EditorInputs, reader: EditorReader) -> QueryResult:
    events = [*reader.list_events(POD, inputs.pod), *reader.get_cluster_input(inputs).events]
    response = lint_manifests(reader.build_lint_request(inputs))
    report = response.result
    if not report.workloads and (events or not report.unchecked):
        return _build_events_result(events)
    view = {
        "kind": "lint",
        "headline": findings.format_summary(report),
        "findings": report.findings,
        "unchecked": build_unchecked_views(report.unchecked),
        "events": build_event_views(events),
    }
    return QueryResult(response, lambda _: view)
