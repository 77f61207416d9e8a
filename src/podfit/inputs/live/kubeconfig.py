"""Resolves the context to read: its name, namespace and server, but not its credentials.

The official client cannot be asked: it takes the last file's current context where kubectl takes
the first file's, and rejects an empty file.
"""

import base64
import math
import os
import re
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec.structs import replace

from podfit.errors import InputError
from podfit.formatting import format_list
from podfit.inputs.live.in_cluster import CONTEXT_NAME, get_server, is_available, read_namespace
from podfit.kube.commands import Connection
from podfit.kube.store.missing_inputs import GET_CLUSTER

_OIDC_EXPIRY_MARGIN_SECONDS = 60


class _Cluster(msgspec.Struct, frozen=True):
    server: str | None = None


class _ContextSpec(msgspec.Struct, frozen=True):
    cluster: str | None = None
    user: str | None = None
    namespace: str | None = None


class _Entry(msgspec.Struct, frozen=True):
    """An item of `clusters`, `users` or `contexts`."""

    name: str
    cluster: _Cluster | None = None
    user: dict[str, Any] | None = None
    context: _ContextSpec | None = None


class _File(msgspec.Struct, frozen=True, rename="kebab"):
    current_context: str | None = None
    clusters: list[_Entry] | None = None
    users: list[_Entry] | None = None
    contexts: list[_Entry] | None = None


@dataclass(frozen=True)
class LoginTraits:
    as_user: str = ""
    has_exec_plugin: bool = False
    plugin_env_values: tuple[str, ...] = field(default=(), repr=False)
    """Redacted from the plugin's error messages."""
    oidc_expiry: float | None = None
    """When the ID token expires, in Unix time. None without an `oidc` auth provider."""
    user_file: Path | None = None

    @property
    def needs_oidc_refresh(self) -> bool:
        deadline = time.time() + _OIDC_EXPIRY_MARGIN_SECONDS
        return self.oidc_expiry is not None and self.oidc_expiry < deadline

    def find_unwritable_file(self, files: Iterable[Path]) -> Path | None:
        """Return a file that would stop kubectl from saving a refreshed token.

        kubectl locks each of `files`, and writes `user_file`.
        """
        for file in files:
            can_lock = os.access(file.parent, os.W_OK) and not Path(f"{file}.lock").exists()
            if not can_lock or (file == self.user_file and not os.access(file, os.W_OK)):
                return file
        return None


@dataclass(frozen=True)
class Context:
    connection: Connection
    namespace: str
    address: str
    """The server's URL, without any user name and password."""
    files: list[Path]
    """The kubeconfig files that exist and are not empty. There are none inside a pod."""
    login: LoginTraits = field(default_factory=LoginTraits)

    @property
    def name(self) -> str:
        return self.connection.context or CONTEXT_NAME

    @property
    def can_prompt(self) -> bool:
        """Whether the login has an exec plugin, and standard input or error is a terminal."""
        return self.login.has_exec_plugin and (os.isatty(0) or os.isatty(2))

    def build_error(self, cause: str) -> InputError:
        return InputError(f'context "{self.name}": {cause}')


def resolve_context(connection: Connection) -> Context:
    """Return the context that `connection` names, or else the current one. Raises InputError."""
    paths = _list_paths(connection.kubeconfig)
    files = {path: file for path in paths if (file := _load_file(path)) is not None}
    if connection.kubeconfig:
        connection = replace(connection, kubeconfig=str(paths[0]))
    if not (files or connection.kubeconfig or connection.context) and is_available():
        context = Context(connection, read_namespace(), get_server(), [])
    else:
        context = _select_context(connection, files, paths)
    _validate_impersonation(context)
    return context


def format_dump_hint(connection: Connection | None) -> str:
    return f"or give it a dump: {GET_CLUSTER.render(connection)} | podfit ... --from -"


