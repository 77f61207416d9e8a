"""Reference tables about platforms, operators and add-ons, with their sources."""
