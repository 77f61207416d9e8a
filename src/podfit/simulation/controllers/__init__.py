"""The workload controllers, and the manager that runs them."""

from podfit.simulation.controllers.base import Controller
from podfit.simulation.controllers.factory import create_controller, get_controller_ref

__all__ = ["Controller", "create_controller", "get_controller_ref"]
