"""Finds and reads the four files of an IDX data set, named and nested as users have them."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from compat.loader import idx


class Part(NamedTuple):
    split: str
    kind: idx.Kind

    @property
    def filename(self) -> str:
        return f"{self.split}-{self.kind}-idx{idx.MAGIC[self.kind][3]}-ubyte.gz"


class IdxSet(NamedTuple):
    train_images: NDArray[np.uint8]  # [count, rows, columns]
    train_labels: NDArray[np.uint8]  # [count]
    test_images: NDArray[np.uint8]
    test_labels: NDArray[np.uint8]


PARTS = (
    Part("train", "images"),
    Part("train", "labels"),
    Part("t10k", "images"),
    Part("t10k", "labels"),
)
_NAME = re.compile(
    r"(?P<prefix>.*?)(?P<split>train|t10k|test)[-_.](?P<kind>images|labels)"
    r"[-_.]idx\d[-_.](?:ubyte|int).*"
)


def find(folder: Path, *, depth: int = 2, prefix: str | None = None) -> dict[Part, list[Path]]:
    """Every copy of each part, down to the first level at which all four have been seen."""
    found: dict[Part, list[Path]] = {}
    prefixes: dict[str, Path] = {}
    try:
        entries = _visible(folder) if folder.exists() else []
    except OSError as error:
        raise UserError(f"{folder}: cannot be read as a folder ({error.strerror})") from None
    for level in range(depth + 1):
        if level:
            subfolders = [path for path in entries if _can_enter(path)]
            entries = [entry for subfolder in subfolders for entry in _visible(subfolder)]
        for path in entries:
            match = _NAME.fullmatch(path.name.lower())
            if match and prefix in (None, match["prefix"]) and not path.is_dir():
                part = PARTS[2 * (match["split"] != "train") + (match["kind"] == "labels")]
                found.setdefault(part, []).append(path)
                prefixes.setdefault(match["prefix"], path)
        if len(found) == len(PARTS):
            break
    if len(prefixes) > 1:
        raise _two_sets(*list(prefixes.values())[:2])
    return {part: _plainly_named(paths) for part, paths in found.items()}


def find_beside(file: Path) -> dict[Part, list[Path]]:
    """The set that one file belongs to, even among others, as in EMNIST's folder."""
    match = _NAME.fullmatch(file.name.lower())
    return find(file.parent, depth=0, prefix=match["prefix"]) if match else {}


def read(found: Mapping[Part, Sequence[Path]]) -> IdxSet:
    """The arrays of what `find` found, checked against one another."""
    if missing := [part.filename for part in PARTS if part not in found]:
        present = next(iter(found.values()))[0]
        raise UserError(f"{present}: the rest of its data set is missing: {', '.join(missing)}")
    data = IdxSet(*read_split(found, "train"), *read_split(found, "t10k"))
    if data.train_images.shape[1:] != data.test_images.shape[1:]:
        train, test = found[PARTS[0]][0], found[PARTS[2]][0]
        raise UserError(f"{train} and {test} hold images of different sizes")
    return data


def read_split(
    found: Mapping[Part, Sequence[Path]], split: str
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The images and the labels of "train" or "t10k"."""
    image_files, label_files = found[Part(split, "images")], found[Part(split, "labels")]
    images, labels = _read_copies(image_files, "images"), _read_copies(label_files, "labels")
    if len(images) != len(labels):
        raise UserError(
            f"{image_files[0]} holds {len(images):,} images, "
            f"but {label_files[0]} holds {len(labels):,} labels"
        )
    return images, labels


def _read_copies(paths: Sequence[Path], kind: idx.Kind) -> NDArray[np.uint8]:
    """torchvision and Kaggle keep each file twice; copies are fine as long as they agree."""
    array = idx.read(paths[0], kind)
    for other in paths[1:]:
        if not np.array_equal(array, idx.read(other, kind)):
            raise _two_sets(paths[0], other)
    return array


def _plainly_named(paths: list[Path]) -> list[Path]:
    """Passes over `.md5` files and unfinished downloads that lie beside the real file."""
    return [path for path in paths if path.name.lower().endswith(("ubyte", "int", ".gz"))] or paths


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


def _can_enter(path: Path) -> bool:
    return os.access(path, os.R_OK | os.X_OK) and path.is_dir()


def _two_sets(first: Path, second: Path) -> UserError:
    return UserError(f"{first} and {second} belong to two data sets; give each its own folder")
