"""The analysis behind each command, built on the simulation or on one scheduling cycle."""
