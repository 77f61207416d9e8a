"""Advice that could not be simulated."""

from msgspec import Struct

from podfit.kube.commands import Command, Connection
from podfit.results import explain


class Hint(Struct, frozen=True):
    code: str
    text: str
    command: Command | None = None

    def publish(self, connection: Connection | None) -> explain.Hint:
        """Return the public result, with `command` rendered for `connection`."""
        return explain.Hint(
            self.code, self.text, self.command.render(connection) if self.command else ""
        )
