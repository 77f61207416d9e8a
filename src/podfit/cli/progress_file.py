"""Loading and saving the progress file of `podfit practice`."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from podfit.errors import InputError
from podfit.practice import progress
from podfit.practice.progress import Progress

_RECOVERY_HINT = "It was left as it is: move it away, or name another file with --progress"


def get_default_path() -> Path:
    return Path(click.get_app_dir("podfit"), "progress.json")


def load_progress(path: Path) -> Progress:
    try:
        if path.exists() and not path.is_file():  # A save would replace a device, or fail.
            raise InputError("is not a regular file")
        return progress.loads(path.read_text("utf-8-sig"))
    except FileNotFoundError:
        return Progress()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file=str(path)) from error
    except UnicodeError as error:
        raise InputError(f"is not UTF-8 text. {_RECOVERY_HINT}", file=str(path)) from error
    except InputError as error:
        raise InputError(f"{error.cause}. {_RECOVERY_HINT}", file=str(path)) from error


def _write_atomically(path: Path, text: str) -> None:
    """Replace `path` with `text`. An interruption leaves the old or the new content intact."""
    descriptor, temp_path = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(temp_path).replace(path)
    finally:
        Path(temp_path).unlink(missing_ok=True)


@contextmanager
def _lock_directory(directory: Path) -> Iterator[None]:
    """Exclude other writers. The file itself cannot hold the lock, since each save replaces it."""
    with ExitStack() as stack:
        if sys.platform != "win32":  # Windows has no flock.
            import fcntl

            descriptor = os.open(directory, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def record_answer(path: Path, name: str, correct: bool) -> None:
    """Add one answer to the file at `path`, and keep those that other processes have saved."""
    try:
        target = path.resolve()  # A symbolic link must not be replaced.
        target.parent.mkdir(parents=True, exist_ok=True)
        with _lock_directory(target.parent):
            updated = progress.record_answer(load_progress(path), name, correct, time.time())
            _write_atomically(target, progress.dumps(updated))
    except OSError as error:
        raise InputError(f"cannot be saved: {error.strerror}", file=str(path)) from error
