"""The one way that a file is downloaded."""

from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from compat.errors import UserError

RETRIES = 2


class DownloadError(UserError, OSError):
    """Also an OSError, as what urllib raised was, so that a script's own fallback still runs."""


def cache_folder(name: str) -> Path:
    return platformdirs.user_cache_path("tf1-overfitting-archive") / name


def download(url: str, path: Path, *, sha256: str | None = None, advice: str = "") -> Path:
    """Fetches `url` unless `path` is there. The file gets its name only once it is whole."""
    import pooch  # slow to import, and most runs never download

    checksum = sha256 and f"sha256:{sha256}"
    store = pooch.Pooch(path.parent, "", {path.name: checksum}, {path.name: url}, RETRIES)
    try:
        local = urlsplit(url).scheme == "file"
        store.fetch(path.name, downloader=_copy if local else None, progressbar=True)
    except (OSError, ValueError) as error:
        advice = advice or f"put it in {path.parent}"
        raise DownloadError(
            f"could not download {url} ({_cause(error)}): fetch it yourself and {advice}"
        ) from None
    return path


def _copy(url: str, target: str, _store: object) -> None:
    from urllib.request import urlretrieve

    urlretrieve(url, target)


def _cause(error: Exception) -> str:
    if (response := getattr(error, "response", None)) is not None:
        return f"HTTP {response.status_code} {response.reason}"
    if "hash of downloaded file" in str(error):
        return "its checksum is wrong"
    while earlier := error.__cause__ or error.__context__:  # the first error is the plainest
        error = earlier  # type: ignore[assignment]
    return str(getattr(error, "strerror", None) or error).partition("\n")[0]
