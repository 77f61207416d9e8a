"""Builds next-step commands from templates and known object names."""

from collections.abc import Sequence

from podfit.kube.commands import Connection, parse_command
from podfit.messages.command_templates import CommandTemplates
from podfit.results.events import Step


def build_steps(
    templates: CommandTemplates,
    names: Sequence[str] = (),
    connection: Connection | None = None,
    /,
    **known_names: str,
) -> list[Step]:
    """Render `templates`. An unknown name becomes an upper-case placeholder."""
    fields = {
        key: _get_name_or_placeholder(known_names.get(key, ""), key)
        for key in ("pod", "namespace", "node")
    }
    args = [_get_name_or_placeholder(name, "name") for name in names]
    return [
        Step(purpose, parse_command(template, *args, **fields).render(connection))
        for purpose, template in templates
    ]


def _get_name_or_placeholder(name: str, placeholder: str) -> str:
    return name if name[:1].isalnum() else placeholder.upper()
