"""Decodes image files into one array."""

import re
import statistics
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from tf1_scripts.lab.data import pixels
from tf1_scripts.lab.data.found import counted
from tf1_scripts.lab.data.pixels import CONTAINERS, Pixels

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile

MAX_KEPT_SIDE = 128  # images of one size stay as they are, up to this
MAX_SCALED_SIDE = 64
_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "WEBP", "PPM")
# HEIC and AVIF are here to be refused by name: passing over them would lose images unseen.
_IMAGE = re.compile(r".*\.(png|jpe?g|jfif|bmp|gif|tiff?|webp|p[bgp]m|hei[cf]|avif)", re.IGNORECASE)
_ORIENTATION = 0x0112  # the EXIF tag; from 5 up, the camera was held on its side
_LUMA = 0.299, 0.587, 0.114  # by which Pillow makes grey of colour

Size = tuple[int, int]  # columns, rows


def is_image(name: str) -> bool:
    return bool(_IMAGE.fullmatch(name))


def read(
    paths: Sequence[str], where: object, notes: list[str], shape: tuple[int, ...] | None = None
) -> Pixels:
    """In the `shape` of a network's input, or else in one that suits them all."""
    sizes, colours, deep = zip(*map(_header, paths), strict=True)
    if shape is None:
        columns, rows = _common_size(sizes)
        shape = (rows, columns, 3) if any(colours) else (rows, columns)
    size = shape[1], shape[0]
    pixels.check_size(len(paths) * int(np.prod(shape)), where)
    values = np.empty((len(paths), *shape), np.float32 if any(deep) else np.uint8)
    for row, path in enumerate(paths):
        values[row] = _decode(path, size, in_colour=len(shape) == 3)
    if others := len(sizes) - sizes.count(size):
        notes.append(f"Scaled to {size[0]}x{size[1]}: {counted(others, 'image')}")
    if len(shape) == 2 and any(colours):
        notes.append(f"Made grey: {counted(sum(colours), 'image')}")
    depths = [CONTAINERS.index("deeper files" if each else "8-bit files") for each in deep]
    return Pixels(values, np.array(depths, np.int8))


def _common_size(sizes: tuple[Size, ...]) -> Size:
    if len(set(sizes)) == 1 and max(sizes[0]) <= MAX_KEPT_SIDE:
        return sizes[0]
    columns, rows = (statistics.median_low(lengths) for lengths in zip(*sizes, strict=True))
    scale = min(1, MAX_SCALED_SIDE / max(columns, rows))
    return max(1, round(columns * scale)), max(1, round(rows * scale))


def _header(path: str) -> tuple[Size, bool, bool]:
    """The size, upright; whether the image may be in colour; whether it has more than 8 bits."""
    with _opened(path) as image:
        on_its_side = "exif" in image.info and image.getexif().get(_ORIENTATION) in (5, 6, 7, 8)
        size = (image.height, image.width) if on_its_side else image.size
        is_grey = image.mode in ("1", "L", "LA") or _is_deep_grey(image)
        return size, not is_grey, _is_deep_grey(image) or _is_deep_colour(image)


def _is_deep_grey(image: Image) -> bool:
    return image.mode.startswith(("I", "F"))


def _is_deep_colour(image: ImageFile) -> bool:
    return image.format == "PNG" and [tile.args for tile in image.tile] == ["RGB;16B"]


def _decode(path: str, size: Size, *, in_colour: bool) -> NDArray[Any]:
    from PIL import Image, ImageOps

    with _opened(path) as image:
        if _is_deep_colour(image):
            high, low = (_bytes_of(path, order) for order in ("RGB;16B", "RGB;16L"))
            return _resized(256 * high + low, size, in_colour=in_colour)
        if min(image.size) > MAX_KEPT_SIDE:
            image.draft(None, (MAX_KEPT_SIDE, MAX_KEPT_SIDE))  # a photo decodes at an eighth
        ImageOps.exif_transpose(image, in_place=True)
        if _is_deep_grey(image):  # which Pillow's conversions would clip
            return _resized(np.asarray(image, np.float32), size, in_colour=in_colour)
        opaque = _on_paper(image.convert("RGBA")) if image.has_transparency_data else image
        converted = opaque.convert("RGB" if in_colour else "L")
        return np.asarray(converted.resize(size, Image.Resampling.LANCZOS))


def _bytes_of(path: str, order: str) -> NDArray[np.float32]:
    """Pillow keeps one byte of 16-bit colour. Told the other byte order, it keeps the other."""
    with _opened(path) as image:
        image.tile = [tile._replace(args=order) for tile in image.tile]
        return np.asarray(image, np.float32)


def _resized(values: NDArray[np.float32], size: Size, *, in_colour: bool) -> NDArray[np.float32]:
    from PIL import Image

    planes = np.moveaxis(np.atleast_3d(values), 2, 0)
    scaled = [Image.fromarray(plane).resize(size, Image.Resampling.LANCZOS) for plane in planes]
    image = np.dstack(list(map(np.asarray, scaled))).clip(
        values.min(), values.max()
    )  # the filter overshoots at edges
    if in_colour:
        return np.broadcast_to(image, (*image.shape[:2], 3))
    return image @ np.array(_LUMA if values.ndim == 3 else [1], np.float32)


def _on_paper(image: Image) -> Image:
    """White shows through what is transparent; black, if the drawing itself is white."""
    from PIL import Image

    on_white = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    if np.asarray(on_white).min() < 255:
        return on_white
    return Image.alpha_composite(Image.new("RGBA", image.size, "black"), image)


@contextmanager
def _opened(path: str) -> Iterator[ImageFile]:
    from PIL import Image  # imported here: it would slow --help

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            yield image
    except Image.UnidentifiedImageError:
        raise UserError(f"{path}: is damaged, or not a PNG or JPEG image") from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UserError(f"{path}: cannot be read as an image ({error})") from None
