"""Recording of the plan or drain that a scenario directory describes."""

from pathlib import Path

from conformance import scenarios
from conformance.oracle.control_plane import ControlPlane
from conformance.oracle.outages import record_drain
from conformance.oracle.rollouts import record_plan


def record_scenario(plane: ControlPlane, directory: Path) -> scenarios.Plan | scenarios.Drain:
    setup = scenarios.read_setup(directory)
    if scenarios.is_drain(directory):
        return record_drain(plane, directory.name, setup, scenarios.read_outage(directory))
    return record_plan(plane, directory.name, setup, scenarios.read_manifests(directory))
