"""The fields of a pod that only the PodSecurity admission plugin reads."""

from podfit.kube.model.meta import ApiStruct, Int64


class Capabilities(ApiStruct, frozen=True):
    add: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()


class SecurityProfile(ApiStruct, frozen=True):
    """A seccomp or AppArmor profile."""

    type: str = ""


class SELinuxOptions(ApiStruct, frozen=True):
    type: str = ""
    user: str = ""
    role: str = ""


class WindowsOptions(ApiStruct, frozen=True):
    host_process: bool = False


class Sysctl(ApiStruct, frozen=True):
    name: str = ""


class SecurityContext(ApiStruct, frozen=True):
    """The combined `securityContext` of pods and containers, which share most fields."""

    allow_privilege_escalation: bool | None = None
    app_armor_profile: SecurityProfile | None = None
    capabilities: Capabilities | None = None
    privileged: bool | None = None
    proc_mount: str | None = None
    run_as_non_root: bool | None = None
    run_as_user: Int64 | None = None
    se_linux_options: SELinuxOptions | None = None
    seccomp_profile: SecurityProfile | None = None
    sysctls: tuple[Sysctl, ...] = ()
    windows_options: WindowsOptions | None = None


NO_SECURITY_CONTEXT = SecurityContext()


class NetworkAction(ApiStruct, frozen=True):
    host: str = ""


class Handler(ApiStruct, frozen=True):
    """A probe or a lifecycle hook. `exec` is omitted, because it is a command."""

    http_get: NetworkAction = NetworkAction()
    tcp_socket: NetworkAction = NetworkAction()


NO_HANDLER = Handler()


class Lifecycle(ApiStruct, frozen=True):
    post_start: Handler = NO_HANDLER
    pre_stop: Handler = NO_HANDLER


NO_LIFECYCLE = Lifecycle()
