"""Rules on Karpenter's NodePools."""

from collections.abc import Iterator

from podfit.analysis.lint.rule import Problem, rule
from podfit.kube.model.karpenter import NodePool
from podfit.messages import lint as messages
from podfit.scheduler.cluster import Cluster


@rule("pool-launches-nothing", "error", "A NodePool can launch no node", "pool")
def pool_launches_nothing(pool: NodePool, cluster: Cluster) -> Iterator[Problem]:
    """Karpenter accepts a NodePool whose requirements contradict each other, or leave no instance
    type, or too few for its `minValues`. It then passes over the pool, and its pods stay Pending.

    Instance types are judged only if the input lists them. A limit that no node stays within is a
    warning, since that is also how a pool is switched off.
    """
    from podfit.autoscalers.karpenter.instance_type_filter import list_launch_blockers

    for reason in list_launch_blockers(pool, cluster):
        message = messages.POOL_LAUNCHES_NOTHING.format(pool=pool.name, reason=reason.message)
        if reason.code == "limit":
            yield Problem(reason.path, message, messages.RAISE_POOL_LIMIT, "warning")
        else:
            yield Problem(reason.path, message, messages.WIDEN_REQUIREMENT)


RULES = (pool_launches_nothing,)
