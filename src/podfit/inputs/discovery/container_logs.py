"""Removes the container logs that `kubectl cluster-info dump` prints between its lists."""

from podfit.errors import InputError

_START, _END = b"==== START logs for ", b"==== END logs for "


def strip_logs(data: bytes) -> bytes:
    """Replace each log in `data` with blank lines.

    Call this first, as a log can contain anything.
    """
    chunks: list[bytes | memoryview] = []
    offset = 0
    while (start := _find_next_log(data, offset)) >= 0:
        line_end = data.find(b"\n", start)
        # The marker names the container, so a log that quotes another's marker does not end there.
        end_marker = data[start:line_end].rstrip().replace(_START, _END, 1)
        if (end := data.find(end_marker, start)) < 0:
            line = data.count(b"\n", 0, start) + 1
            raise InputError("the dump is cut off in this log; save it again, whole", line=line)
        chunks += memoryview(data)[offset:start], b"\n" * data.count(b"\n", start, end)
        offset = end + len(end_marker)
    return b"".join([*chunks, memoryview(data)[offset:]]) if chunks else data


def _find_next_log(data: bytes, offset: int) -> int:
    if data.startswith(_START, offset):
        return offset
    index = data.find(b"\n" + _START, offset)
    return index + 1 if index >= 0 else -1
