"""Parsers for the formats that are not JSON or YAML. Each is imported on first use."""
