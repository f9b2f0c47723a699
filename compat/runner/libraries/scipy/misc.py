"""`scipy.misc`. Its image functions stretch anything but uint8 so that it spans 0 to 255."""

from typing import Any

import numpy as np
from PIL import Image, ImageFilter
from scipy.special import comb, factorial, factorial2, logsumexp

__all__ = [
    "bytescale",
    "comb",
    "factorial",
    "factorial2",
    "fromimage",
    "imfilter",
    "imread",
    "imresize",
    "imrotate",
    "imsave",
    "imshow",
    "logsumexp",
    "toimage",
]

_COLOUR_MODES = {3: ("RGB", "YCbCr"), 4: ("RGBA", "CMYK")}


def bytescale(data: Any, cmin: Any = None, cmax: Any = None, high: Any = 255, low: Any = 0) -> Any:
    if data.dtype == np.uint8:
        return data
    if not 0 <= low <= high <= 255:
        raise ValueError("low and high must be in order, and from 0 to 255")
    darkest = data.min() if cmin is None else cmin
    span = float((data.max() if cmax is None else cmax) - darkest)
    if span < 0:
        raise ValueError("cmax must not be less than cmin")
    levels = (data - darkest) * (float(high - low) / (span or 1)) + low
    return (np.clip(levels, low, high) + 0.5).astype(np.uint8)


def toimage(
    arr: Any,
    high: Any = 255,
    low: Any = 0,
    cmin: Any = None,
    cmax: Any = None,
    pal: Any = None,
    mode: str | None = None,
    channel_axis: int | None = None,
) -> Image.Image:
    pixels = np.asarray(arr)
    if pixels.ndim == 2 and mode == "F":
        return Image.fromarray(pixels.astype(np.float32))
    if pixels.ndim == 2 and mode == "1":
        return Image.fromarray(pixels > high)
    if pixels.ndim == 2 and mode == "I":
        span = [pixels.min() if cmin is None else cmin, pixels.max() if cmax is None else cmax]
        levels = (pixels * 1.0 - span[0]) * (high - low) / (span[1] - span[0]) + low
        return Image.fromarray(levels.astype(np.int32))

    modes: tuple[str, ...] = ("L", "P") if pixels.ndim == 2 else ()
    if pixels.ndim == 3 and (3 in pixels.shape or 4 in pixels.shape):
        if channel_axis is None:
            channel_axis = pixels.shape.index(3 if 3 in pixels.shape else 4)
        pixels = np.moveaxis(pixels, channel_axis, -1)
        modes = _COLOUR_MODES.get(pixels.shape[-1], ())
    if not modes or mode not in (None, *modes) or np.iscomplexobj(pixels):
        raise ValueError(f"no image has shape {np.shape(arr)}, type {pixels.dtype} and mode {mode}")

    grey = pixels.ndim == 2
    content = bytescale(pixels, cmin, cmax, high, low).tobytes()
    image = Image.frombytes("L" if grey else mode or modes[0], pixels.shape[1::-1], content)
    if grey and (pal is not None or mode == "P"):
        palette = np.arange(256).repeat(3) if pal is None else pal
        image.putpalette(np.asarray(palette).astype(np.uint8).tobytes())
    return image


def fromimage(im: Image.Image, flatten: bool = False, mode: str | None = None) -> Any:
    if mode is None and im.mode == "P":  # the colours, and not their places in the palette
        mode = "RGBA" if "transparency" in im.info else "RGB"
    im = im.convert(mode or im.mode)
    if flatten or im.mode == "1":
        im = im.convert("F" if flatten else "L")
    return np.array(im)


def imread(name: Any, flatten: bool = False, mode: str | None = None) -> Any:
    with Image.open(name) as image:
        return fromimage(image, flatten, mode)


def imsave(name: Any, arr: Any, format: str | None = None) -> None:
    toimage(arr, channel_axis=2).save(name, format)


def imshow(arr: Any) -> None:
    toimage(arr).show()


def imresize(arr: Any, size: Any, interp: str = "bilinear", mode: str | None = None) -> Any:
    """`size` is a whole percentage, a fraction, or a height and a width."""
    image = toimage(arr, mode=mode)
    if np.ndim(size) == 0:
        factor = size / 100 if isinstance(size, int | np.integer) else size
        size = int(image.height * factor), int(image.width * factor)
    return fromimage(image.resize((size[1], size[0]), _resampling(interp)))


def imrotate(arr: Any, angle: float, interp: str = "bilinear") -> Any:
    return fromimage(toimage(arr).rotate(angle, _resampling(interp)))


def imfilter(arr: Any, ftype: str) -> Any:
    return fromimage(toimage(arr).filter(getattr(ImageFilter, ftype.upper())))


def _resampling(interp: str) -> Image.Resampling:
    return Image.Resampling["BICUBIC" if interp == "cubic" else interp.upper()]
