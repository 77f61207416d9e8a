"""Loads a context with the official client's kubeconfig loader."""

import os
import shutil
import ssl
import sys
from base64 import b64encode
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

import msgspec
import yaml
from kubernetes.client.configuration import Configuration
from kubernetes.client.rest import RESTClientObject
from kubernetes.config.config_exception import ConfigException
from kubernetes.config.exec_provider import ExecProvider
from kubernetes.config.kube_config import ConfigNode, KubeConfigLoader, KubeConfigMerger
from urllib3 import HTTPHeaderDict, PoolManager, make_headers

from podfit.errors import InputError
from podfit.inputs.live.failures import redact_message
from podfit.inputs.live.in_cluster import build_kubeconfig
from podfit.inputs.live.kubeconfig import Context
from podfit.inputs.live.processes import create_private_directory
from podfit.inputs.live.server import MAX_CONCURRENT_REQUESTS
from podfit.kube.commands import Connection


class Session(NamedTuple):
    host: str
    headers: HTTPHeaderDict
    pool: PoolManager


def create_session(context: Context) -> Session:
    """Log in, which may run an exec plugin. Raises InputError."""
    try:
        with ExitStack() as stack:
            # The loader writes embedded keys to files, which are deleted once TLS has read them.
            directory = stack.enter_context(create_private_directory()) if context.files else None
            return _load_session(context, directory)
    except InputError:
        raise
    except Exception as error:  # noqa: BLE001 (the loader has no exception type of its own)
        raise context.build_error(_describe_load_error(error, context)) from None


def _load_session(context: Context, directory: Path | None) -> Session:
    config: Any = (
        KubeConfigMerger(os.pathsep.join(map(str, context.files))).config
        if context.files
        else ConfigNode(context.name, build_kubeconfig())
    )
    spec = config["contexts"].get_with_name(context.name)["context"]
    cluster = config["clusters"].get_with_name(spec["cluster"])["cluster"]
    entry = config.safe_get("users") and config["users"].get_with_name(spec.safe_get("user"), True)
    user = (entry.safe_get("user") if entry else None) or {}
    if context.login.oidc_expiry is not None:
        # The loader would use the refresh token, and then lose its successor.
        user["token"] = (user.pop("auth-provider").get("config") or {}).get("id-token")
    if context.login.has_exec_plugin and not (user.get("token") or user.get("tokenFile")):
        user |= _run_exec_provider(entry["user"]["exec"], cluster)
    user.pop("exec", None)
    configuration = Configuration()
    loader: Any = KubeConfigLoader(
        config, context.name, config_base_path=None, temp_file_path=directory
    )
    loader.load_and_set(configuration)
    headers = _build_headers(configuration, user, context.connection)
    _configure_proxy(configuration, is_explicit="proxy-url" in cluster)
    return Session(configuration.host, headers, _create_pool(configuration))


def _run_exec_provider(plugin: Any, cluster: Any) -> dict[str, str]:
    """Return the plugin's credential as kubeconfig fields.

    The loader would log a plugin's failure unredacted, and continue as an anonymous user.
    """
    directory, command = Path(plugin.path).absolute().parent, plugin["command"]
    enforce_plugin_policy(command if Path(command).name == command else str(directory / command))
    provider: Any = ExecProvider(plugin, directory, cluster)
    with redirect_stdout(sys.stderr):  # The provider allows prompts if sys.stdout is a terminal.
        status = provider.run()
    fields = {"token": status.get("token")}
    for name, key in (("certificate", "clientCertificateData"), ("key", "clientKeyData")):
        fields[f"client-{name}-data"] = b64encode(status.get(key, "").encode()).decode()
    if not any(fields.values()):
        raise ConfigException("exec: the plugin gave no credential")
    return {name: value for name, value in fields.items() if value}


def _build_headers(
    configuration: Configuration, user: dict[str, Any], connection: Connection
) -> HTTPHeaderDict:
    """Return the authorization header, and the impersonation headers that the loader omits."""
    groups = connection.as_groups or user.get("as-groups") or ()
    extras = (user.get("as-user-extra") or {}).items()
    pairs = [
        # The loader keeps the newline at the end of a token file.
        ("Authorization", configuration.api_key.get("BearerToken", "").strip()),
        ("Impersonate-User", connection.as_user or user.get("as")),
        ("Impersonate-Uid", connection.as_uid or user.get("as-uid")),
        *(("Impersonate-Group", group) for group in groups),
        *((f"Impersonate-Extra-{quote(k, '')}", v) for k, values in extras for v in values),
    ]
    # http.client encodes headers as Latin-1, and the server expects UTF-8.
    return HTTPHeaderDict([(k, v.encode().decode("latin-1")) for k, v in pairs if v])


