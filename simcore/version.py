"""The installed version of this package."""

import hashlib
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

_FOLDERS = "simcore", "strategies", "analysis"
_SUFFIXES = ".py", ".csv", ".txt", ".toml"


def package_version() -> str:
    try:
        return version("tippingpoint")
    except PackageNotFoundError:
        return "uninstalled"


@cache
def code_version() -> str:
    """Also tells apart two checkouts with one version number, whatever their line endings."""
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    found = (path for name in _FOLDERS for path in (package / name).rglob("*"))
    for name in sorted(p.relative_to(package).as_posix() for p in found if p.suffix in _SUFFIXES):
        digest.update(name.encode() + (package / name).read_bytes().replace(b"\r\n", b"\n"))
    return f"tippingpoint {package_version()} (code {digest.hexdigest()[:12]})"
