"""What every image format is read into, and the rules on pixels that they share."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from compat.idx import MAX_BYTES


class Labelled(NamedTuple):
    images: NDArray[np.uint8]  # [count, rows, columns] or [count, rows, columns, 3]
    labels: NDArray[Any]  # numbers or names, as the user wrote them
    where: str  # completes "images of ..."


def check_size(values: int, name: object) -> None:
    if values > MAX_BYTES:
        raise UserError(f"{name}: holds more than the limit of {MAX_BYTES:,} pixel values")


def as_bytes(chunks: Iterable[NDArray[Any]], name: object) -> NDArray[np.uint8]:
    """Joins runs of images whose pixels go from 0 to 255 or, if none is higher, from 0 to 1."""
    parts: list[tuple[NDArray[np.uint8], bool]] = []
    size = 0
    for chunk in chunks:
        check_size(size := size + chunk.size, name)
        lowest, highest = chunk.min(), chunk.max()
        if not 0 <= lowest <= highest <= 255:
            found = highest if lowest >= 0 else lowest
            raise UserError(f"{name}: pixels must be from 0 to 255, or 0 to 1, and one is {found}")
        scaled = bool(highest <= 1)
        values = chunk * np.float32(255) if scaled else chunk
        parts.append(
            ((values.round() if values.dtype.kind == "f" else values).astype(np.uint8), scaled)
        )
    if all(scaled for _, scaled in parts):
        return np.concatenate([part for part, _ in parts])
    return np.concatenate([part >> 7 if scaled else part for part, scaled in parts])  # dark runs


def is_square(width: int) -> bool:
    """Whether that many values make a square image, in grey or in colour."""
    return any(math.isqrt(width // depth) ** 2 * depth == width for depth in (1, 3))


def as_squares(flat: NDArray[np.uint8], name: object) -> NDArray[np.uint8]:
    count, width = flat.shape
    if not is_square(width):
        raise UserError(f"{name}: {width:,} pixels do not make a square image, grey or in colour")
    if (side := math.isqrt(width)) ** 2 == width:
        return flat.reshape(count, side, side)
    side = math.isqrt(width // 3)
    by_pixel = flat.reshape(count, side, side, 3)
    by_colour = flat.reshape(count, 3, side, side).transpose(0, 2, 3, 1)  # as CIFAR stores them
    # Both orders are in use. Read in the wrong one, an image is far rougher.
    return by_colour if _roughness(by_colour) < 0.8 * _roughness(by_pixel) else by_pixel


def _roughness(images: NDArray[np.uint8]) -> float:
    first = images[:200].astype(np.int16)
    return sum(float(np.abs(np.diff(first, axis=axis)).sum()) for axis in (1, 2))
