"""Derives what the node counts in a scheduler message prove, and what they may hide.

A node is counted under the first plugin that rejects it, with all of that plugin's reasons.
"""

from msgspec import Struct
from msgspec.structs import replace

from podfit.analysis.events.message import Message, ParsedReason
from podfit.formatting import format_list, pluralize
from podfit.messages import event_causes
from podfit.messages import events as messages
from podfit.scheduler import registry
from podfit.scheduler.framework import Plugin

_PREFILTER_CAUSES = (event_causes.PREFILTERED_BY_AFFINITY, event_causes.PREFILTERED_BY_VOLUME)


def _list_filter_plugins() -> list[Plugin]:
    """Return the filter plugins in execution order."""
    return [plugin for plugin in registry.PLUGINS if plugin.filter]


class PluginRejection(Struct, frozen=True):
    """The nodes that one plugin rejected. Their count is between `min_nodes` and `max_nodes`."""

    plugin: Plugin | None
    items: list[ParsedReason]
    min_nodes: int
    max_nodes: int

    @property
    def node_count_text(self) -> str:
        return ("" if self.min_nodes == self.max_nodes else f"{self.min_nodes:,} to ") + pluralize(
            self.max_nodes, "node"
        )

    @property
    def label(self) -> str:
        specific_items = [
            item for item in self.items if item.cause is not event_causes.ANY_AFFINITY
        ]
        ranked = sorted(specific_items or self.items, key=lambda item: -(item.count or 0))
        return format_list(dict.fromkeys(item.label for item in ranked))

    @property
    def filter_index(self) -> int:
        """The plugin's index in execution order. Plugins that podfit does not know run last."""
        if self.items[0].cause in (*_PREFILTER_CAUSES, event_causes.UNHEALTHY):
            return -1
        return (
            _list_filter_plugins().index(self.plugin)
            if self.plugin
            else len(_list_filter_plugins())
        )


def _build_plugin_rejection(items: list[ParsedReason]) -> PluginRejection:
    plugin = items[0].plugin
    node_counts = [item.count or 0 for item in items]
    generic_counts = [item.count or 0 for item in items if item.cause is event_causes.ANY_AFFINITY]
    if generic_counts:
        return PluginRejection(plugin, items, generic_counts[0], generic_counts[0])
    can_overlap = plugin.reports_multiple_reasons if plugin else items[0].plugin_name is None
    return PluginRejection(
        plugin, items, max(node_counts) if can_overlap else sum(node_counts), sum(node_counts)
    )


