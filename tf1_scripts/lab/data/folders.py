"""Looking through a user's folders, and telling from a name which split it is."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from compat.errors import UserError

_SPLIT = re.compile(
    r"(?<![a-z])(?:(train)(?:ing)?|(test)(?:ing)?|(val)(?:id|idation)?)(?:set|data)?(?![a-z])"
)


def visible(folder: Path) -> list[os.DirEntry[str]]:
    """By name, without what operating systems and notebooks leave behind."""
    try:
        entries = [e for e in os.scandir(folder) if not e.name.startswith((".", "__MACOSX"))]
    except OSError as error:
        raise UserError(f"{folder}: cannot be read as a folder ({error.strerror})") from None
    return sorted(entries, key=lambda entry: entry.name)


def subfolders(folder: Path) -> list[Path]:
    return [Path(entry) for entry in visible(folder) if entry.is_dir()]


def files_below(folder: Path) -> Iterator[os.DirEntry[str]]:
    for entry in visible(folder):
        if not entry.is_dir():
            yield entry
        elif not folder.resolve().is_relative_to(Path(entry).resolve()):  # a link that leads back
            yield from files_below(Path(entry))


def natural(name: str) -> str:
    """A key that sorts 9 before 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold())


def split_named(name: str) -> str | None:
    """Which of "train", "test" and "val" a name such as mnist_train.csv or TestSet stands for."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    splits = {"".join(groups) for groups in _SPLIT.findall(words)}
    return splits.pop() if len(splits) == 1 else None


def by_split(paths: Sequence[Path]) -> dict[str, Path]:
    """Those of the paths whose names stand for a split."""
    found: dict[str, Path] = {}
    for path in paths:
        if (split := split_named(path.name)) and found.setdefault(split, path) != path:
            raise UserError(f"{found[split]} and {path} are two {split} sets; keep one there")
    return found
