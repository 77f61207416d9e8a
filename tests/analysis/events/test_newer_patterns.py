"""Tests for message formats from upstream releases that the recordings do not cover."""

import pytest

import podfit


def test_successful_preemption_reports_nominated_node():
    [event] = podfit.event(
        "0/1 nodes are available: 1 Insufficient cpu. preemption: found a potential placement for "
        "pod on node ip-10-0-1-5.ec2.internal, preempting 1 victims"
    )

    assert (
        "evicting pods of lower priority on ip-10-0-1-5.ec2.internal." in event.preemption.summary
    )
    assert "nominatedNodeName" in event.next_steps[-1].command


def test_unschedulable_gang_is_parsed_with_and_without_preemption():
    without_preemption = "minCount (4) cannot be satisfied"
    with_preemption = (
        f"{without_preemption}; pod group preemption: found a placement for podgroup, "
        "preempting 2 victims"
    )

    [first], [second] = podfit.event(without_preemption), podfit.event(with_preemption)

    assert "fewer than 4 of them fit" in first.reasons[0].meaning
    assert first.preemption is None
    assert "waiting may be enough" in second.preemption.summary


@pytest.mark.parametrize(
    ("message", "meaning"),
    [
        ('exceeded quota: "cluster-wide", resources: cpu, memory', "the cluster's limit"),
        ("not all pods would fit and scale-up is using all-or-nothing strategy", "takes none"),
        ("expansion options filtered out and no longer considered", "expander"),
    ],
)
def test_cluster_autoscaler_reason_has_meaning(message, meaning):
    [event] = podfit.event(f"pod didn't trigger scale-up: 1 {message}")

    assert [meaning in reason.meaning for reason in event.reasons] == [True]


@pytest.mark.parametrize(
    ("message", "meaning"),
    [
        ("no dynamic nodepools found", "No NodePool"),
        (
            "minValues requirement is not met for label(s) (label(s)=[a])",
            "minValues",
        ),
        (
            "pod didn\u2019t schedule because NodePool couldn\u2019t meet minValues requirements",
            "minValues",
        ),
        (
            "one or more instance types with compatible reserved offerings are available, but "
            "could not be reserved",
            "reservation",
        ),
        ("allocating dynamic resources, no instance type can satisfy the allocation", "devices"),
    ],
)
def test_karpenter_reason_has_meaning(message, meaning):
    [event] = podfit.event(f"Failed to schedule pod, {message}")

    assert [meaning in reason.meaning for reason in event.reasons] == [True]
