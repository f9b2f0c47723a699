"""Reads the labelled reviews of the Large Movie Review Dataset, from a folder or its archive."""

import hashlib
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import NamedTuple

from compat.errors import UserError
from tf1_scripts.lab.data.folders import files_below

GROUPS = ("train/neg", "train/pos", "test/neg", "test/pos")
MAX_REVIEW_BYTES = 10**6  # the longest real review has 14 kB
MAX_TOTAL_BYTES = 2 * 10**9  # all the real ones have 66 MB
_REVIEW = re.compile(
    r"(?:^|/)((?:train|test)/(?:neg|pos))/((?:[^./][^/]*/)*[^./][^/]*\.txt)$", re.IGNORECASE
)

# zipfile raises RuntimeError for a password, and for a compression that it does not know.
_UNREADABLE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)


class _File(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


def locate(path: Path) -> Path:
    """The archive or the aclImdb folder: `path` itself, or the one inside it."""
    if path.is_file():
        return path
    inside = _named(path, "aclimdb*")
    for folder in path, *inside, *(inner for outer in inside for inner in _named(outer, "aclimdb")):
        if _named(folder, "train"):
            return folder
    archives = [file for file in inside if file.is_file()]
    if len(archives) != 1:
        raise UserError(f"--data-dir {path} must be or hold one aclImdb folder or archive")
    return archives[0]


def signature(path: Path) -> str:
    """Changes whenever the reviews do, and costs far less than reading them."""
    if path.is_file():
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    stats = [(entry.path, entry.stat()) for entry in _entries(path.resolve())]
    listing = sorted((name, stat.st_size, stat.st_mtime_ns) for name, stat in stats)
    return hashlib.sha256(ascii(listing).encode()).hexdigest()


def read(path: Path) -> dict[str, list[bytes]]:
    """The reviews of each of GROUPS, in the order of their file names."""
    groups: dict[str, dict[str, bytes]] = {group: {} for group in GROUPS}
    total = 0
    try:
        for file in _in_archive(path) if path.is_file() else _in_folder(path):
            total += file.size
            if total > MAX_TOTAL_BYTES:
                raise UserError(f"{path}: holds more than the limit of {MAX_TOTAL_BYTES:,} bytes")
            if match := _REVIEW.search(file.name):
                texts = groups[match[1].lower()]
                if match[2] in texts:
                    raise UserError(f"{path}: holds {match[1]}/{match[2]} twice")
                texts[match[2]] = _text(file, path)
    except _UNREADABLE as error:
        cause = str(error).partition("\n")[0]
        raise UserError(
            f"{path}: is truncated, damaged or not a tar or zip archive ({cause})"
        ) from None
    if empty := [group for group in GROUPS if not groups[group]]:
        raise UserError(f"{path}: has no reviews in {', '.join(empty)}")
    return {group: [texts[name] for name in sorted(texts)] for group, texts in groups.items()}


def _text(file: _File, path: Path) -> bytes:
    if file.size > MAX_REVIEW_BYTES:
        raise UserError(f"{path}: {file.name} is past the limit of {MAX_REVIEW_BYTES:,} bytes")
    text = file.read()
    if b"\0" in text:
        raise UserError(f"{path}: {file.name} is UTF-16 or not text; save it as UTF-8")
    return text


def _in_archive(path: Path) -> Iterator[_File]:
    return _in_zip(path) if zipfile.is_zipfile(path) else _in_tar(path)


def _in_zip(path: Path) -> Iterator[_File]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            name = member.filename.replace("\\", "/")  # as Windows PowerShell writes them
            yield _File(name, member.file_size, partial(archive.read, member))


def _in_tar(path: Path) -> Iterator[_File]:
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and (content := archive.extractfile(member)):
                yield _File(member.name, member.size, content.read)
        assert archive.fileobj
        while archive.fileobj.read(2**20):  # reaching the end makes gzip check its CRC
            pass


def _in_folder(folder: Path) -> Iterator[_File]:
    for entry in _entries(folder):
        path = Path(entry.path)
        yield _File(path.relative_to(folder).as_posix(), entry.stat().st_size, path.read_bytes)


def _entries(folder: Path) -> Iterator[os.DirEntry[str]]:
    for group in GROUPS:
        split, sentiment = group.split("/")
        for parent in _named(folder, split):
            for reviews in _named(parent, sentiment):
                yield from files_below(reviews)


def _named(folder: Path, pattern: str) -> list[Path]:
    """What the folder holds under that name, in any letter case."""
    return [path for path in sorted(folder.glob("*")) if fnmatchcase(path.name.lower(), pattern)]
