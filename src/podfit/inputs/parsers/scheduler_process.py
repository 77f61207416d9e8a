"""kube-scheduler settings that do not affect placement. They are validated, then dropped."""

import re
from collections.abc import Iterator

from msgspec import field

from podfit.kube.model.meta import ApiStruct, FieldPath, Int32, Int64
from podfit.kube.validation import syntax
from podfit.kube.validation.field_error import FieldError

_SECONDS_PER_UNIT = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "h": 3600}
_DURATION_TERM = rf"([0-9]{{1,19}}(?:\.[0-9]*)?|\.[0-9]+)({'|'.join(_SECONDS_PER_UNIT)})"


def _parse_seconds(duration: str) -> float:
    return sum(
        float(number) * _SECONDS_PER_UNIT[unit]
        for number, unit in re.findall(_DURATION_TERM, duration)
    )


def validate_duration(duration: str, path: FieldPath) -> Iterator[FieldError]:
    if not re.fullmatch(rf"\+?(0|(?:{_DURATION_TERM})+)", duration):
        yield FieldError(path, "must be a duration", "Write one such as 15s or 1m30s.")


class _LeaderElection(ApiStruct, frozen=True):
    leader_elect: bool = True
    lease_duration: str = "0"
    renew_deadline: str = "0"
    retry_period: str = "0"
    resource_lock: str = ""
    resource_name: str = ""
    resource_namespace: str = ""

    def iter_errors(self) -> Iterator[FieldError]:
        yield from validate_duration(self.lease_duration, ("leaseDuration",))
        yield from validate_duration(self.renew_deadline, ("renewDeadline",))
        yield from validate_duration(self.retry_period, ("retryPeriod",))
        if self.leader_elect:
            yield from syntax.validate_choice(self.resource_lock, ["", "leases"], ("resourceLock",))
            if (_parse_seconds(self.lease_duration) or 15) <= (
                _parse_seconds(self.renew_deadline) or 10
            ):
                yield FieldError(("leaseDuration",), "must be longer than renewDeadline")


class _ClientConnection(ApiStruct, frozen=True):
    kubeconfig: str = ""
    accept_content_types: str = ""
    content_type: str = ""
    qps: int | float = 0
    burst: Int32 = 0


class _Tls(ApiStruct, frozen=True):
    insecure: bool = False
    server_name: str = ""
    cert_file: str = ""
    key_file: str = ""
    ca_file: str = ""
    cert_data: str = ""
    key_data: str = ""
    ca_data: str = ""


class _Extender(ApiStruct, frozen=True):
    url_prefix: str = ""
    enable_https: bool = field(default=False, name="enableHTTPS")
    tls_config: _Tls = _Tls()
    http_timeout: str = "0"
    node_cache_capable: bool = False
    ignorable: bool = False


class ProcessSettings(ApiStruct, frozen=True):
    parallelism: Int32 = 16
    extenders: tuple[_Extender, ...] = ()
    leader_election: _LeaderElection = _LeaderElection()
    client_connection: _ClientConnection = _ClientConnection()
    enable_profiling: bool = True
    enable_contention_profiling: bool = True
    delay_cache_until_active: bool = False
    initial_backoff: Int64 = field(default=1, name="podInitialBackoffSeconds")
    max_backoff: Int64 = field(default=10, name="podMaxBackoffSeconds")

    def iter_errors(self) -> Iterator[FieldError]:
        if self.parallelism < 1:
            yield FieldError(("parallelism",), "must be at least 1")
        if self.initial_backoff < 1:
            yield FieldError(("podInitialBackoffSeconds",), "must be at least 1")
        if self.max_backoff < self.initial_backoff:
            yield FieldError(("podMaxBackoffSeconds",), "must be at least podInitialBackoffSeconds")
        if self.client_connection.burst < 0:
            yield FieldError(("clientConnection", "burst"), "must not be negative")
        yield from (
            error.with_path_prefix(("leaderElection",))
            for error in self.leader_election.iter_errors()
        )
        for i, extender in enumerate(self.extenders):
            yield from validate_duration(extender.http_timeout, ("extenders", i, "httpTimeout"))
