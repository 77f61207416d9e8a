"""Building and exporting the web UI's files, including the installed package's source."""

import io
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec

from podfit.errors import InputError
from podfit.service.lint import RULES

Site = Mapping[str, bytes]
"""File contents by POSIX path."""

_WEB_DIRECTORY = Path(__file__).parent
RUNTIME = _WEB_DIRECTORY / "runtime"
_RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
    "packages.zip",
)
_EXCLUDED_PREFIXES = ("cli/", "inputs/live/", "web/runtime/", "web/static/")


def list_missing_runtime_files() -> list[str]:
    """Return the runtime files that the package build could not fetch."""
    return [name for name in _RUNTIME_FILES if not (RUNTIME / name).is_file()]


def load_examples() -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = tomllib.loads(
        (_WEB_DIRECTORY / "examples.toml").read_text("utf-8")
    )["example"]
    return entries


def build_site() -> Site:
    """Return all files of the site. Raises InputError if the runtime is not installed."""
    if names := list_missing_runtime_files():
        failure = RUNTIME / "failure"
        cause = f": its build {failure.read_text('utf-8')}" if failure.is_file() else ""
        raise InputError(
            f"this install lacks the page's runtime ({', '.join(names)}){cause}. Install podfit "
            "again, with --no-cache-dir, where npm's and pip's registries can be reached"
        )
    static = _WEB_DIRECTORY / "static"
    engine = {f"engine/{name}": (RUNTIME / name).read_bytes() for name in _RUNTIME_FILES}
    engine["engine/podfit.zip"] = _build_package_zip()
    rules = [
        {"name": r.name, "severity": r.severity, "title": r.title, "explanation": r.explanation}
        for r in RULES
    ]
    sizes = {path: len(data) for path, data in engine.items()}
    return {
        **{
            file.relative_to(static).as_posix(): file.read_bytes()
            for file in sorted(static.rglob("*"))
            if file.suffix in (".html", ".css", ".js")
        },
        **engine,
        "content.json": msgspec.json.encode(
            {"examples": load_examples(), "rules": rules, "engine": sizes}
        ),
    }


def _build_package_zip() -> bytes:
    root, buffer = _WEB_DIRECTORY.parent, io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for file in sorted(root.rglob("*")):
            name = file.relative_to(root).as_posix()
            is_included = not name.startswith(_EXCLUDED_PREFIXES) and "__pycache__" not in name
            if is_included and file.is_file():
                archive.writestr(ZipInfo(f"podfit/{name}"), file.read_bytes(), ZIP_DEFLATED)
    return buffer.getvalue()


def export_site(site: Site, directory: Path) -> None:
    """Write `site` to `directory`. Only a previous export is overwritten. Raises InputError."""
    try:
        is_reexport = (directory / "engine" / "podfit.zip").is_file()
        if not is_reexport and (
            conflicts := [path for path in site if (directory / path).exists()]
        ):
            cause = f"has a {conflicts[0]} that is not podfit's; export into another directory"
            raise InputError(cause, file=str(directory))
        for path, data in site.items():
            (directory / path).parent.mkdir(parents=True, exist_ok=True)
            (directory / path).write_bytes(data)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", file=str(directory)) from error
