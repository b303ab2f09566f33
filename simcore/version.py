"""The installed version of this package."""

from importlib.metadata import PackageNotFoundError, version


def package_version() -> str:
    try:
        return version("tippingpoint")
    except PackageNotFoundError:
        return "uninstalled"
