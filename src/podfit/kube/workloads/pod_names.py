"""The placeholder names of simulated pods, and how reports refer to those pods.

The API server gives most pods a random name, so a placeholder must never be shown to the user.
"""

import re
from collections import Counter
from collections.abc import Iterable

from podfit.formatting import pluralize
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.workloads.owners import infer_owner

# A random suffix has no vowels, and an ordinal has no letters, so neither matches.
_PLACEHOLDER_SUFFIX = re.compile(r"-next\d+$")
_PLACEHOLDER_PREFIX = re.compile(r".*-next\d+(?=-)")
# A simulated Job ends with a revision hash. A CronJob's real Jobs end with 8 digits.
_SIMULATED_JOB_NAME = re.compile(r"(.+)-\d{10}")


def format_placeholder_name(base_name: str, index: int) -> str:
    return f"{base_name}-next{index}"


def is_placeholder_name(name: str) -> bool:
    return bool(_PLACEHOLDER_SUFFIX.search(name))


def format_claim_name(name: str) -> str:
    """Return the claim's `name`, without the placeholder if it is named after a simulated pod."""
    return _PLACEHOLDER_PREFIX.sub("<new pod>", name)


def describe_named_pods(pods: Iterable[tuple[str, Ref | None]]) -> list[str]:
    """Return the real names in `pods`, then a count of the simulated pods of each workload.

    Each of `pods` is a name with the pod's workload, or None if that is unknown.
    """
    names, new_counts = [], Counter[Ref | None]()
    for name, owner in pods:
        if is_placeholder_name(name):
            new_counts[owner] += 1
        else:
            names.append(name)
    for owner, count in new_counts.items():
        subject = "a new pod" if count == 1 else pluralize(count, "new pod")
        names.append(f"{subject} of {owner}" if owner else subject)
    return names


def describe_pods(pods: Iterable[Pod]) -> list[str]:
    """Like `describe_named_pods`, in order of name and without duplicates."""
    by_name = {pod.full_name: pod for pod in pods}
    return describe_named_pods(
        (name, _get_workload(by_name[name]) if is_placeholder_name(name) else None)
        for name in sorted(by_name)
    )


def _get_workload(pod: Pod) -> Ref | None:
    owner = infer_owner(pod)
    if owner and owner.kind == "Job" and (match := _SIMULATED_JOB_NAME.fullmatch(owner.name)):
        return Ref("CronJob", owner.namespace, match[1])
    return owner


def describe_pod_name(name: str, owner: Ref | None = None) -> str:
    return describe_named_pods([(name, owner)])[0]


def describe_pod(pod: Pod) -> str:
    return describe_pods([pod])[0]