def _select_context(
    connection: Connection, files: Mapping[Path, _File], paths: list[Path]
) -> Context:
    contexts = _merge_entries(files, "contexts")
    if not contexts:
        cause = (
            f"no cluster to read: no context in {format_list(map(str, paths), conjunction='or')}"
        )
        raise InputError(f"{cause}. Set KUBECONFIG, {format_dump_hint(connection)}")
    current_names = (file.current_context for file in files.values())
    name = connection.context or next(filter(None, current_names), "")
    if name not in contexts:
        cause = f'has no context "{name}"' if name else "has no current context"
        choice = format_list(contexts, limit=5, conjunction="or")
        raise InputError(f"the kubeconfig {cause}: give --context {choice}, or a dump with --from")
    spec = contexts[name][1].context or _ContextSpec()
    absent = None, _Entry("")
    _, cluster_entry = _merge_entries(files, "clusters").get(spec.cluster or "", absent)
    if not (server := cluster_entry.cluster and cluster_entry.cluster.server):
        raise InputError(f'context "{name}": the kubeconfig gives its cluster no server')
    user_file, user_entry = _merge_entries(files, "users").get(spec.user or "", absent)
    try:
        login = inspect_user(user_entry.user or {}, user_file)
    except msgspec.ValidationError as error:
        raise InputError(f"is not a kubeconfig: {error}", file=str(user_file)) from None
    return Context(
        connection=replace(connection, context=name),
        namespace=spec.namespace or "default",
        address=re.sub(r"[^/]*@", "", server),
        files=list(files),
        login=login,
    )


def _validate_impersonation(context: Context) -> None:
    connection = context.connection
    has_user = connection.as_user or context.login.as_user
    if (connection.as_uid or connection.as_groups) and not has_user:
        raise InputError("a group or a UID can be impersonated only with a user: add --as USER")
    if not all(map(str.isprintable, connection.build_flags())):
        raise InputError("--context, --kubeconfig and the --as options must each be one line")


def _list_paths(kubeconfig: str) -> list[Path]:
    if kubeconfig:
        if not os.path.exists(path := Path(kubeconfig).expanduser()):  # noqa: PTH110 (never raises)
            raise InputError("there is no such kubeconfig", file=kubeconfig)
        return [path.absolute()]
    names = filter(None, os.environ.get("KUBECONFIG", "").split(os.pathsep))
    return [Path(name).expanduser() for name in list(names) or ["~/.kube/config"]]


def _load_file(path: Path) -> _File | None:
    """Return None for an absent or empty file, which kubectl skips."""
    try:
        return msgspec.convert(yaml.safe_load(path.read_bytes()), _File | None)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=str(path)) from error
    except msgspec.ValidationError as error:
        raise InputError(f"is not a kubeconfig: {error}", file=str(path)) from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        # The parser's message quotes the line, which may contain a token.
        mark = getattr(error, "problem_mark", None)
        raise InputError("not valid YAML", file=str(path), line=mark and mark.line + 1) from None


def _merge_entries(files: Mapping[Path, _File], section: str) -> dict[str, tuple[Path, _Entry]]:
    """Return the entries of `section` by name, each from the first file that defines it."""
    entries: dict[str, tuple[Path, _Entry]] = {}
    for path, file in files.items():
        for entry in getattr(file, section) or ():
            entries.setdefault(entry.name, (path, entry))
    return entries


class _Variable(msgspec.Struct):
    value: object = ""


class _ExecPlugin(msgspec.Struct):
    env: list[_Variable] | None = None


class _AuthProvider(msgspec.Struct):
    name: str = ""
    config: dict[str, object] | None = None


class _User(msgspec.Struct, rename="kebab"):
    as_user: str | None = msgspec.field(default=None, name="as")
    exec_plugin: _ExecPlugin | None = msgspec.field(default=None, name="exec")
    auth_provider: _AuthProvider | None = None


class _Claims(msgspec.Struct):
    exp: float = math.inf


def inspect_user(entry: Mapping[str, Any], user_file: Path | None) -> LoginTraits:
    """Raises msgspec.ValidationError if a field of `entry` has the wrong type."""
    user = msgspec.convert(entry, _User)
    plugin, provider = user.exec_plugin, user.auth_provider
    return LoginTraits(
        as_user=user.as_user or "",
        has_exec_plugin=plugin is not None,
        plugin_env_values=tuple(str(variable.value) for variable in (plugin and plugin.env) or ()),
        oidc_expiry=_decode_expiry(provider) if provider and provider.name == "oidc" else None,
        user_file=user_file,
    )


def _decode_expiry(provider: _AuthProvider) -> float:
    """Return the ID token's `exp` claim, or 0 if there is no valid token."""
    try:
        payload = str((provider.config or {}).get("id-token")).split(".")[1]
        return msgspec.json.decode(base64.urlsafe_b64decode(f"{payload}=="), type=_Claims).exp
    except (IndexError, ValueError, msgspec.DecodeError):
        return 0
