"""Whether some rows are images, even flat ones: in an image, neighbours are alike."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

SMALLEST_SIDE = 8
MIN_LIKENESS = 0.2  # of neighbours, along both axes. 8x8 digits have 0.22, and shuffled pixels 0


class Picture(NamedTuple):
    rows: int
    columns: int
    channels: int
    background: float  # what a distortion moves in from beyond the edges


def of(inputs: NDArray[Any]) -> Picture | None:
    sample = inputs[:500].astype(np.float32) / (255 if inputs.dtype == np.uint8 else 1)
    size = sample[0].size
    shapes = [(*sample.shape[1:], 1)[:3]] if sample.ndim > 2 else []
    shapes += [(side := math.isqrt(size // colours), side, colours) for colours in (1, 3)]
    for shape in shapes:
        if math.prod(shape) == size and min(shape[:2]) >= SMALLEST_SIDE and shape[2] in (1, 3):
            images = sample.reshape(-1, *shape)
            if min(_likeness(images), _likeness(images.swapaxes(1, 2))) > MIN_LIKENESS:
                edges = np.hstack([images[:, 0], images[:, -1], images[:, :, 0], images[:, :, -1]])
                return Picture(*shape, background=float(f"{np.median(edges):.3g}"))  # type: ignore[misc]
    return None


def _likeness(images: NDArray[Any]) -> float:
    """The correlation of each pixel with the one below it, beyond that with distant ones."""
    centred = images - images.mean(0)
    near, far = (np.mean(centred * np.roll(centred, by, 1)) for by in (1, images.shape[1] // 2))
    return float((near - max(far, 0)) / (np.mean(centred**2) or 1))
