"""Checked downloads into the user's cache."""

from pathlib import Path

from compat.loader.download import cache_folder as cache_folder
from compat.loader.download import download


def fetch(url: str, sha256: str, folder: Path) -> Path:
    """The file at `url`, kept in `folder`. It gets its name only once the checksum agrees."""
    advice = f"put it in {folder}, or give --data-dir"
    return download(url, folder / url.rsplit("/", 1)[1], sha256=sha256, advice=advice)
