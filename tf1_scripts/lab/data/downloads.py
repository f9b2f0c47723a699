"""Checked downloads into the user's cache."""

from pathlib import Path

from compat.errors import UserError


def cache_folder(name: str) -> Path:
    import pooch  # imported here: it would slow --help

    return Path(pooch.os_cache("tf1-overfitting-archive")) / name


def fetch(url: str, sha256: str, folder: Path) -> Path:
    """The file at `url`, kept in `folder`. It gets its name only once the checksum agrees."""
    import pooch

    name = url.rsplit("/", 1)[1]
    try:
        return Path(pooch.retrieve(url, f"sha256:{sha256}", name, folder, progressbar=True))
    except (OSError, ValueError) as error:
        cause = type(error).__name__ if isinstance(error, OSError) else "its checksum is wrong"
        raise UserError(
            f"could not download {url} ({cause}): fetch it yourself and put it in {folder}, "
            "or give --data-dir"
        ) from None
