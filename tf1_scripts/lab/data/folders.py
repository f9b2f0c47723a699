"""Looking through a user's folders, and telling from a name which split it is."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from compat.errors import UserError
from tf1_scripts.lab.data.found import listed

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (".csv", ".tsv", ".txt", ".csv.gz", *WORKBOOKS)
_CHINESE = {"训练|訓練": " train ", "测试|測試": " test ", "验证|驗證": " val "}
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
    for chinese, english in _CHINESE.items():
        words = re.sub(chinese, english, words)
    splits = {"".join(groups) for groups in _SPLIT.findall(words)}
    return splits.pop() if len(splits) == 1 else None


def by_split(paths: Sequence[Path]) -> dict[str, Path]:
    """Those of the paths whose names stand for a split."""
    found: dict[str, Path] = {}
    for path in paths:
        if (split := split_named(path.name)) and found.setdefault(split, path) != path:
            raise UserError(
                f"{found[split]} and {path} are two {split} sets; give --splits TRAIN TEST"
            )
    return found


def as_given(paths: Sequence[Path], names: Sequence[str]) -> dict[str, Path]:
    """The paths that --splits names."""
    known, wanted = {path.name: path for path in paths}, [Path(name).name for name in names]
    if not len(set(wanted)) == len(wanted) <= 3 or not set(wanted) <= set(known):
        raise UserError(f"--splits takes TRAIN [VALIDATION] TEST, out of {listed(known)}")
    splits = ("train", "val", "test") if len(wanted) == 3 else ("train", "test")
    return {split: known[name] for split, name in zip(splits, wanted, strict=False)}


def not_among(folder: Path, files: Iterable[str]) -> list[str]:
    """All below `folder` but these files. A folder that holds none of them stands for itself."""
    read = set(map(os.path.normpath, files))
    above = {str(p) for name in set(map(os.path.dirname, read)) for p in Path(name, "_").parents}

    def rest(parent: str) -> Iterator[str]:
        for entry in sorted(os.scandir(parent), key=lambda entry: entry.name):
            if (path := os.path.normpath(entry)) in above:
                yield from rest(path)
            elif path not in read:
                yield os.path.relpath(path, folder) + os.sep * entry.is_dir()

    return sorted(rest(str(folder)), key=lambda name: not name.endswith(os.sep))
