"""Maps the scheduler's message templates to causes, and orders each component's patterns.

In a pattern, `*` matches a name. The first matched name is the cause's subject.
"""

from msgspec import Struct

from podfit.messages import autoscaler_patterns, event_causes
from podfit.messages.event_causes import Cause
from podfit.scheduler import messages
from podfit.scheduler.messages import Era, MessageTemplate, Status


class ReasonPattern(Struct, frozen=True):
    template: str
    cause: Cause
    era: Era = "any"


def _build_pattern_table(*rows: tuple[str, Cause] | tuple[str, Cause, Era]) -> list[ReasonPattern]:
    """Return patterns sorted longest first, because one template can be a prefix of another."""
    return sorted((ReasonPattern(*row) for row in rows), key=lambda pattern: -len(pattern.template))


CAUSE_BY_TEMPLATE: dict[MessageTemplate, Cause] = {
    messages.UNSCHEDULABLE: event_causes.CORDON,
    messages.NODE_NAME: event_causes.NODE_NAME,
    messages.TAINT: event_causes.TAINT,
    messages.NAMED_TAINT: event_causes.TAINT,
    messages.NODE_AFFINITY: event_causes.SELECTOR,
    messages.ENFORCED_AFFINITY: event_causes.ENFORCED_AFFINITY,
    messages.FILTERED_OUT: event_causes.PREFILTERED_BY_AFFINITY,
    messages.PORTS: event_causes.PORTS,
    messages.INSUFFICIENT: event_causes.RESOURCE,
    messages.TOO_MANY_PODS: event_causes.POD_LIMIT,
    messages.DISK_CONFLICT: event_causes.DISK_CONFLICT,
    messages.READ_WRITE_ONCE_POD: event_causes.READ_WRITE_ONCE_POD,
    messages.MAX_VOLUME_COUNT: event_causes.ATTACH_LIMIT,
    messages.NO_CSI_DRIVER: event_causes.NO_DRIVER,
    messages.VOLUME_NODE_AFFINITY: event_causes.VOLUME_NODE_CONFLICT,
    messages.NO_VOLUME_TO_BIND: event_causes.NO_VOLUME,
    messages.NOT_ENOUGH_STORAGE: event_causes.NO_STORAGE,
    messages.BOUND_TO_NO_VOLUME: event_causes.BOUND_VOLUME_MISSING,
    messages.VOLUME_ZONE: event_causes.VOLUME_ZONE,
    messages.SPREAD: event_causes.SKEW,
    messages.SPREAD_LABEL: event_causes.SPREAD_LABEL,
    messages.ANY_POD_AFFINITY: event_causes.ANY_AFFINITY,
    messages.POD_AFFINITY: event_causes.AFFINITY,
    messages.POD_ANTI_AFFINITY: event_causes.ANTI_AFFINITY,
    messages.EXISTING_ANTI_AFFINITY: event_causes.EXISTING_ANTI_AFFINITY,
    messages.CANNOT_ALLOCATE: event_causes.DEVICES,
    messages.RESOURCE_CLAIM_ELSEWHERE: event_causes.DEVICE_NODE_CONFLICT,
    messages.INVALID_POOLS: event_causes.DEVICE_POOL,
    messages.ALLOCATION_TIMED_OUT: event_causes.DEVICE_ALLOCATION_TIMEOUT,
    messages.REQUIRED_FEATURES: event_causes.FEATURES,
    messages.NODE_CONDITION: event_causes.UNHEALTHY,
    messages.NO_NODE_FOR_PLUGIN: event_causes.NO_COMMON_NODE,
    messages.NO_NODE_FOR_PLUGINS: event_causes.NO_COMMON_NODE,
    messages.NO_SUCH_NODE: event_causes.NO_SUCH_NODE,
    messages.TERMS_CONFLICT: event_causes.TERMS_CONFLICT,
    messages.CLAIM_NOT_FOUND: event_causes.NO_CLAIM,
    messages.CLAIM_LOOKUP_FAILED: event_causes.NO_CLAIM_FOR_VOLUME_LIMITS,
    messages.CLAIM_UNBOUND: event_causes.UNBOUND,
    messages.VOLUME_UNNAMED: event_causes.UNBOUND_IN_ZONE,
    messages.CLAIM_WITHOUT_CLASS: event_causes.UNBOUND_IN_ZONE,
    messages.CLASS_NOT_FOUND: event_causes.UNBOUND_IN_ZONE,
    messages.EPHEMERAL_CLAIM_AWAITED: event_causes.EPHEMERAL,
    messages.CLAIM_LOST: event_causes.CLAIM_LOST,
    messages.CLAIM_DELETED: event_causes.CLAIM_DELETED,
    messages.CLAIM_NOT_OWNED: event_causes.CLAIM_NOT_OWNED,
    messages.VOLUME_NOT_FOUND: event_causes.NO_SUCH_VOLUME,
    messages.NO_DEVICE_CLASS: event_causes.NO_DEVICE_CLASS,
    messages.NO_RESOURCE_CLAIM: event_causes.NO_DEVICE_CLAIM,
    messages.RESOURCE_CLAIM_AWAITED: event_causes.DEVICE_CLAIM_NOT_CREATED,
    messages.RESOURCE_CLAIM_DELETED: event_causes.DEVICE_CLAIM,
    messages.RESOURCE_CLAIM_NOT_OWNED: event_causes.DEVICE_CLAIM,
    messages.RESOURCE_CLAIM_IN_USE: event_causes.DEVICE_CLAIM_FULL,
    messages.BEING_ALLOCATED: event_causes.DEVICE_CLAIM,
    messages.GATED: event_causes.GATED,
    messages.GANG: event_causes.GANG,
    messages.GANG_UNPLACED: event_causes.GANG_UNSCHEDULABLE,
    messages.NO_NODES: event_causes.NO_NODES,
    messages.POD_DELETED: event_causes.DELETED,
    messages.BINDING_TIMED_OUT: event_causes.VOLUME_BINDING_TIMEOUT,
    messages.NOT_HELPFUL: event_causes.NOT_HELPFUL,
    messages.NO_VICTIMS: event_causes.NO_VICTIMS,
}
CAUSE_BY_ERROR: dict[MessageTemplate, Cause] = {
    messages.SELECTOR_FAILED: event_causes.DEVICE_SELECTOR_ERROR,
    messages.TOO_MANY_DEVICES: event_causes.DEVICE_REQUEST_ERROR,
    messages.CONSTRAINT_BROKEN: event_causes.DEVICE_REQUEST_ERROR,
    messages.POOL_BEING_UPDATED: event_causes.DEVICE_POOL_ERROR,
    messages.POOL_NOT_USABLE: event_causes.DEVICE_POOL_ERROR,
    messages.TOO_MANY_CONSUMERS: event_causes.DEVICE_CLAIM_CONSUMER_LIMIT,
    messages.POOL_INVALID: event_causes.DEVICE_POOL_ERROR,
}
"""The causes of message templates that occur in a plugin's error text."""
# Why nodes were not considered depends on the plugins that the status names.
_CAUSE_BY_STATUS = {
    Status(messages.NOT_CONSIDERED, ("NodeAffinity",)): event_causes.PREFILTERED_BY_AFFINITY,
    Status(
        messages.NOT_CONSIDERED, ("NodeAffinity VolumeBinding",)
    ): event_causes.PREFILTERED_BY_AFFINITY,
    Status(messages.NOT_CONSIDERED, ("VolumeBinding",)): event_causes.PREFILTERED_BY_VOLUME,
}
SCHEDULER = _build_pattern_table(
    *(
        (template, cause, era)
        for message_template, cause in CAUSE_BY_TEMPLATE.items()
        for template, era in message_template.variants
    ),
    *(
        (status.text, cause, status.message_template.era)
        for status, cause in _CAUSE_BY_STATUS.items()
    ),
)


def find_error_cause(text: str) -> Cause | None:
    """Return the cause of the first error template whose longest literal occurs in `text`."""
    for message_template, cause in CAUSE_BY_ERROR.items():
        if max(message_template.template.split("*"), key=len).strip() in text:
            return cause
    return None


def get_status_cause(status: Status) -> Cause:
    if status.message_template in (
        messages.STAGE_FAILED,
        messages.PLUGIN_FAILED,
        messages.SCORE_FAILED,
    ):
        return event_causes.PLUGIN_ERROR
    return _CAUSE_BY_STATUS.get(status) or CAUSE_BY_TEMPLATE.get(
        status.message_template, event_causes.UNKNOWN
    )


AUTOSCALER = [*_build_pattern_table(*autoscaler_patterns.CLUSTER_AUTOSCALER), *SCHEDULER]
KARPENTER = _build_pattern_table(*autoscaler_patterns.KARPENTER)
