"""The text and JSON reports of `podfit explain`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from podfit.formatting import format_list, format_qualified_name, pluralize
from podfit.kube.store.coverage import Coverage
from podfit.kube.store.missing_inputs import Unchecked
from podfit.report import fixes, holds, json_output, nodes, placement, pools
from podfit.report.coverage import write_unchecked
from podfit.report.findings import write_findings
from podfit.report.writer import Style, TextWriter
from podfit.results.explain import Competition, Explanation

EVENT_HEADING = "The scheduler's event"
_STYLE_BY_VERDICT: dict[str, Style] = {"fits": "good", "preempts": "unsure", "may-fit": "unsure"}


def format_headline(result: Explanation, subject: str = "") -> str:
    subject = subject or (
        result.name if result.kind == "Pod" else f"The next pod of {result.kind} {result.name}"
    )
    return (
        holds.format_headline(subject, result.hold)
        if result.hold
        else _format_verdict(result, subject)
    )


def _format_verdict(result: Explanation, subject: str) -> str:
    total = pluralize(result.total_nodes, "node")
    match result.verdict:
        case "fits" | "may-fit" if result.node:
            return _format_bound_verdict(result, subject)
        case "fits":
            return f"{subject} fits {len(result.fits):,} of {total}{_format_top_nodes(result)}."
        case "may-fit" if result.fits:
            verb = "matches" if result.total_nodes == 1 else "match"
            matching = f"going by {result.basis}, {len(result.fits):,} of {total} {verb}"
            return f"{subject} may fit: {matching}. {_format_likely_top_nodes(result)}."
        case "may-fit" if result.preemption:
            return (
                f"{subject} may fit, by evicting lower-priority pods from {result.preemption.node}."
            )
        case "may-fit":
            return f"{subject} may fit: the input does not say enough to tell."
        case "preempts" if result.preemption:
            return (
                f"{subject} fits only by evicting lower-priority pods from "
                f"{result.preemption.node}."
            )
        case "gated":
            return f"{subject} is gated: the scheduler will not look at it yet."
        case "invalid" if result.findings[0].rule == "quota":
            return f"{subject} would never be created: a ResourceQuota stops it."
        case "invalid":
            return f"{subject} is invalid: the API server would refuse it."
    if result.only_node:
        return (
            f"{subject} is Pending: it can run only on {result.only_node}, and does not fit there."
        )
    reason_by_node_count = {0: "the cluster has no nodes", 1: "the only node does not fit"}
    reason = reason_by_node_count.get(result.total_nodes, f"none of {total} fits")
    if result.scale_up:  # A scale-up is the main result, so it goes on the first line.
        return f"{subject} is Pending, {pools.format_scale_up(result.scale_up)}: {reason}."
    return f"{subject} is Pending: {reason}."


def _format_bound_verdict(result: Explanation, subject: str) -> str:
    if result.verdict == "may-fit":
        return f"{subject} has a node, {result.node}, but may not be running there."
    if result.ready and not result.waiting:
        return f"{subject} runs on {result.node}."
    return f"{subject} has a node, {result.node}: the scheduler is not what holds it up."


def get_style(result: Explanation) -> Style:
    return (
        pools.get_style(result.scale_up)
        if result.scale_up
        else _STYLE_BY_VERDICT.get(result.verdict, "bad")
    )


def _list_top_nodes(result: Explanation) -> list[str]:
    top_score = result.fits[0].score
    return [fit.node for fit in takewhile(lambda fit: fit.score == top_score, result.fits)]


def _format_likely_top_nodes(result: Explanation) -> str:
    top_nodes = _list_top_nodes(result)
    if len(result.fits) == 1:
        return f"That is {top_nodes[0]}"
    if len(top_nodes) == 1:
        return f"Of those, {top_nodes[0]} would win"
    return f"Of those, {format_list(top_nodes)} would tie for first"


def _format_top_nodes(result: Explanation) -> str:
    top_nodes = _list_top_nodes(result)
    if len(result.fits) == 1:
        return f": {top_nodes[0]}"
    return (
        f", and {top_nodes[0]} wins"
        if len(top_nodes) == 1
        else f"; {len(top_nodes):,} tie for first, and chance decides"
    )


def iter_notes(result: Explanation, identical_pods: Sequence[str]) -> Iterator[str]:
    """Yield the sentences after the headline. `identical_pods` have the same result."""
    if identical_pods:
        yield f"The same goes for {format_list(identical_pods, limit=2)}."
    if result.competition:
        yield _format_competition(result.competition)
    if result.hold:
        yield from holds.iter_notes(result.hold)
    if result.preemption and result.preemption.victims:
        verb = "would" if result.verdict == "preempts" else "might"
        yield f"It {verb} evict {format_list(result.preemption.victims, limit=10)}."
    if result.waiting:
        yield f"Its containers are waiting: {', '.join(result.waiting)}."
    yield from result.notes
    if result.profile:
        yield result.profile.sentence


def _format_competition(competition: Competition) -> str:
    text = "On its own it could be scheduled, but other Pending pods go first"
    if competition.competitors:
        text += f", from {format_list(map(format_qualified_name, competition.competitors))}"
    if 1 < competition.pending > competition.scheduled:
        verb = "fits" if competition.scheduled == 1 else "fit"
        text += (
            f": {competition.scheduled:,} of its {competition.pending:,} Pending replicas {verb}"
        )
    return f"{text}. What follows assumes that those have their nodes."


def format_preferences_heading(result: Explanation) -> str:
    return f"Its preferences, on {result.fits[0].node}"


def format_observed_event(result: Explanation) -> str | None:
    """Return the event that the cluster recorded, if it differs from the predicted one."""
    check = result.cross_check
    return f"The cluster recorded: {check.observed}" if check and not check.agrees else None


def _write_preferences(writer: TextWriter, result: Explanation) -> None:
    if result.preferences and result.fits:
        writer.write_heading(format_preferences_heading(result))
        for preference in result.preferences:
            weight = f" (weight {preference.weight})" if preference.weight else ""
            writer.write_text(
                f"{preference.text}{weight}", 11, label="  met" if preference.met else "  not met"
            )


def encode_json(
    results: Sequence[Explanation], unchecked: Sequence[Unchecked], coverage: Coverage
) -> str:
    """Encode `results`. If it is empty, `unchecked` lists inputs that could hold a Pending pod."""
    return json_output.encode_cluster_document(
        coverage, pods=list(json_output.serialize_explanations(results)), unchecked=unchecked
    )


def write_explanations(
    writer: TextWriter, results: Sequence[Explanation], detail: nodes.NodeDetail
) -> None:
    identical_pods = defaultdict(list)
    for result in results:
        identical_pods[result.same_as].append(result.name)
    for result in results:
        if not result.same_as:
            write_explanation(writer, result, detail, identical_pods[result.name])


def write_explanation(
    writer: TextWriter,
    result: Explanation,
    detail: nodes.NodeDetail,
    identical_pods: Sequence[str] = (),
) -> None:
    writer.write_blank_line()
    writer.omitted_domain = nodes.find_result_domain(result)
    writer.write_text(format_headline(result), style=get_style(result))
    for note in iter_notes(result, identical_pods):
        writer.write_text(note)
    for heading, sentences in placement.list_sections(result):
        writer.write_heading(heading)
        for sentence in sentences:
            writer.write_text(sentence, 2)
    if result.hold:
        holds.write_steps(writer, result.hold)
    nodes.write_fits(writer, result, detail)
    _write_preferences(writer, result)
    if result.scale_up:
        pools.write_pools(writer, result.scale_up, all_pools=detail.all_nodes)
    nodes.write_rejections(writer, result, detail)
    fixes.write_fixes(writer, result)
    if result.findings:
        writer.write_heading("What is wrong" if result.verdict == "invalid" else "Worth knowing")
        write_findings(writer, result.findings)
    write_unchecked(writer, holds.list_unchecked_inputs(result))
    if result.event:
        writer.write_heading(EVENT_HEADING)
        writer.write_text(result.event, 2, style="dim")
    if check := result.cross_check:
        if not result.event:
            writer.write_blank_line()
        writer.write_text(
            check.message, 2 * bool(result.event), style="good" if check.agrees else "unsure"
        )
        if observed_event := format_observed_event(result):
            writer.write_text(observed_event, 2, style="dim")
