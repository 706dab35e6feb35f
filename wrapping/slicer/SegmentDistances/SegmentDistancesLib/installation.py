"""Checking for the gpudistance package, and installing it from a wheel that the user names.

The package has no release on PyPI, where anyone might take its name. So pip never looks for it in an index.
"""

import importlib
import importlib.metadata
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote, urlsplit

_WHEEL = re.compile(r"gpudistance-\d[^/\\]*\.whl", re.IGNORECASE)


def problem() -> str:
    """Why the package cannot be used, or an empty text if it can."""
    importlib.invalidate_caches()
    try:
        package = importlib.import_module("gpudistance")
    except ImportError as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "gpudistance":
            return "The Python package gpudistance is not installed."
        return f"The Python package gpudistance cannot be loaded: {error}."
    return "" if hasattr(package, "clearance") else "The Python package gpudistance is too old: 1.1 is needed."


def install(source: str, pip_install: Callable[[list[str]], object]) -> None:
    """Installs the wheel at a file's path or an https address, and then those of its dependencies that are missing.

    `pip_install` takes the arguments of `pip install`. In a single call, pip would also reinstall Slicer's own NumPy.
    """
    pip_install(["--no-index", "--no-deps", "--force-reinstall", _checked(source)])
    importlib.invalidate_caches()
    pip_install([one for one in importlib.metadata.requires("gpudistance") or () if "extra ==" not in one])


def _checked(source: str) -> str:
    source = source.strip().strip("\"'")  # Windows copies a path with quotation marks.
    if "://" in source:
        address = urlsplit(source)
        if address.scheme != "https":
            raise ValueError(f"the address {source} does not start with https://; give one that does, or a file")
        name = unquote(address.path).rpartition("/")[2]
    else:
        path = Path(source).expanduser()
        if not path.is_file():
            raise ValueError(f'there is no file "{source}"; choose a wheel\'s file, or give its https:// address')
        source, name = str(path.resolve()), path.name
    if not _WHEEL.fullmatch(name):
        raise ValueError(f'"{name}" is not a wheel of gpudistance; choose one named gpudistance-VERSION-....whl')
    return source
