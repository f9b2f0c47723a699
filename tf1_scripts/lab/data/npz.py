"""NumPy archives of images or of rows, named as in Keras's mnist.npz. Nothing is unpickled."""

import re
import tokenize
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from compat.loader.idx import MAX_BYTES
from tf1_scripts.lab.data import folders, pixels
from tf1_scripts.lab.data.found import Found, Labelled, listed
from tf1_scripts.lab.data.options import TableOptions
from tf1_scripts.lab.data.pixels import Pixels

_KINDS = {
    "inputs": re.compile(r"(?<![a-z])(x|images?|features)(?![a-z])"),
    "labels": re.compile(r"(?<![a-z])(y|labels?|targets?)(?![a-z])"),
}
_UNREADABLE = (
    *(zipfile.BadZipFile, zlib.error, tokenize.TokenError),
    *(OSError, EOFError, ValueError, RuntimeError, MemoryError),
)


def read(path: Path, options: TableOptions) -> Found:
    """Each split that has both inputs and labels."""
    arrays, others = _arrays(path)
    if not {("train", "inputs"), ("train", "labels")} <= set(arrays):
        raise UserError(f"{path}: needs arrays named x_train and y_train, or x and y")
    inputs, labels, notes = {}, {}, list[str]()
    for split in "train", "val", "test":
        pair = [arrays[split, kind] for kind in _KINDS if (split, kind) in arrays]
        if len(pair) < 2:
            others += [name for name, _ in pair]
            continue
        (x_name, x), (y_name, y) = pair
        inputs[split] = x_name, _inputs(x, f"{path}, {x_name}")
        labels[split] = _labels(y, f"{path}, {y_name}", options)
        if len(x) != len(y):
            raise UserError(f"{path}: has {len(x):,} {split} examples, but {len(y):,} labels")
    first = inputs["train"][1]
    is_flat = first.ndim == 2
    if options.read_as == "table" or (
        is_flat and not options.read_as and not pixels.look_like_images(first)
    ):
        taken = _as_features({f"{path}, {name}": x for name, x in inputs.values()}, options, notes)
    else:
        taken = [as_pixels(x, f"{path}, {name}") for name, x in inputs.values()]
        notes += ["Each row is an image (or else give --read-as table)"] if is_flat else []
    notes += [f"Left out of {path.name}: {listed(others)}"] if others else []
    splits = {
        split: Labelled(each, labels[split], f"{inputs[split][0]} in {path.name}")
        for split, each in zip(inputs, taken, strict=True)
    }
    return Found(splits, [str(path)], notes, "y")


def only_inputs(path: Path, notes: list[str]) -> NDArray[Any]:
    """The one array of examples in a file that needs no labels."""
    arrays, others = _arrays(path)
    inputs = dict(pair for (_, kind), pair in arrays.items() if kind == "inputs")
    if len(inputs) != 1:
        raise UserError(f"{path}: needs just one array of examples, named x")
    if others := others + [name for name, _ in arrays.values() if name not in inputs]:
        notes.append(f"Left out of {path.name}: {listed(others)}")
    [(name, array)] = inputs.items()
    return _inputs(array, f"{path}, {name}")


def as_pixels(array: NDArray[Any], name: str) -> Pixels:
    return Pixels.of(pixels.as_squares(array, name) if array.ndim == 2 else array)


def _as_features(
    arrays: dict[str, NDArray[Any]], options: TableOptions, notes: list[str]
) -> list[Any]:
    from tf1_scripts.lab.data.tables import columns  # imported here: pandas would slow --help
    from tf1_scripts.lab.data.tables.table import Table

    if len({array.shape[1:] for array in arrays.values()}) > 1:
        raise UserError(f"the rows of {' and '.join(arrays)} differ in length")
    tables = [Table.of_array(array.reshape(len(array), -1), name) for name, array in arrays.items()]
    kinds = columns.choose(tables[0], None, options, notes)
    return [columns.take(table, kinds) for table in tables]


def _arrays(path: Path) -> tuple[dict[tuple[str, str], tuple[str, NDArray[Any]]], list[str]]:
    """Each with its name, by split and kind; and the names of the rest."""
    arrays, others = {}, []
    try:
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                name = member.filename.removesuffix(".npy")
                kinds = [kind for kind, words in _KINDS.items() if words.search(name.lower())]
                if not kinds or "name" in name.lower():
                    others.append(name)
                    continue
                if (key := (folders.split_named(name) or "train", kinds[-1])) in arrays:
                    raise UserError(f"{path}: {name!r} is a second array of {' '.join(key)}")
                if member.file_size > MAX_BYTES:
                    raise UserError(f"{path}: {name!r} is past the limit of {MAX_BYTES:,} bytes")
                with archive.open(member) as file:
                    arrays[key] = name, np.lib.format.read_array(file, allow_pickle=False)
    except UserError:
        raise
    except _UNREADABLE as error:
        if "allow_pickle" in str(error):
            raise UserError(f"{path}: {name!r} holds pickled objects; save numbers") from None
        cause = str(error).partition("\n")[0]
        raise UserError(f"{path}: is truncated, damaged or not an .npz file ({cause})") from None
    return arrays, others


def _inputs(array: NDArray[Any], name: str) -> NDArray[Any]:
    if array.ndim == 4 and array.shape[3] not in (1, 3):  # channels first, as in PyTorch
        array = np.moveaxis(array, 1, 3) if array.shape[1] in (1, 3) else array
    if array.ndim == 4 and array.shape[3] == 1:
        array = array[..., 0]
    shaped = array.ndim in (1, 2, 3) or array.shape[3:] == (3,)
    if not (shaped and array.size and array.dtype.kind in "buif"):
        raise UserError(
            f"{name}: is not rows or images of numbers, but {array.dtype} {array.shape}"
        )
    return array[:, None] if array.ndim == 1 else array


def _labels(array: NDArray[Any], name: str, options: TableOptions) -> NDArray[Any]:
    numeric = array.dtype.kind in "buif"
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    elif array.ndim == 2 and numeric and (np.count_nonzero(array, axis=1) == 1).all():
        array = array if options.regression else array.argmax(axis=1)  # one-hot
    if array.ndim != 1 or not (numeric or array.dtype.kind in "SU"):
        raise UserError(f"{name}: is not one label an example, but {array.dtype} {array.shape}")
    if numeric and len(wrong := np.flatnonzero(~np.isfinite(array))):
        raise UserError(f"{name}: the label at index {wrong[0]:,} is {array[wrong[0]]}")
    try:
        return np.char.decode(array, options.encoding) if array.dtype.kind == "S" else array
    except UnicodeError, LookupError:
        raise UserError(f"{name}: is not {options.encoding} text; give its --encoding") from None
