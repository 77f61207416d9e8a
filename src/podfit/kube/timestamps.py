"""Conversion between RFC 3339 timestamps and seconds since the Unix epoch."""

from datetime import UTC, datetime

_MAX_SECONDS = datetime(9999, 1, 1, tzinfo=UTC).timestamp()


def parse_datetime(timestamp: str | None) -> datetime | None:
    """Return `timestamp` in UTC, or None if it is missing or malformed."""
    try:
        parsed = datetime.fromisoformat(timestamp or "")
        return parsed.astimezone(UTC) if parsed.tzinfo else parsed.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def parse_timestamp(timestamp: str | None) -> float:
    """Return `timestamp` in seconds, or 0 if it is missing or malformed."""
    parsed = parse_datetime(timestamp)
    return parsed.timestamp() if parsed else 0


def format_timestamp(seconds: float) -> str:
    """Format `seconds` as the API server does. Times after the year 9999 are clamped."""
    return f"{datetime.fromtimestamp(min(seconds, _MAX_SECONDS), UTC):%Y-%m-%dT%H:%M:%SZ}"
