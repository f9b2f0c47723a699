"""New examples, made into the inputs of a trained network just as its training data was."""

import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.data import account, folders, formats, image_files, npz, pixels
from tf1_scripts.lab.data.found import counted, listed, span
from tf1_scripts.lab.data.options import FileOptions
from tf1_scripts.lab.data.pixels import Pixels
from tf1_scripts.lab.data.preparation import Numbers, Preparation, Words
from tf1_scripts.lab.data.tables import columns, pixel_columns
from tf1_scripts.lab.data.tables.columns import Kind
from tf1_scripts.lab.data.tables.sheet import Sheet
from tf1_scripts.lab.data.tables.table import Table, find, unnamed

Shape = tuple[int, ...]  # of one example


class Unlabelled(NamedTuple):
    inputs: NDArray[Any]
    names: pd.DataFrame  # what tells the examples apart: the file, or the row and its other columns
    account: tuple[str, ...]


def read(path: Path, shape: Shape, preparation: Preparation, options: FileOptions) -> Unlabelled:
    if not path.exists():
        raise UserError(f"{path} does not exist")
    notes: list[str] = []
    if path.is_dir() or image_files.is_image(path.name):
        if len(shape) == 1:
            raise UserError(f"{path}: is not a table, and this network was trained on one")
        found, names = _image_files(path, shape, notes)
    elif len(shape) > 1:
        found, names = _rows_of_pixels(path, shape, options, notes)
    else:
        # A script's own numbers, such as the polynomial's x, go in as they are.
        as_they_are = (Numbers(unnamed(n), 0, 1, -np.inf, np.inf, False) for n in range(shape[0]))
        fitted = preparation if preparation.features else Preparation(tuple(as_they_are))
        table, names = _features(path, fitted, options, notes)
        lines = account.headed(
            f"{account.size(table)} from {path}", account.features(table) + notes
        )
        return Unlabelled(fitted.inputs(table), names, lines)
    images = pixels.as_bytes(found, pixels.whites([found], path, notes, preparation.whites))
    return Unlabelled(images, names, account.headed(f"{account.size(images)} from {path}", notes))


def _image_files(path: Path, shape: Shape, notes: list[str]) -> tuple[Pixels, pd.DataFrame]:
    files, names = [str(path)], [path.name]
    if path.is_dir():
        below = (entry.path for entry in folders.files_below(path))
        if not (files := sorted(filter(image_files.is_image, below), key=folders.natural)):
            raise UserError(f"{path}: holds no images; for a table, name its file")
        names = [os.path.relpath(file, path) for file in files]
        notes += formats.passed_over(path, files)
    return image_files.read(files, path, notes, shape), pd.DataFrame({"file": names})


def _rows_of_pixels(
    path: Path, shape: Shape, options: FileOptions, notes: list[str]
) -> tuple[Pixels, pd.DataFrame]:
    size = int(np.prod(shape))
    if path.suffix.lower() == ".npz":
        array = npz.only_inputs(path, notes)
        names = pd.DataFrame({"row": np.arange(1, len(array) + 1)})
    else:
        sheet = Sheet(path, options)
        label = _label(sheet, options) or columns.named_label(sheet.names)
        used = pixel_columns.candidates(sheet.names, label)
        table = sheet.read(set(sheet.names) - set(used))
        if len(used) == size + 1:
            used.remove(pixel_columns.label_at_an_end(table, used))
        notes += sheet.notes
        array, names = pixel_columns.values(table, used), _names(table, used, notes)
    if array.ndim == 2 and array.shape[1] == size:
        is_square = shape[0] == shape[1]
        array = pixels.as_squares(array, path) if is_square else array.reshape(-1, *shape)
    if array.shape[1:] == (*shape, 3) and pixels.is_grey(array):
        array = array[..., 0]
    if array.shape[1:] != shape:
        theirs, ours = ("x".join(map(str, each)) for each in (array.shape[1:], shape))
        raise UserError(
            f"{path}: has {theirs} values a row, and the network takes images of {ours}"
        )
    return Pixels.of(array), names


def _features(
    path: Path, preparation: Preparation, options: FileOptions, notes: list[str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    features = preparation.features
    if path.suffix.lower() == ".npz":
        array = npz.only_inputs(path, notes)
        table = Table.of_array(array.reshape(len(array), -1), str(path))
        used = _matching(list(table.frame), preparation, path)
    else:
        sheet = Sheet(path, options, expected=[feature.name for feature in features])
        used = _matching([n for n in sheet.names if n != _label(sheet, options)], preparation, path)
        numeric = {name for name, f in zip(used, features, strict=True) if isinstance(f, Numbers)}
        table = sheet.read(set(sheet.names) - numeric)
        notes += sheet.notes
    kinds = [Kind.WORDS if isinstance(feature, Words) else Kind.NUMBERS for feature in features]
    taken = columns.take(table, dict(zip(used, kinds, strict=True)))
    taken.columns = [feature.name for feature in features]
    notes += filter(None, (_unlike_training(feature, taken[feature.name]) for feature in features))
    return taken, _names(table, used, notes)


def _label(sheet: Sheet, options: FileOptions) -> str | None:
    return find(sheet.names, options.label, "--label", sheet.path) if options.label else None


def _matching(names: list[str], preparation: Preparation, path: Path) -> list[str]:
    """The column for each feature: by its name, or by its place if training had no names."""
    wanted = [feature.name for feature in preparation.features]
    if all(name.startswith("column ") for name in wanted) and len(names) == len(wanted):
        return wanted if set(wanted) == set(names) else names
    known = {name.casefold(): name for name in names} | {name: name for name in names}
    used = [known.get(name, known.get(name.casefold(), "")) for name in wanted]
    if lacking := [name for name, found in zip(wanted, used, strict=True) if not found]:
        raise UserError(
            f"{path}: lacks {listed(lacking)}, which the network needs; it has {listed(names)}"
        )
    return used


def _names(table: Table, used: list[str], notes: list[str]) -> pd.DataFrame:
    others = table.frame.drop(columns=used)
    if len(others.columns):
        notes.append(f"Not used, and only copied to the output: {listed(others)}")
    rows = pd.DataFrame({"row": table.frame.index}, table.frame.index)
    return pd.concat([rows, others], axis=1).reset_index(drop=True)


def _unlike_training(feature: Numbers | Words, column: pd.Series) -> str | None:
    """A network answers whatever it is asked, so the user must hear what it has never seen."""
    if isinstance(feature, Words):
        new = column[feature.stored(column) < 0]
        words = listed((repr(word) for word in new.unique()), 5)
        what, effect = f"{words}, which training did not use", "counts as none of the words"
    else:
        reach = feature.highest - feature.lowest
        new = column[(column < feature.lowest - reach) | (column > feature.highest + reach)]
        what = f"values far outside the training rows' {span(feature.lowest, feature.highest)}"
        effect = "may be in another unit"
    if not len(new):
        return None
    return f"Take care: in {counted(len(new), 'row')}, {feature.name} holds {what}, and {effect}"
