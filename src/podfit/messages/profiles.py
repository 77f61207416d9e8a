"""The message templates that describe a scheduler profile."""

# Settings, each of which follows "It".
NO_PLUGINS = "runs no {point} plugin"
DISABLED_PLUGINS = "turns off {plugins} at {point}"
REORDERED_PLUGINS = "reorders the {point} plugins"
PLUGIN_WEIGHT = "{plugin} a weight of {weight}"
ADDED_AFFINITY = "adds a node affinity"
CUSTOM_DEFAULT_SPREAD = "has its own default spread constraints"
NO_DEFAULT_SPREAD = "has no default spread constraints"
DEFAULT_RESOURCES = "cpu and memory"
SCORING_STRATEGY = "scores {resources} by {strategy}"
IGNORES_EXISTING_PREFERENCES = "ignores the preferences of running pods"
HARD_POD_AFFINITY_WEIGHT = "has a hardPodAffinityWeight of {weight}"
CHANGED_WEIGHTS = "gives {weights}"
ADDED_PLUGINS = "adds {plugins}"
IGNORED_RESOURCES = "ignores {resources}"
BALANCED_RESOURCES = "balances {resources}"

# The summary.
STOCK_SETTINGS = "has the stock settings"
PROFILE_APPLIES = 'The scheduler profile "{name}" applies. {settings} {caveat}'
