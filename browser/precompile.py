"""Add bytecode to the runtime's archives, so that the page does not compile on every start."""

import marshal
import shutil
import site
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

BUILD_DIRECTORY = Path("/build")
SITE_PACKAGES = Path(site.getsitepackages()[0])
STDLIB = next(path for path in sys.path if path.endswith(".zip"))
_UNCHECKED_HASH, _CHECKED_HASH = 1, 3


def add_bytecode(archive: ZipFile, name: str, source: bytes, path: str, flags: int) -> None:
    code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
    header = MAGIC_NUMBER + flags.to_bytes(4, "little") + source_hash(source)
    archive.writestr(ZipInfo(name), header + code, ZIP_DEFLATED)


def main() -> None:
    shutil.unpack_archive(BUILD_DIRECTORY / "compiled" / "packages.zip", SITE_PACKAGES)
    shutil.copytree(BUILD_DIRECTORY / "source", SITE_PACKAGES, dirs_exist_ok=True)
    for module in ("podfit.web.bridge", "ryaml", "gzip", "importlib.resources"):
        import_module(module)
    imported_files = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

    with ZipFile(BUILD_DIRECTORY / "compiled" / "python_stdlib.zip", "a") as archive:
        for name in archive.namelist():
            if name.endswith(".py") and (path := f"{STDLIB}/{name}") in imported_files:
                add_bytecode(archive, f"{name}c", archive.read(name), path, _UNCHECKED_HASH)

    # Python validates checked bytecode against its source, so an edited module is recompiled.
    with ZipFile(BUILD_DIRECTORY / "compiled" / "packages.zip", "a") as archive:
        for file in sorted(SITE_PACKAGES.rglob("*.py")):
            if str(file) in imported_files or file.is_relative_to(SITE_PACKAGES / "podfit"):
                name = cache_from_source(str(file.relative_to(SITE_PACKAGES)))
                add_bytecode(archive, name, file.read_bytes(), str(file), _CHECKED_HASH)


main()
