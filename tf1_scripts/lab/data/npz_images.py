"""NumPy archives laid out like Keras's mnist.npz. Nothing is unpickled."""

import re
import tokenize
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from compat.idx import MAX_BYTES
from tf1_scripts.lab.data import folders, pixels
from tf1_scripts.lab.data.pixels import Labelled

_KINDS = {
    "images": re.compile(r"(?<![a-z])(x|images?)(?![a-z])"),
    "labels": re.compile(r"(?<![a-z])(y|labels?|targets?)(?![a-z])"),
}
_UNREADABLE = (
    *(zipfile.BadZipFile, zlib.error, tokenize.TokenError),
    *(OSError, EOFError, ValueError, RuntimeError, MemoryError),
)
_CHUNK = 2000


def read(path: Path) -> dict[str, Labelled]:
    """Each split that has both images and labels."""
    arrays = _arrays(path)
    if not {("train", "images"), ("train", "labels")} <= set(arrays):
        raise UserError(f"{path}: needs arrays named x_train and y_train")
    splits = {}
    for split in "train", "val", "test":
        if (split, "images") in arrays and (split, "labels") in arrays:
            images = _images(arrays.pop((split, "images")), f"{path}, x_{split}")
            labels = _labels(arrays[split, "labels"], f"{path}, y_{split}")
            if len(images) != len(labels):
                raise UserError(
                    f"{path}: has {len(images):,} {split} images, but {len(labels):,} labels"
                )
            splits[split] = Labelled(images, labels, f"x_{split} in {path.name}")
    return splits


def _arrays(path: Path) -> dict[tuple[str, str], NDArray[Any]]:
    """By split and kind."""
    arrays = {}
    try:
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                name = member.filename.removesuffix(".npy")
                kinds = [kind for kind, words in _KINDS.items() if words.search(name.lower())]
                if not kinds or "name" in name.lower():
                    continue
                if (key := (folders.split_named(name) or "train", kinds[-1])) in arrays:
                    raise UserError(f"{path}: {name!r} is a second array of {' '.join(key)}")
                if member.file_size > MAX_BYTES:
                    raise UserError(f"{path}: {name!r} is past the limit of {MAX_BYTES:,} bytes")
                with archive.open(member) as file:
                    arrays[key] = np.lib.format.read_array(file, allow_pickle=False)
    except UserError:
        raise
    except _UNREADABLE as error:
        if "allow_pickle" in str(error):
            raise UserError(f"{path}: {name!r} holds pickled objects; save numbers") from None
        cause = str(error).partition("\n")[0]
        raise UserError(f"{path}: is truncated, damaged or not an .npz file ({cause})") from None
    return arrays


def _images(array: NDArray[Any], name: str) -> NDArray[np.uint8]:
    if array.ndim == 4 and array.shape[3] not in (1, 3):  # channels first, as in PyTorch
        array = np.moveaxis(array, 1, 3) if array.shape[1] in (1, 3) else array
    if array.ndim == 4 and array.shape[3] == 1:
        array = array[..., 0]
    shaped = array.ndim in (2, 3) or array.shape[3:] == (3,)
    if not (shaped and array.size and array.dtype.kind in "buif"):
        raise UserError(f"{name}: is not grey or colour images, but {array.dtype} {array.shape}")
    if array.dtype != np.uint8:
        starts = range(0, len(array), _CHUNK)
        array = pixels.as_bytes((array[start : start + _CHUNK] for start in starts), name)
    return pixels.as_squares(array, name) if array.ndim == 2 else array


def _labels(array: NDArray[Any], name: str) -> NDArray[Any]:
    numeric = array.dtype.kind in "buif"
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    elif array.ndim == 2 and numeric and (np.count_nonzero(array, axis=1) == 1).all():
        array = array.argmax(axis=1)  # one-hot
    if array.ndim != 1 or not (numeric or array.dtype.kind in "SU"):
        raise UserError(f"{name}: is not one label an image, but {array.dtype} {array.shape}")
    if array.dtype.kind == "f" and len(wrong := array[array != array.round()]):
        raise UserError(f"{name}: labels must be whole numbers or names, and one is {wrong[0]}")
    return np.char.decode(array, errors="backslashreplace") if array.dtype.kind == "S" else array
