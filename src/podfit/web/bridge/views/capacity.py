"""The view of a capacity response."""

from podfit.report import capacity_text
from podfit.report.node_map import build_node_map
from podfit.service.capacity import CapacityResponse
from podfit.service.request import Cluster
from podfit.web.bridge.views.common import View, build_unchecked_views

_MAX_ROWS = 120


def build_capacity_view(response: CapacityResponse, cluster: Cluster) -> View:
    result = response.result
    headline, style = capacity_text.format_headline(result)
    pod, free_capacity_rows = result.pod, capacity_text.build_free_capacity_rows(result.total)
    return {
        "kind": "capacity",
        "tone": style,
        "headline": headline,
        "notes": [capacity_text.format_headroom(pod)[0], *capacity_text.iter_headroom_notes(pod)]
        if pod
        else [],
        "yardstick": capacity_text.format_reference_pod(result.yardstick)
        if result.yardstick
        else "",
        "free_room": free_capacity_rows,
        "largest": capacity_text.format_largest_pod(result.total),
        "picture": build_node_map(cluster, cluster, {}, by=result.by),
        "groups": [
            ["Group", "Requested", "DaemonSets", "Largest pod", *["More pods"] * bool(pod)],
            *(
                [
                    capacity_text.format_group_name(group, result),
                    "\n".join(
                        f"{capacity_text.format_resource_name(resource)} "
                        + capacity_text.format_usage(
                            resource, group.requested[resource], allocatable
                        )
                        for resource, allocatable in group.allocatable.items()
                    ),
                    capacity_text.format_daemon_set_requests(group),
                    capacity_text.format_largest_pod(group),
                    *([capacity_text.format_group_headroom(group, pod)] if pod else ()),
                ]
                for group in result.groups[:_MAX_ROWS]
            ),
        ],
        "requesters": capacity_text.build_requester_rows(result.total),
        "pools": [(pool.name, capacity_text.format_pool_headroom(pool)) for pool in result.pools],
        "unchecked": build_unchecked_views(result.unchecked),
    }
