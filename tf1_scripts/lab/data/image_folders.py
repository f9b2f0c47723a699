"""Image files in a folder for each class, with or without train/ and test/ above those."""

import re
import statistics
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.data import folders, pixels
from tf1_scripts.lab.data.folders import natural
from tf1_scripts.lab.data.pixels import Labelled

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_KEPT_SIDE = 128  # images of one size stay as they are, up to this
MAX_SCALED_SIDE = 64
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM")
# HEIC and AVIF are here to be refused by name: passing over them would lose images unseen.
_IMAGE = re.compile(r".*\.(png|jpe?g|jfif|bmp|gif|tiff?|webp|p[bgp]m|hei[cf]|avif)", re.IGNORECASE)
_ORIENTATION = 0x0112  # the EXIF tag; from 5 up, the camera was held on its side

Size = tuple[int, int]  # columns, rows


class _File(NamedTuple):
    path: str
    name: str
    label: str


def read(folder: Path) -> dict[str, Labelled]:
    """Each split that has folders of classes."""
    places = _splits(_unwrapped(folder))
    classes = {
        split: [
            inner for inner in folders.subfolders(_unwrapped(path)) if inner not in places.values()
        ]
        for split, path in places.items()
    }
    files = {split: found for split in places if (found := _files(classes[split]))}
    if not files:
        return {}
    everything = [file for found in files.values() for file in found]
    sizes, colours = zip(*(_header(file.path) for file in everything), strict=True)
    size = _common_size(sizes)
    shape = (size[1], size[0], 3) if any(colours) else (size[1], size[0])
    pixels.check_size(len(everything) * int(np.prod(shape)), folder)
    scaled = "" if set(sizes) == {size} else f", scaled to {size[0]}x{size[1]}"
    splits = {}
    for split, found in files.items():
        images = np.empty((len(found), *shape), np.uint8)
        for row, file in enumerate(found):
            images[row] = _decode(file.path, size, "RGB" if any(colours) else "L")
        labels = np.array([file.label for file in found])
        splits[split] = Labelled(images, labels, f"{places[split].resolve().name}/{scaled}")
    return splits


def _unwrapped(folder: Path) -> Path:
    """Unpacking an archive often leaves a folder that holds only the real one."""
    inner = folders.subfolders(folder)
    if len(inner) != 1 or inner[0].is_symlink():
        return folder
    wraps = folders.subfolders(inner[0]) or inner[0].name == folder.name
    return _unwrapped(inner[0]) if wraps else folder


def _splits(folder: Path) -> dict[str, Path]:
    """With no folders in it, train or valid may also be a class, beside bus or invalid."""
    inner = folders.subfolders(folder)
    named = [path for path in inner if folders.split_named(path.name)]
    if named == inner:
        return folders.by_split(named)
    splits = [path for path in named if folders.subfolders(path) or path.name.lower() == "test"]
    return {"train": folder} | folders.by_split(splits)


def _files(classes: list[Path]) -> list[_File]:
    """By file name where no two share one, as when they are numbered; or else class by class."""
    files = [
        _File(entry.path, entry.name, class_folder.name)
        for class_folder in classes
        for entry in folders.files_below(class_folder)
        if _IMAGE.fullmatch(entry.name)
    ]
    if len({file.name for file in files}) == len(files):
        return sorted(files, key=lambda file: natural(file.name))
    return sorted(files, key=lambda file: (natural(file.label), natural(file.path)))


def _common_size(sizes: tuple[Size, ...]) -> Size:
    if len(set(sizes)) == 1 and max(sizes[0]) <= MAX_KEPT_SIDE:
        return sizes[0]
    columns, rows = (statistics.median_low(lengths) for lengths in zip(*sizes, strict=True))
    scale = min(1, MAX_SCALED_SIDE / max(columns, rows))
    return max(1, round(columns * scale)), max(1, round(rows * scale))


def _header(path: str) -> tuple[Size, bool]:
    """The size, upright, and whether the image may be in colour."""
    with _opened(path) as image:
        on_its_side = "exif" in image.info and image.getexif().get(_ORIENTATION) in (5, 6, 7, 8)
        size = (image.height, image.width) if on_its_side else image.size
        return size, image.mode not in ("1", "L", "LA", "I", "I;16", "I;16B")


def _decode(path: str, size: Size, mode: str) -> NDArray[Any]:
    from PIL import Image, ImageOps

    with _opened(path) as image:
        if min(image.size) > MAX_KEPT_SIDE:
            image.draft(None, (MAX_KEPT_SIDE, MAX_KEPT_SIDE))  # a photo decodes at an eighth
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "F":
            raise ValueError("its pixels are floating-point numbers")
        if image.mode.startswith("I"):  # 16 bits, which Pillow would clip
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        if image.has_transparency_data:
            image = _on_paper(image.convert("RGBA"))
        return np.asarray(image.convert(mode).resize(size, Image.Resampling.LANCZOS))


def _on_paper(image: Image) -> Image:
    """White shows through what is transparent; black, if the drawing itself is white."""
    from PIL import Image

    on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    if np.asarray(on_white).min() < 255:
        return on_white
    return Image.alpha_composite(Image.new("RGBA", image.size, "black"), image)


@contextmanager
def _opened(path: str) -> Iterator[Image]:
    from PIL import Image  # imported here: it would slow --help

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            yield image
    except Image.UnidentifiedImageError:
        raise UserError(f"{path}: is damaged, or not a PNG or JPEG image") from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UserError(f"{path}: cannot be read as an image ({error})") from None
