"""Pixels: when rows of numbers are images, and which value stands for white."""

import math
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compat.errors import UserError
from compat.loader.idx import MAX_BYTES
from tf1_scripts.lab.data.found import counted, span, spelt

# One set may mix these, so each has a white of its own.
CONTAINERS = ("fractions", "numbers", "8-bit files", "deeper files")
LOOKED_AT = 300  # rows, to tell how pixels are laid out
_HAIR = 0.01  # of white: how far resampling and rounding may overshoot either end
_MANY = 20  # images; fewer may all be dark by chance
_CHUNK = 2000  # images that are scaled at once


class Pixels(NamedTuple):
    values: NDArray[Any]  # [count, rows, columns] or [count, rows, columns, 3], as stored
    containers: NDArray[np.int8]  # for each image, its place in CONTAINERS

    @classmethod
    def of(cls, array: NDArray[Any]) -> Pixels:
        container = "fractions" if array.max() <= 1 + _HAIR else "numbers"
        return cls(array, np.full(len(array), CONTAINERS.index(container), np.int8))

    def peaks(self, container: str) -> NDArray[Any]:
        """The brightest pixel of each image in that container."""
        if not (inside := self.containers == CONTAINERS.index(container)).any():
            return np.zeros(0)
        return self.values.max(axis=tuple(range(1, self.values.ndim)))[inside].astype(float)


def check_size(values: int, name: object) -> None:
    if values > MAX_BYTES:
        raise UserError(f"{name}: holds more than the limit of {MAX_BYTES:,} pixel values")


def whites(
    parts: Sequence[Pixels],
    name: object,
    notes: list[str],
    known: Mapping[str, float] | None = None,
) -> dict[str, float]:
    """The value of white in each container. `known` has those of a trained network's data."""
    lowest, found = min(float(part.values.min()) for part in parts), dict[str, float]()
    for container in CONTAINERS:
        if not len(peaks := np.concatenate([part.peaks(container) for part in parts])):
            continue
        if not np.isfinite(highest := peaks.max()):
            raise UserError(f"{name}: pixels must be numbers, and one is {highest}")
        white = _white(peaks) if known is None else _as_in_training(peaks, container, known, name)
        if lowest < -_HAIR * max([white, *found.values()]):
            raise UserError(f"{name}: pixels must be 0 or more, and one is {spelt(lowest)}")
        found[container] = white
        files = f" in {container}" if container.endswith("files") else ""
        notes.append(f"Pixels: {span(lowest, highest)}{files}; white is {spelt(white)}")
        if over := int(np.sum(peaks > (1 + _HAIR) * white)):
            notes[-1] += f", and what is brighter in {counted(over, 'image')} is cut down to it"
        if known == {} and highest < white / 2:
            notes.append(
                "Take care: this network was saved without its pixels' scale, and will see these "
                "as dark. That is right only if its training images were saved in the same way"
            )
    return found


def as_bytes(pixels: Pixels, whites: Mapping[str, float]) -> NDArray[np.uint8]:
    values = pixels.values
    each = np.array([255 / whites.get(name, 255) for name in CONTAINERS], np.float32)
    factors = each[pixels.containers]
    if values.dtype == np.uint8 and (factors == 1).all():
        return values
    scaled = np.empty(values.shape, np.uint8)
    factors = factors.reshape(-1, *[1] * (values.ndim - 1))
    for start in range(0, len(values), _CHUNK):
        some = slice(start, start + _CHUNK)
        scaled[some] = (values[some] * factors[some]).round().clip(0, 255)
    return scaled


def is_grey(images: NDArray[np.uint8]) -> bool:
    return images.ndim == 3 or all((images[..., 0] == images[..., c]).all() for c in (1, 2))


def is_square(width: int) -> bool:
    """Whether that many values make a square image, in grey or in colour."""
    return width > 0 and any(math.isqrt(width // n) ** 2 * n == width for n in (1, 3))


def look_like_images(flat: NDArray[Any]) -> bool:
    """In an image, a pixel is more like the one below it than like one half a row along."""
    first = flat[:LOOKED_AT].astype(float)
    if not is_square(width := first.shape[1]) or width < 64:
        return False
    with warnings.catch_warnings(action="ignore"):  # where nothing is a number
        if not np.nanmin(first) >= -_HAIR * np.nanmax(first):
            return False
        if np.nanmax(first) == 255 and not np.nansum(first % 1):
            return True
        side = math.isqrt(width if math.isqrt(width) ** 2 == width else width // 3)

        def unlike(distance: int) -> float:
            return float(np.nanmean(np.abs(first[:, distance:] - first[:, :-distance])))

        depths = {1, width // side**2}
        return any(unlike(side * n) < 0.9 * unlike(side // 2 * n) for n in depths)


def as_squares(flat: NDArray[Any], name: object) -> NDArray[Any]:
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


def _white(peaks: NDArray[Any]) -> float:
    """1 or 255 if the pixels fill most of that range, or else the brightest of them."""
    usual = np.quantile(peaks, 0.99, method="lower")
    # One hot pixel or one slip of the keyboard must not darken the whole set.
    for highest in peaks.max(), peaks[peaks <= 2 * usual].max(initial=0) or peaks.max():
        for white in 1.0, 255.0:
            if white / 2 < highest <= white * (1 + _HAIR) and (usual > 1 + _HAIR or white == 1):
                return white
    return float(highest) if highest > 0 else 1.0


def _as_in_training(
    peaks: NDArray[Any], container: str, known: Mapping[str, float], name: object
) -> float:
    """As in the training data; but a container that was not there has only its own to go by."""
    highest = peaks.max()
    if not known:  # release 0.2 went by the container alone
        return {"fractions": 1.0, "deeper files": 65535.0}.get(container, 255.0)
    if white := known.get(container):
        if np.median(peaks) > 2 * white or (len(peaks) >= _MANY and 0 < highest < white / 8):
            raise UserError(
                f"{name}: its pixels go up to {spelt(highest)}, but those that the network "
                f"was trained on went up to {spelt(white)}; scale them alike"
            )
        return white
    for white in known.values():
        if white / 2 < highest <= white * (1 + _HAIR):
            return white
    may_be_dark = container == "8-bit files" and len(peaks) < _MANY
    return 255.0 if may_be_dark else _white(peaks)


def _roughness(images: NDArray[Any]) -> float:
    first = images[:LOOKED_AT].astype(np.float32)
    return sum(float(np.abs(np.diff(first, axis=axis)).sum()) for axis in (1, 2))
