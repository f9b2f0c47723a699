"""MNIST itself: the bundled copy, how to recognise it, and fetching a set from a mirror."""

import hashlib
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from compat.errors import UserError
from compat.loader import idx, idx_folder
from compat.loader.download import download
from compat.loader.idx_folder import PARTS, IdxSet

BUNDLED = Path(__file__).parent / "mnist_data"
# SHA-256 of each file's array alone, so that a copy is known however it was compressed.
_DIGESTS = {"741c988805d008ac", "1feba77c54802fa5", "6d87418db22cc802", "ddeff807876a9661"}
_MIRROR = re.compile(r"(?!.*fashion).*/mnist(?:[-_]data)?(?:/|$)", re.IGNORECASE)
_NOTE = ".source_url"  # left beside a download, to say where it came from


def bundled() -> IdxSet:
    return idx_folder.read(idx_folder.find(BUNDLED))


def is_digits(array: NDArray[Any]) -> bool:
    """Whether this is the content of one of MNIST's four files."""
    return hashlib.sha256(array.data).hexdigest()[:16] in _DIGESTS


def fetch(source_url: str, folder: Path) -> IdxSet:
    """Downloads the files that `folder` lacks. They stay only if the whole set reads."""
    source_url = source_url.rstrip("/")
    if _holds_another_set(folder, source_url):
        folder /= re.sub(r"\W+", "-", source_url.rpartition("://")[2]).strip("-")
    print(f"Reading {folder}; files that it lacks come from {source_url}", file=sys.stderr)
    found = idx_folder.find(folder, depth=0)
    missing = [part for part in PARTS if part not in found]
    if not missing:
        return idx_folder.read(found)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".download-", dir=folder) as staging:
            for part in missing:
                url, path = f"{source_url}/{part.filename}", Path(staging, part.filename)
                found[part] = [download(url, path, advice=f"put it in {folder}")]
            data = idx_folder.read(found)
            for part in missing:
                found[part][0].rename(folder / part.filename)
        (folder / _NOTE).write_bytes(source_url.encode())
    except UserError:
        raise
    except OSError as error:
        raise UserError(f"{folder}: cannot be written ({error.strerror})") from None
    return data


def _holds_another_set(folder: Path, source_url: str) -> bool:
    """MNIST's look-alikes share its file names, so a name says nothing of a file's source."""
    found = idx_folder.find(folder, depth=0)
    note = folder / _NOTE
    fetched_from = note.read_bytes() if note.is_file() else None
    if any(is_digits(idx.read(paths[0], part.kind)) for part, paths in found.items()):
        return not _MIRROR.match(source_url) and fetched_from != source_url.encode()
    return bool(found) and fetched_from not in (None, source_url.encode())
