"""Image files in a folder for each class, with or without folders for the splits above those."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from compat.errors import UserError
from tf1_scripts.lab.data import folders, image_files
from tf1_scripts.lab.data.folders import natural
from tf1_scripts.lab.data.found import Found, Labelled, listed
from tf1_scripts.lab.data.options import DataOptions
from tf1_scripts.lab.data.pixels import Pixels

_LARGER = 1.5  # times the other split's size, for one to be plainly the training set


class _File(NamedTuple):
    path: str
    name: str
    label: str


def read(folder: Path, options: DataOptions) -> Found:
    """Each split that has folders of classes."""
    notes: list[str] = []
    places = _splits(_unwrapped(folder), options, notes)
    files: dict[str, list[_File]] = {}
    for split, path in places.items():
        classes = [p for p in folders.subfolders(_unwrapped(path)) if p not in places.values()]
        files |= {split: found} if (found := _files(classes)) else {}
        if nested := [p.name for p in classes if folders.subfolders(p)]:
            notes.append(f"The folders inside these classes count as the class: {listed(nested)}")
    paths = [file.path for found in files.values() for file in found]
    if not paths:
        return Found({}, [], [])
    pixels, splits, start = image_files.read(paths, folder, notes), {}, 0
    for split, found in files.items():
        rows = slice(start, start := start + len(found))
        part = Pixels(pixels.values[rows], pixels.containers[rows])
        labels = np.array([file.label for file in found])
        splits[split] = Labelled(part, labels, f"{places[split].resolve().name}/")
    return Found(splits, paths, notes)


def _unwrapped(folder: Path) -> Path:
    """Unpacking an archive often leaves a folder that holds only the real one."""
    inner = folders.subfolders(folder)
    if len(inner) != 1 or inner[0].is_symlink():
        return folder
    wraps = folders.subfolders(inner[0]) or inner[0].name == folder.name
    return _unwrapped(inner[0]) if wraps else folder


def _splits(folder: Path, options: DataOptions, notes: list[str]) -> dict[str, Path]:
    inner = folders.subfolders(folder)
    if options.splits:
        is_tables = any(name.lower().endswith(folders.TABLES) for name in options.splits)
        return {} if is_tables else folders.as_given(inner, options.splits)
    if options.classes:
        return {"train": folder}
    classes = {path: {p.name for p in folders.subfolders(_unwrapped(path))} for path in inner}
    named = [path for path in inner if folders.split_named(path.name)]
    if (
        named != inner
    ):  # with no folders in it, train or valid may be a class, beside bus or invalid
        named = [path for path in named if classes[path] or path.name.lower() in ("test", "测试集")]
    splits = folders.by_split(named)

    # Whatever their names, folders that hold the same classes are splits.
    nested = [path for path in inner if len(classes[path]) > 1]
    alike = [
        path
        for path in nested
        if path not in named
        and any(len(classes[path] & classes[p]) > 1 for p in nested if p != path)
    ]
    if "train" in splits:
        alike = [] if "test" in splits else alike
    elif 2 * len(nested) <= len(inner):
        alike = []
    if not alike:
        return {"train": folder} | splits
    sizes = {path: len(_files([path])) for path in alike}
    alike.sort(key=sizes.__getitem__, reverse=True)
    roles = [role for role in ("train", "test") if role not in splits]
    if len(alike) > len(roles) or (len(alike) == 2 and sizes[alike[0]] < _LARGER * sizes[alike[1]]):
        raise UserError(
            f"{folder}: {listed(path.name for path in alike)} hold the same classes; give "
            "--splits TRAIN [VALIDATION] TEST, or --classes if they are the classes themselves"
        )
    taken = dict(zip(roles, alike, strict=False))
    said = listed(f"{path.name}/ is the {role} set" for role, path in taken.items())
    notes.append(f"Going by what they hold, {said} (or else give --splits or --classes)")
    return splits | taken


def _files(classes: list[Path]) -> list[_File]:
    """By file name where no two share one, as when they are numbered; or else class by class."""
    files = [
        _File(entry.path, entry.name, class_folder.name)
        for class_folder in classes
        for entry in folders.files_below(class_folder)
        if image_files.is_image(entry.name)
    ]
    if len({file.name for file in files}) == len(files):
        return sorted(files, key=lambda file: natural(file.name))
    return sorted(files, key=lambda file: (natural(file.label), natural(file.path)))
