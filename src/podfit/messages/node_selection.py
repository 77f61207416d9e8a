"""The errors for a node name, pool name or selector that matches no node."""

UNKNOWN_NODE = 'the input has no node "{name}"{suggestion}'
UNMATCHED_SELECTOR = 'no node matches "{selector}"{suggestion}'
UNKNOWN_LABEL = 'no node has the label "{key}"{suggestion}'
EXISTING_LABELS = "; the nodes have {labels}"
