"""The options that several commands share, parsed into the service's request types."""

import re
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from podfit.errors import InputError
from podfit.kube.versions.version import ClusterVersion
from podfit.service.request import ClusterSource, Inputs, UsageError

Command = Callable[..., None]
INPUT_PATH_TYPE = click.Path(allow_dash=True, readable=False)
_SECONDS_PER_UNIT = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600}
_DURATION_PART = rf"(\d+\.?\d*|\.\d+)({'|'.join(_SECONDS_PER_UNIT)})"
_MAX_TIMEOUT_SECONDS = 4_000_000  # The limit of a lock's timeout on Windows.


def _parse_timeout(_: click.Context, __: click.Parameter, text: str) -> float | None:
    """Parse a Go duration or a bare number into seconds. Return None for 0."""
    text = f"{text}s" if re.fullmatch(r"[\d.]+", text) else text
    if len(text) > 64 or not re.fullmatch(f"(?>{_DURATION_PART})+", text):
        raise click.BadParameter("write a time such as 30s or 1m30s, or 0 for no limit.")
    parts = re.findall(_DURATION_PART, text)
    return (
        min(
            sum(float(amount) * _SECONDS_PER_UNIT[unit] for amount, unit in parts),
            _MAX_TIMEOUT_SECONDS,
        )
        or None
    )


def _validate_version(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    try:
        ClusterVersion.from_option(text)
    except InputError as error:
        raise click.BadParameter(f"{error}.") from error
    return text


_SOURCE_OPTIONS = (
    click.option(
        "--from",
        "sources",
        multiple=True,
        type=INPUT_PATH_TYPE,
        help="The cluster: a file, a directory or -, in place of the live one. Repeat it to merge.",
    ),
    click.option("--complete", is_flag=True, help="What the input lacks does not exist."),
    click.option(
        "--kubernetes-version",
        metavar="VERSION",
        callback=_validate_version,
        help="Judge as this version, such as 1.31, and not as the cluster's own.",
    ),
    click.option(
        "--scheduler-config",
        type=click.Path(readable=False),
        metavar="FILE",
        help="Judge by the profiles of this KubeSchedulerConfiguration.",
    ),
    click.option("--context", metavar="NAME", help="Read this context, not the current one."),
    click.option("--kubeconfig", type=click.Path(readable=False), help="Use this kubeconfig."),
    click.option(
        "--request-timeout",
        "timeout",
        default="60s",
        show_default=True,
        metavar="TIME",
        callback=_parse_timeout,
        help="How long the server may stay silent.",
    ),
)
_IMPERSONATION_OPTIONS = (
    click.option(
        "--as-group",
        "as_groups",
        multiple=True,
        metavar="GROUP",
        help="Impersonate this group too.",
    ),
    click.option("--as-uid", metavar="UID", help="Impersonate this UID too."),
)
_INPUT_OPTIONS = (
    click.option(
        "-f",
        "--filename",
        "files",
        multiple=True,
        type=INPUT_PATH_TYPE,
        help="Manifests to ask about: a file, a directory or -.",
    ),
    click.option("-n", "--namespace", metavar="NAME", help="Look in this namespace."),
    click.option("-A", "--all-namespaces", is_flag=True, help="Look in every namespace."),
    click.option(
        "-l",
        "--selector",
        default="",
        metavar="LABELS",
        help="Only what has these labels, as in app=web.",
    ),
)


def with_source(command: Command) -> Command:
    """Add the cluster's options, and pass them to `command` as `source`."""

    @wraps(command)
    def invoke(**arguments: Any) -> None:
        fields = {
            name: arguments.pop(name) for name in ClusterSource.__struct_fields__ if name != "live"
        }
        try:
            command(source=ClusterSource(live=not fields["sources"], **fields), **arguments)
        except UsageError as error:
            raise click.UsageError(error.flag_message) from error

    # `plan` defines its own --as.
    has_own_as_flag = any(
        "--as" in option.opts for option in getattr(command, "__click_params__", ())
    )
    flags = ["--as-user"] if has_own_as_flag else ["--as", "--as-user"]
    as_user = click.option(*flags, "as_user", metavar="USER", help="Impersonate this user.")
    return _add_options(invoke, (*_SOURCE_OPTIONS, as_user, *_IMPERSONATION_OPTIONS))


def with_inputs(command: Command) -> Command:
    """Add the cluster's and the manifests' options, and pass them to `command` as `inputs`."""

    @wraps(command)
    def invoke(
        source: ClusterSource,
        files: Sequence[str],
        namespace: str | None,
        all_namespaces: bool,
        selector: str,
        **arguments: Any,
    ) -> None:
        inputs = Inputs(
            source, files, namespace=namespace, all_namespaces=all_namespaces, selector=selector
        )
        command(inputs=inputs, **arguments)

    return _add_options(with_source(invoke), _INPUT_OPTIONS)


def _add_options(command: Command, options: Sequence[Callable[[Command], Command]]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


no_scale_up_option = click.option(
    "--no-scale-up", is_flag=True, help="Let no autoscaler add a node."
)


def build_output_option(*formats: str) -> Callable[[Command], Command]:
    choice = click.Choice(["text", *formats], case_sensitive=False)
    return click.option("-o", "--output", type=choice, default="text", help="The report's format.")