class NodeCounts:
    def __init__(self, message: Message) -> None:
        self._total, self._truncated = message.total or 0, message.truncated
        items_by_plugin: dict[tuple[str | None, bool], list[ParsedReason]] = {}
        for item in message.items:
            if item.count:
                items_by_plugin.setdefault(
                    (item.plugin_name, item.cause in _PREFILTER_CAUSES), []
                ).append(item)
        rejections = [_build_plugin_rejection(items) for items in items_by_plugin.values()]
        min_sum, max_sum = (
            sum(rejection.min_nodes for rejection in rejections),
            sum(rejection.max_nodes for rejection in rejections),
        )
        self._exceeds_total = 0 < self._total < min_sum
        self._uncounted_nodes = max(self._total - max_sum, 0)
        # The plugin order varied among the releases that use the "early" message formats.
        self._is_order_known = not self._exceeds_total and not message.has_era("early")
        if self._total and not self._exceeds_total:
            is_complete = not self._truncated and not self._uncounted_nodes
            rejections = [
                replace(
                    rejection,
                    min_nodes=max(
                        rejection.min_nodes,
                        self._total - (max_sum - rejection.max_nodes) if is_complete else 0,
                    ),
                    max_nodes=min(
                        rejection.max_nodes, self._total - (min_sum - rejection.min_nodes)
                    ),
                )
                for rejection in rejections
            ]
        self.rejections = sorted(rejections, key=lambda rejection: rejection.filter_index)

    @property
    def blocker(self) -> PluginRejection | None:
        """The rejection that covers every node, or else the last one in execution order."""
        on_all_nodes = [
            rejection for rejection in self.rejections if 0 < self._total <= rejection.min_nodes
        ]
        return (on_all_nodes or self.rejections)[-1] if self.rejections else None

    def describe_blocker(self) -> str:
        if not (rejection := self.blocker):
            return ""
        if 0 < self._total <= rejection.min_nodes:
            if self._total == 1:
                return messages.BLOCKER_ON_ONLY_NODE.format(reasons=rejection.label)
            return messages.BLOCKER_ON_EVERY_NODE.format(reasons=rejection.label)
        if self._is_order_known and not self._truncated:
            return messages.NEAREST_MISS.format(
                nodes=rejection.node_count_text, reasons=rejection.label
            )
        return messages.LIKELY_NEAREST_MISS.format(
            nodes=rejection.node_count_text, reasons=rejection.label
        )

    def list_facts(self) -> list[str]:
        facts = []
        for rejection in reversed(self.rejections):
            passed = _list_topics(
                _list_filter_plugins()[: max(rejection.filter_index, 0)], rejection
            )
            if self._is_order_known and rejection.plugin and len(passed) > 1:
                nodes = (
                    messages.AT_LEAST.format(nodes=pluralize(rejection.min_nodes, "node"))
                    if self._truncated
                    else rejection.node_count_text
                )
                facts.append(
                    messages.PASSED_AND_FAILED.format(
                        nodes=nodes, passed=_format_full_list(passed), failed=_get_topic(rejection)
                    )
                )
            if rejection.max_nodes < sum(item.count or 0 for item in rejection.items):
                facts.append(
                    messages.COUNTS_OVERLAP.format(
                        check=_get_topic(rejection), nodes=rejection.node_count_text
                    )
                )
        if self._exceeds_total:
            facts.append(messages.COUNTS_EXCEED_TOTAL.format(nodes=pluralize(self._total, "node")))
        return facts

    def list_caveats(self) -> list[str]:
        caveats = [self._describe_skipped_checks(rejection) for rejection in self.rejections]
        if self.rejections and not self._is_order_known:
            caveats.append(messages.CHECK_ORDER_UNKNOWN)
        if self._truncated:
            truncated_nodes = (
                messages.TRUNCATED_NODES.format(nodes=pluralize(self._uncounted_nodes, "node"))
                if self._uncounted_nodes
                else ""
            )
            caveats.append(messages.MESSAGE_TRUNCATED.format(truncated_nodes=truncated_nodes))
        elif self._uncounted_nodes and self.rejections:
            caveats.append(
                messages.NODES_WITHOUT_REASON.format(nodes=pluralize(self._uncounted_nodes, "node"))
            )
        return list(filter(None, caveats))

    def _describe_skipped_checks(self, rejection: PluginRejection) -> str:
        is_single_node = rejection.max_nodes == 1
        is_taint = rejection.items[0].cause is event_causes.TAINT
        if is_taint and rejection.min_nodes != self._total and not self._truncated:
            nodes = "one node" if is_single_node else rejection.node_count_text
            blocker = self.blocker
            if blocker and blocker is not rejection and 0 < self._total <= blocker.min_nodes:
                return messages.TOLERATION_INSUFFICIENT.format(nodes=nodes, reasons=blocker.label)
            if is_single_node:
                return messages.TAINT_HIDES_CHECKS_ON_NODE
            return messages.TAINT_HIDES_CHECKS_ON_NODES.format(nodes=nodes)
        later_topics = _list_topics(_list_filter_plugins()[rejection.filter_index + 1 :], rejection)
        # Few pods use devices, so that check alone does not justify a caveat.
        if not self._is_order_known or rejection.filter_index < 0 or len(later_topics) < 2:
            return ""
        skipped = (
            messages.ALL_LATER_CHECKS
            if len(later_topics) > 4
            else format_list(later_topics[:-1], conjunction="or")
        )
        if is_single_node:
            return messages.LATER_CHECKS_SKIPPED_ON_NODE.format(
                failed=_get_topic(rejection), skipped=skipped
            )
        return messages.LATER_CHECKS_SKIPPED_ON_NODES.format(
            nodes=rejection.node_count_text, failed=_get_topic(rejection), skipped=skipped
        )


def _get_topic(rejection: PluginRejection) -> str:
    return rejection.plugin.topic if rejection.plugin else messages.OTHER_CHECKS


def _list_topics(plugins: list[Plugin], excluded: PluginRejection) -> list[str]:
    topics = dict.fromkeys(plugin.topic for plugin in plugins if not plugin.passes_queued_pods)
    return [topic for topic in topics if topic != _get_topic(excluded)]


def _format_full_list(names: list[str]) -> str:
    return format_list(names, limit=len(names))
