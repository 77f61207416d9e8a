"""Reads files and standard input, with size limits, decompression and decoding."""

import io
import json
import os
import sys
from typing import BinaryIO

from podfit.errors import InputError
from podfit.manifest import limits

StrPath = str | os.PathLike[str]
STDIN = "standard input"
GZIP_MAGIC = b"\x1f\x8b"
_TOO_LARGE = f"larger than the limit of {limits.MAX_BYTES // 1024**2:,} MiB"


def is_directory(path: StrPath) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (pathlib is slow to import)


def format_title(path: str) -> str:
    """Return the display name of `path`, with non-UTF-8 bytes escaped."""
    return STDIN if path == "-" else path.encode(errors="backslashreplace").decode()


def read_raw_bytes(path: str) -> bytes:
    """Return the unmodified bytes of `path`, or of standard input for "-"."""
    try:
        if path == "-" and sys.stdin is None:
            raise InputError("is closed")
        if path == "-":
            return _read_stream(sys.stdin.buffer)
        with open(path, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
            if (size := os.fstat(file.fileno()).st_size) > limits.MAX_BYTES:
                raise InputError(f"is {_TOO_LARGE}")
            return file.read() if size else _read_stream(file)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from error


def _read_stream(stream: BinaryIO) -> bytes:
    """Read `stream` in chunks, because `read(MAX_BYTES)` would allocate that much memory."""
    buffer = io.BytesIO()
    while chunk := stream.read(1024**2):
        if buffer.tell() + len(chunk) > limits.MAX_BYTES:
            raise InputError(f"is {_TOO_LARGE}")
        buffer.write(chunk)
    return buffer.getvalue()


def read_utf8(path: str) -> bytes:
    """Return the content of `path` as UTF-8 bytes."""
    return convert_to_utf8(read_raw_bytes(path))


def convert_to_utf8(data: bytes) -> bytes:
    """Return `data` as UTF-8, after decompressing it and detecting its encoding."""
    if len(data) > limits.MAX_BYTES:
        raise InputError(f"is {_TOO_LARGE}")
    if data.startswith(GZIP_MAGIC):
        data = _decompress_gzip(data)
    if data.startswith(b"PK\x03\x04") or data[257:263] in (b"ustar\0", b"ustar "):
        raise InputError("is an archive; unpack it, and give the directory")
    # UTF-8 data is not decoded, because a dump can be a gigabyte.
    if json.detect_encoding(data) != "utf-8":
        if len(data) > limits.MAX_BYTES // 2:  # Conversion needs memory for two copies.
            hint = "save it as UTF-8 with no byte-order mark"
            raise InputError(f"is too large to be converted; {hint}")
        data = decode_text(data).encode()
    return data if b"\n" in data else data.replace(b"\r", b"\n")


def _decompress_gzip(data: bytes) -> bytes:
    import gzip
    import zlib

    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            # Measure the size first, so that oversized data is rejected without being stored.
            while file.read(1024**2):
                if file.tell() > limits.MAX_BYTES:
                    raise InputError(f"is {_TOO_LARGE} once decompressed")
                if file.tell() > max(
                    limits.MAX_TEXT_BYTES, limits.MAX_COMPRESSION_RATIO * len(data)
                ):
                    max_ratio = limits.MAX_COMPRESSION_RATIO
                    raise InputError(
                        f"expands beyond the limit of {max_ratio} times its compressed size"
                    )
            size = file.tell()
            file.seek(0)
            return file.read(size)
    except EOFError as error:
        raise InputError("the gzip data is cut off; save or copy it again, whole") from error
    except (OSError, zlib.error) as error:
        raise InputError("the gzip data is damaged; save or copy it again") from error


def decode_text(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError("is not UTF-8 or UTF-16 text", line=line) from error
