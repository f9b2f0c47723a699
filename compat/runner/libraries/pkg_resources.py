"""The part of `pkg_resources` that old libraries use as they load. setuptools has dropped it."""

import importlib
import pkgutil
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging import version

DistributionNotFound = metadata.PackageNotFoundError
get_distribution = metadata.distribution
parse_version = version.parse


def declare_namespace(name: str) -> None:
    package = importlib.import_module(name)
    package.__path__ = pkgutil.extend_path(package.__path__, name)


def iter_entry_points(group: str, name: str | None = None) -> Any:
    return (point for point in metadata.entry_points(group=group) if name in (None, point.name))


def resource_filename(module: str, resource: str) -> str:
    return str(Path(importlib.import_module(module).__file__ or "").parent / resource)
