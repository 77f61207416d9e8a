"""A scheduler profile, as plain data."""

from collections.abc import Mapping

from msgspec import Struct

from podfit.kube.model.pod import DEFAULT_SCHEDULER
from podfit.kube.model.scheduler_config import Extender, PluginArgs

DEFAULT_PLUGIN_ARGS = PluginArgs()


class Profile(Struct, frozen=True):
    """The settings of one `schedulerName` that differ from the defaults, by plugin name."""

    scheduler_name: str = DEFAULT_SCHEDULER
    points: Mapping[str, tuple[str, ...]] = {}
    """The ordered plugin names of each extension point that differs from the default."""
    weights: Mapping[str, int] = {}
    args: PluginArgs = DEFAULT_PLUGIN_ARGS
    percentage_to_score: int = 0
    """`percentageOfNodesToScore`. 0 selects the scheduler's adaptive default."""
    unknown_plugins: tuple[str, ...] = ()
    versioned_plugins: tuple[str, ...] = ()
    """The enabled plugins that some Kubernetes versions lack."""
    extenders: tuple[Extender, ...] = ()
    is_fallback: bool = False
    """The configuration has no profile of this name, so the default settings apply."""
    caveat: str = ""
    """A sentence that states what is unknown about a cloud provider's profile."""

    def is_enabled(self, plugin: str, point: str) -> bool:
        """Return True if `plugin` is enabled at `point`, which it must implement."""
        return point not in self.points or plugin in self.points[point]

    @property
    def skips_checks(self) -> bool:
        """Whether it may accept a node that the default profile rejects."""
        ignores = self.args.ignored_resources or self.args.ignored_resource_groups
        return bool(ignores) or "filter" in self.points

    @property
    def is_default(self) -> bool:
        return self == DEFAULT_PROFILE


DEFAULT_PROFILE = Profile()
