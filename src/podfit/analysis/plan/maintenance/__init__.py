"""Node maintenance in a plan: `--add`, `--roll` and `--shrink`."""
