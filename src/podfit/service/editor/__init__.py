"""The web UI's editable inputs (Cluster, Pod, Options): parsing them, and applying fixes."""
