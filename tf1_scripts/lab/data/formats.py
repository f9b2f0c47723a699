"""Finds what kind of image set a file or a folder holds, and reads it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np

from compat import idx_folder
from compat.errors import UserError
from tf1_scripts.lab.data import csv_images, folders, image_folders, npz_images
from tf1_scripts.lab.data.pixels import Labelled

_DEPTH = 2  # how many folders down a data file may lie
_TABLES = (".csv", ".tsv", ".txt", ".csv.gz")


def read(path: Path) -> tuple[Labelled, Labelled | None]:
    """The training images, and the test images if there are any with labels."""
    if not path.exists():
        raise UserError(f"--data-dir {path} does not exist")
    splits = _from_folder(path) if path.is_dir() else _from_file(path)
    if not splits:
        raise UserError(
            f"--data-dir {path} holds no IDX data (such as {idx_folder.PARTS[0].filename}), "
            ".npz file, CSV file of labelled pixels, or images in a folder for each class"
        )
    if "train" not in splits:
        raise UserError(f"--data-dir {path} holds no training images with labels")
    train, validation, test = splits["train"], splits.get("val"), splits.get("test")
    if not (validation and test):
        return train, test or validation
    if train.images.shape[1:] != validation.images.shape[1:]:
        raise UserError(f"{train.where} and {validation.where} hold images of different sizes")
    # Every set gets its validation split in the same way, from the two together.
    images, labels = (np.concatenate([train[n], validation[n]]) for n in (0, 1))
    return Labelled(images, labels, f"{train.where} and {validation.where}"), test


def _from_file(path: Path) -> dict[str, Labelled]:
    if _is_npz(path):
        return npz_images.read(path)
    if path.name.lower().endswith((".zip", ".tar", ".tar.gz", ".tgz", ".7z", ".rar")):
        raise UserError(f"{path}: is an archive; unpack it")
    if path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise UserError(f"{path}: is a workbook; save it as CSV")
    if found := idx_folder.find_beside(path):
        return _from_idx(found)
    return _from_tables({"train": path})


def _from_folder(folder: Path) -> dict[str, Labelled]:
    if found := idx_folder.find(folder, depth=_DEPTH):
        return _from_idx(found)
    if archives := _nearest(folder, _is_npz):
        return npz_images.read(_only(archives))
    if tables := _nearest(folder, _is_table):
        named = folders.by_split(tables)
        if "train" not in named:
            others = [table for table in tables if table not in named.values()]
            named = named | {"train": _only(others)} if others else {"train": _only(tables)}
        return _from_tables(named)
    return image_folders.read(folder)


def _from_idx(found: Mapping[idx_folder.Part, Sequence[Path]]) -> dict[str, Labelled]:
    if set(found) == set(idx_folder.PARTS[:2]):
        return {"train": Labelled(*idx_folder.read_split(found, "train"), "the train file")}
    data = idx_folder.read(found)
    return {
        "train": Labelled(data.train_images, data.train_labels, "the train file"),
        "test": Labelled(data.test_images, data.test_labels, "the t10k file"),
    }


def _from_tables(paths: Mapping[str, Path]) -> dict[str, Labelled]:
    tables = {split: csv_images.read(path) for split, path in paths.items()}
    if tables["train"] is None:
        raise UserError(f"{paths['train']}: has no labels; it needs a column named label")
    return {split: table for split, table in tables.items() if table}


def _is_npz(path: Path) -> bool:
    return path.suffix.lower() == ".npz"


def _is_table(path: Path) -> bool:
    return path.name.lower().endswith(_TABLES) and csv_images.holds_pixels(path)


def _nearest(folder: Path, wanted: Callable[[Path], bool]) -> list[Path]:
    """The wanted files of the first level that has any."""
    level = [folder]
    for _ in range(_DEPTH + 1):
        entries = [entry for parent in level for entry in folders.visible(parent)]
        named = (Path(e) for e in entries if e.name.lower().endswith((".npz", *_TABLES)))
        if files := [path for path in named if path.is_file() and wanted(path)]:
            return files
        level = [Path(entry) for entry in entries if entry.is_dir()]
    return []


def _only(paths: Sequence[Path]) -> Path:
    if len(paths) > 1:
        raise UserError(f"{paths[0]} and {paths[1]} are two data sets; give --data-dir one of them")
    return paths[0]