def _configure_proxy(configuration: Configuration, *, is_explicit: bool) -> None:
    """Apply kubectl's defaults: the scheme http, the URL's password, and no proxy for loopback."""
    if not (proxy := configuration.proxy):
        return
    loopback = "localhost,127.0.0.0/8,::1"
    configuration.no_proxy = "" if is_explicit else f"{loopback},{configuration.no_proxy or ''}"
    configuration.proxy = proxy = proxy if "://" in proxy else f"http://{proxy}"
    if proxy.startswith("http") and (user_info := urlsplit(proxy).netloc.rpartition("@")[0]):
        configuration.proxy_headers = make_headers(proxy_basic_auth=unquote(user_info, "latin-1"))


def _create_pool(configuration: Configuration) -> PoolManager:
    tls = ssl.create_default_context(cafile=configuration.ssl_ca_cert)
    # Like Go, trust a CA that is not a root, or that lacks the extensions of RFC 5280.
    tls.verify_flags = (tls.verify_flags | ssl.VERIFY_X509_PARTIAL_CHAIN) & ~ssl.VERIFY_X509_STRICT
    tls.check_hostname = configuration.verify_ssl
    if configuration.cert_file:
        tls.load_cert_chain(configuration.cert_file, configuration.key_file)
    configuration.ssl_ca_cert = configuration.cert_file = configuration.key_file = None
    configuration.connection_pool_maxsize = MAX_CONCURRENT_REQUESTS + 1
    pool: PoolManager = RESTClientObject(configuration).pool_manager
    pool.connection_pool_kw["ssl_context"] = tls
    return pool


def _describe_load_error(error: Exception, context: Context) -> str:
    message = str(error)
    if isinstance(error, ImportError):
        return "its SOCKS proxy needs kubectl, or: pip install pysocks"
    if isinstance(error, ssl.SSLError):
        return f"TLS with {context.address} failed: check the certificates and key"
    if isinstance(error, OSError) and error.filename:
        return f"cannot log in: {error.filename} cannot be read: {error.strerror}"
    if message.startswith("File does not exist"):
        return f"cannot log in: {message.partition(': ')[2]} does not exist"
    if message.startswith("exec: "):
        reason = redact_message(message, context.login.plugin_env_values)
        return f"cannot log in with its exec plugin: {reason}"
    return f"cannot log in: its credentials are unusable ({type(error).__name__})"


class _AllowlistEntry(msgspec.Struct):
    command: str = ""
    name: str = ""
    """The earlier name of `command`."""


class _Preference(msgspec.Struct, rename="camel"):
    credential_plugin_policy: str = ""
    credential_plugin_allowlist: list[_AllowlistEntry] | None = None

    def allows_command(self, command: str) -> bool:
        if self.credential_plugin_policy != "Allowlist":
            return self.credential_plugin_policy in ("", "AllowAll")
        names = (entry.command or entry.name for entry in self.credential_plugin_allowlist or ())
        return _resolve_command(command) in map(_resolve_command, names)


def enforce_plugin_policy(command: str) -> None:
    """Raise InputError unless the kuberc allows the exec plugin `command`."""
    name = os.environ.get("KUBERC") or "~/.kube/kuberc"
    if name == "off" or os.environ.get("KUBECTL_KUBERC", "").lower() == "false":
        return
    path = Path(name).expanduser()
    try:
        documents = list(filter(None, yaml.safe_load_all(path.read_bytes())))
        preferences = msgspec.convert(documents, list[_Preference])
    except FileNotFoundError:
        return
    except (OSError, ValueError, yaml.YAMLError, msgspec.ValidationError):
        cause = "cannot be read as a kuberc, so no exec plugin is run"
        raise InputError(cause, file=str(path)) from None
    if not all(preference.allows_command(command) for preference in preferences):
        cause = f'credentialPluginPolicy forbids the exec plugin "{command}"'
        raise InputError(cause, file=str(path))


def _resolve_command(command: str) -> str:
    return os.path.normpath(shutil.which(command) or command)
