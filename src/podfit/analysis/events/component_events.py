"""Parses the messages of queues, storage controllers, admission plugins and `kubectl drain`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from msgspec import Struct

from podfit.analysis.events.cursor import Cursor, normalize_text
from podfit.analysis.events.steps import build_steps
from podfit.inputs.parsers.event_text import Passage, find_mentioned_pod
from podfit.kube.ecosystem import queues
from podfit.kube.ecosystem.disruption import find_operator_by_name
from podfit.messages import component_patterns
from podfit.messages import events as messages
from podfit.messages.command_templates import CommandTemplates
from podfit.messages.component_patterns import Catalog, MessagePattern
from podfit.results.events import ComponentSource, Event, Reason
from podfit.scheduler.messages import NODES_AVAILABLE, fill_template

_NAME = r"[a-z0-9][a-z0-9.-]{0,252}"
_NODE = re.compile(rf'node/({_NAME}) (?:already )?cordoned|unable to drain node "({_NAME})"')
_NAMESPACE = re.compile(rf"^Namespace: +({_NAME})|kubectl .{{0,200}}-n ({_NAME})", re.MULTILINE)
_EVICTED = re.compile(rf'when evicting pods?[/ ]"({_NAME})"(?: -n "({_NAME})")?')
_REST_OF_LINE = re.compile(r"[^\n\t|]{0,400}")


class Component(Struct, frozen=True, eq=False):
    source: ComponentSource
    catalog: Catalog
    external_scheduler: queues.ExternalScheduler | None = None

    @property
    def commands(self) -> CommandTemplates:
        return (
            *(self.external_scheduler.diagnostic_commands if self.external_scheduler else ()),
            *self.catalog.commands,
        )


_COMPONENTS = (
    Component("kueue", component_patterns.KUEUE, queues.KUEUE),
    Component("volcano", component_patterns.VOLCANO, queues.VOLCANO),
    Component("yunikorn", component_patterns.YUNIKORN, queues.YUNIKORN),
    Component("fargate", component_patterns.FARGATE, queues.FARGATE),
    Component("storage", component_patterns.STORAGE),
    Component("controller", component_patterns.CONTROLLER),
    Component("drain", component_patterns.DRAIN),
)


class MessageMatch(Struct, frozen=True):
    """One occurrence of a pattern in a text."""

    component: Component
    pattern: MessagePattern
    text: str
    names: tuple[str, ...]

    @property
    def meaning(self) -> str:
        if not self.pattern.meaning and self.component.external_scheduler:
            return self.component.external_scheduler.default_explanation
        return self.pattern.meaning.format(*self.names)

    @property
    def commands(self) -> CommandTemplates:
        return self.pattern.commands


@cache
def _compile_patterns() -> tuple[re.Pattern[str], list[tuple[str, Component, MessagePattern]]]:
    rows = [
        (template, component, pattern)
        for component in _COMPONENTS
        for pattern in component.catalog.patterns
        for template in pattern.templates
    ]
    prefixes = {re.escape(normalize_text(template).split("*")[0]): 0 for template, _, _ in rows}
    # Skip text that the scheduler quotes as a reason: it belongs to the scheduler's message.
    return re.compile(f"(?<!{normalize_text(NODES_AVAILABLE)}:)(?:{'|'.join(prefixes)})"), rows


def find_matches(text: str) -> list[MessageMatch]:
    return _drop_routine_matches(dict.fromkeys(_iter_matches(text)))


def _iter_matches(text: str) -> Iterator[MessageMatch]:
    cursor, (prefix_regex, rows) = Cursor(text), _compile_patterns()
    while prefix_match := cursor.seek(prefix_regex):
        for template, component, pattern in rows:
            if (names := cursor.consume(template)) is not None:
                rest = cursor.read_raw_match(_REST_OF_LINE) if pattern.includes_rest_of_line else ""
                matched_text = pattern.prefix + fill_template(template, *names) + rest
                yield MessageMatch(component, pattern, matched_text, tuple(names))
                break
        cursor.position = max(cursor.position, prefix_match.start() + 1)


def _drop_routine_matches(matches: Iterable[MessageMatch]) -> list[MessageMatch]:
    """Return `matches` without the routine ones of components that also have other matches."""
    matches = list(matches)
    non_routine = {match.component for match in matches if not match.pattern.is_routine}
    return [
        match
        for match in matches
        if not (match.pattern.is_routine and match.component in non_routine)
    ]


def read_events(passages: Iterable[Passage]) -> list[Event]:
    """Return one event per component, with all of its messages in `passages`."""
    match_counts: Counter[MessageMatch] = Counter()
    pods: dict[Component, dict[str, None]] = defaultdict(dict)
    known_names: dict[str, str] = {}
    for passage in passages:
        for key, pattern in (("node", _NODE), ("namespace", _NAMESPACE)):
            if key not in known_names and (name_match := pattern.search(passage.text)):
                known_names[key] = name_match[1] or name_match[2]
        matches = list(_iter_matches(passage.text))
        match_counts.update(matches)
        for component in {match.component for match in matches}:
            pods[component] |= dict.fromkeys(_iter_pod_names(passage))
    by_component: dict[Component, dict[MessageMatch, int]] = defaultdict(dict)
    for match in _drop_routine_matches(match_counts):
        by_component[match.component][match] = match_counts[match]
    return [
        _build_event(component, matches, list(pods[component]), known_names)
        for component, matches in by_component.items()
    ]


def _iter_pod_names(passage: Passage) -> Iterable[str]:
    evicted = [
        f"{namespace}/{name}".lstrip("/") for name, namespace in _EVICTED.findall(passage.text)
    ]
    return evicted or filter(None, [find_mentioned_pod(passage)])


def _build_event(
    component: Component,
    matches: Mapping[MessageMatch, int],
    pods: list[str],
    known_names: Mapping[str, str],
) -> Event:
    namespace, _, pod = pods[0].rpartition("/") if pods else ("", "", "")
    known_names = {
        **known_names,
        "pod": pod,
        "namespace": namespace or known_names.get("namespace", ""),
    }
    first_match_by_pattern = {match.pattern: match for match in reversed(list(matches))}
    match_steps = [
        step
        for match in first_match_by_pattern.values()
        for step in build_steps(match.commands, match.names, **known_names)
    ]
    return Event(
        source=component.source,
        total_nodes=None,
        reasons=[Reason(None, None, match.text, match.meaning) for match in matches],
        summary=component.catalog.summary,
        proves=[],
        may_hide=[],
        preemption=None,
        next_steps=list(
            {
                step.command: step
                for step in [*build_steps(component.commands, **known_names), *match_steps]
            }.values()
        ),
        notes=_list_operator_notes(pods)
        if any(match.pattern.is_budget_violation for match in matches)
        else [],
        pods=pods,
        repeats=max(matches.values()),
        truncated=False,
    )


def _list_operator_notes(pods: list[str]) -> list[str]:
    operators = filter(None, (find_operator_by_name(pod.rpartition("/")[2]) for pod in pods))
    return [
        messages.BUDGET_OWNED_BY_OPERATOR.format(operator=operator.name, advice=operator.hint)
        for operator in dict.fromkeys(operators)
    ]
